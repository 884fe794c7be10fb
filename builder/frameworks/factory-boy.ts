// A factory_boy class makes rows of the model that its `Meta` names, and its attributes and keywords set their fields.
import { Space } from '../facts/facts.ts';
import {
  EXTERNAL_RESULT,
  type External,
  type Hop,
  type Linker,
  NO_USE,
  type StartFramework,
  symbolValue,
  type Unit,
  type Value,
} from '../link/api.ts';

const FACTORY = /^factory\.(?:\w+\.)?\w*Factory$/;
const MAKES = /^(?:create|build)(?:_batch)?$/;
const METHOD = 'factory.Factory.';

class Factories {
  constructor(private readonly linker: Linker) {}

  /** A row of what a factory, or one of its methods, makes. */
  rowOf(maker: Value, from: Unit): Value | undefined {
    if (maker.kind === 'external') return maker.key.startsWith(METHOD) ? maker.args?.[0] : undefined;
    if (maker.kind !== 'type' || !maker.symbol.decl.bases?.length) return undefined;
    const { linker } = this;
    const ancestry = linker.types.ancestry(maker.symbol);
    if (!ancestry.some((base) => base.kind === 'external' && FACTORY.test(base.key))) return undefined;
    for (const ancestor of ancestry) {
      const meta = ancestor.kind === 'instance' ? linker.members.find(ancestor, 'Meta', Space.any, from) : undefined;
      const named = meta?.kind === 'type' ? linker.members.find(meta, 'model', Space.any, from) : undefined;
      const model = named && linker.settle(named);
      if (model)
        return model.kind === 'type' || model.kind === 'external' ? linker.instantiate(model) : EXTERNAL_RESULT;
    }
    return EXTERNAL_RESULT;
  }

  fieldOf(row: Value, name: string, from: Unit): Value {
    const member = this.linker.members.find(row, name, Space.any, from);
    return member?.kind === 'variable' ? member : NO_USE;
  }

  /** An edge from each attribute of a factory to the field that it fills. */
  *filled(): Generator<Hop> {
    for (const unit of this.linker.units.filter(({ library }) => !library)) {
      for (const [id, { kind }] of unit.facts.decls.entries()) {
        const row = kind === 'type' ? this.rowOf(symbolValue(this.linker, unit.symbol(id)), unit) : undefined;
        if (!row) continue;
        for (const from of unit.symbol(id).members.filter(({ decl }) => decl.label === 'Field')) {
          const field = this.fieldOf(row, from.decl.name, unit);
          if (field.kind === 'variable') yield { type: 'REFERENCES', from, to: field.symbol, by: 'factory' };
        }
      }
    }
  }
}

export const start: StartFramework = (linker) => {
  const factories = new Factories(linker);
  return {
    layout: () => null,
    member(of, name, usual, from) {
      const row = of.kind === 'type' && MAKES.test(name) ? factories.rowOf(of, from) : undefined;
      const method: External | undefined = row && { kind: 'external', key: METHOD + name, opaque: true, args: [row] };
      return method && usual()?.kind !== 'function' ? method : undefined;
    },
    result({ unit, callee }) {
      const maker = linker.evaluate(unit, callee);
      const row = factories.rowOf(maker, unit);
      return row && maker.kind === 'external' && maker.key.endsWith('_batch')
        ? linker.literal('list', unit, [row])
        : row;
    },
    operate(name, operand, text, from) {
      const row = name === 'keyword' ? factories.rowOf(operand, from) : undefined;
      return row && factories.fieldOf(row, text ?? '', from);
    },
    hops: () => factories.filled(),
  };
};
