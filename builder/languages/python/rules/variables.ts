// What a variable, a field or a parameter holds, where its annotation or its assignments do not say it all.
import { Space } from '../../../facts/facts.ts';
import { instanceOf, type Linker, mapOptions, operate, optionsOf, type Sym, type Value } from '../../../link/api.ts';
import { derivesFrom } from './inheritance.ts';
import type { Operations } from './operations.ts';

/** An assignment narrows a declared type to the part of it, or the subclass, that is assigned. */
function narrowedByValue(linker: Linker, { unit, decl }: Sym, declared: Value): Value {
  const assigned = linker.evaluate(unit, decl.value ?? -1);
  const options = optionsOf(assigned);
  if (declared.kind === 'unknown' || !options.every(({ kind }) => kind === 'instance')) return declared;
  return mapOptions(assigned, (option) => {
    if (option.kind !== 'instance') return declared;
    const wider = optionsOf(declared).find(
      (type) => type.kind === 'instance' && linker.types.inherits(option.symbol, type.symbol),
    );
    if (wider?.kind !== 'instance') return declared;
    return wider.symbol === option.symbol || option.symbol.unit.library ? wider : option;
  });
}

/** The member of the same name in a class's bases. */
const inheritedMember = (linker: Linker, { decl, unit }: Sym, owner: Sym): Value | undefined =>
  linker.members.find({ ...linker.types.generic(owner), super: true }, decl.name, Space.any, unit);

function heldByField(linker: Linker, operations: Operations, field: Sym, owner: Sym, usual: () => Value): Value {
  const { unit, decl } = field;
  const isInstances = decl.extra?.instance === true;
  if (!isInstances && decl.value !== undefined && !decl.name.startsWith('_') && derivesFrom(linker, owner, 'enum.Enum'))
    return instanceOf(owner);
  // A field that this class only assigns has the type that a base declares for it.
  const base = decl.type === undefined && isInstances ? inheritedMember(linker, field, owner) : undefined;
  if (base?.kind === 'variable' && base.symbol.decl.type !== undefined) return linker.settle(base);
  if (isInstances) return usual();
  return mapOptions(usual(), (held) => {
    // An outside object in a class body may be a descriptor, as a model's fields are, and then gives something else.
    if (held.kind === 'external' && held.madeBy) return operate('__get__', [held], undefined, unit);
    const isDescriptor =
      held.kind === 'instance' && linker.members.find(held, '__get__', Space.any, unit)?.kind === 'function';
    return isDescriptor ? operations.call(held, '__get__', unit, -1) : held;
  });
}

/** A method's parameter with no annotation takes that of the method which it overrides. */
function inheritedParameter(linker: Linker, param: Sym): Value | undefined {
  const method = param.parent;
  const owner = method?.parent;
  if (method?.decl.label !== 'Method' || !owner?.decl.bases?.length || method.decl.name === '__new__') return undefined;
  const base = inheritedMember(linker, method, owner);
  const only = base?.kind === 'function' && base.options.length === 1 ? base.options[0] : undefined;
  const same = only?.symbol.params[method.params.indexOf(param)];
  if (!only || same?.decl.name !== param.decl.name || same.decl.type === undefined) return undefined;
  return linker.settle({ kind: 'variable', symbol: same, bindings: only.bindings });
}

export function heldBy(linker: Linker, operations: Operations, symbol: Sym, usual: () => Value): Value {
  const { unit, decl, parent } = symbol;
  if (decl.kind === 'parameter' && decl.type === undefined) return inheritedParameter(linker, symbol) ?? usual();
  if (unit.library || decl.kind !== 'variable') return usual();
  if (decl.label === 'Field' && parent) return heldByField(linker, operations, symbol, parent, usual);
  const isNarrowed = !decl.label && decl.type !== undefined && decl.value !== undefined;
  return isNarrowed ? narrowedByValue(linker, symbol, usual()) : usual();
}
