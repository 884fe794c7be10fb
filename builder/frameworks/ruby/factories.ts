// What tests get from FactoryBot, as `create(:user)`, and from Rails' fixtures, as `users(:anna)`.
import { camelize, singularize } from 'inflection';
import { groupBy } from '../../../src/common/collections.ts';
import { BLOCK } from '../../languages/ruby/front/vocabulary.ts';
import { arrayOf } from '../../languages/ruby/rules/calls.ts';
import { classIn, classNamed } from '../../languages/ruby/rules/classes.ts';
import { type Call, callAt, instanceOf, type Linker, type Sym, type Unit, type Value } from '../../link/api.ts';
import type { Tree } from '../../source/tree.ts';
import { argumentOf, nameOf, stringsOf, termOf } from '../templates/written.ts';

const MAKER = /^(?:create|build|build_stubbed)(_list|_pair)?$/;
const MAX_PARENTS = 8;

interface Factory {
  name: string;
  call: Call;
  /** The ids of the block that it is written in, and of its own. */
  within: number;
  block?: number;
}

export class Factories {
  private all: Map<string, Factory[]> | undefined;
  private fixtures: Set<string> | undefined;

  constructor(
    private readonly linker: Linker,
    private readonly tree: Tree,
  ) {}

  /** What a call of a test's gives, if no method of the tree has its name. */
  result(name: string, call: Call): Value | undefined {
    const [first] = stringsOf(this.linker, argumentOf(call, 0));
    const maker = MAKER.exec(name);
    if (!first) return undefined;
    const type = maker ? this.classOf(this.named(first), call.unit) : this.ofFixtures(name, call);
    return type && (maker?.[1] ? arrayOf(instanceOf(type)) : instanceOf(type));
  }

  private ofFixtures(name: string, { unit, args }: Call): Sym | undefined {
    this.fixtures ??= new Set(
      this.tree.paths.flatMap((path) => {
        const [, table] = /(?:^|\/)(?:test|spec)\/fixtures\/(\w+)\.yml$/.exec(path) ?? [];
        return table && !this.tree.text(path)?.includes('model_class:') ? table : [];
      }),
    );
    const isFixture = args.length === 1 && this.fixtures.has(name);
    return isFixture ? classNamed(this.linker, camelize(singularize(name)), unit) : undefined;
  }

  private factories(): Map<string, Factory[]> {
    const { linker } = this;
    const inFile = (unit: Unit): Factory[] =>
      unit.facts.sites.flatMap(([kind, id, within]) => {
        const call = kind === 'CALLS' ? callAt(unit, id) : undefined;
        const written = call && nameOf({ unit, id: call.callee }) === 'factory' && argumentOf(call, 0);
        const [name, block] = [written && termOf(written), call && argumentOf(call, -1, BLOCK)];
        const closure = block && termOf(block);
        if (!call || !name || name[0] !== 'string') return [];
        return { name: name[1], call, within, block: closure?.[0] === 'decl' ? closure[1] : undefined };
      });
    this.all ??= groupBy(
      linker.units.filter(({ path }) => /factor(?:y|ies)/.test(path)).flatMap(inFile),
      ({ name }) => name,
    );
    return this.all;
  }

  private named(name: string): Factory | undefined {
    const [only, other] = this.factories().get(name) ?? [];
    return other ? undefined : only;
  }

  /** A factory makes the class that it states, or else its parent's, or else the one that it is named after. */
  private classOf(factory: Factory | undefined, from: Unit, depth = 0): Sym | undefined {
    if (!factory || depth > MAX_PARENTS) return undefined;
    const { linker } = this;
    const { name, call, within } = factory;
    const [stated, parent] = ['class', 'parent'].map((option) => argumentOf(call, -1, option));
    if (stated) {
      const [text] = stringsOf(linker, stated);
      return text ? classNamed(linker, camelize(text), from) : classIn(linker.evaluate(stated.unit, stated.id));
    }
    if (parent) return this.classOf(this.named(stringsOf(linker, parent)[0] ?? ''), from, depth + 1);
    const outer = [...this.factories().values()]
      .flat()
      .find((each) => each.call.unit === call.unit && each.block === within);
    return outer ? this.classOf(outer, from, depth + 1) : classNamed(linker, camelize(name), from);
  }
}
