// What calls run and give, where Ruby differs from the shared rules: `new`, `class`, and the methods of collections.
import { NONE, Space } from '../../../facts/facts.ts';
import {
  type Call,
  EXTERNAL_RESULT,
  isGuess,
  type Linker,
  LOCAL_VALUE,
  mapOptions,
  namedTarget,
  operate,
  optionsOf,
  type Target,
  UNTYPED,
  type Unit,
  unionOf,
  type Value,
} from '../../../link/api.ts';
import { BLOCK } from '../front/vocabulary.ts';
import { GIVES_ITEM, GIVES_ITEMS } from './core.ts';

const MAPPERS = new Set(['map', 'collect', 'filter_map']);

/** A call's method name and the term of its receiver. */
export function sentBy({ unit, callee, isNew }: Call): { name: string; receiver: number } {
  const term = unit.facts.terms[callee];
  if (isNew) return { name: 'new', receiver: callee };
  return term?.[0] === 'member' ? { name: term[2], receiver: term[1] } : { name: '', receiver: NONE };
}

export const arrayOf = (item: Value): Value => ({ kind: 'external', key: 'Array', instance: true, args: [item] });

export function classOf(value: Value): Value {
  if (value.kind === 'instance') return { ...value, kind: 'type' };
  if (value.kind === 'external' && value.instance) return { kind: 'external', key: value.key };
  return value.kind === 'unknown' ? value : UNTYPED;
}

const isOfTree = (method: Value | undefined): method is Value =>
  !!method && optionsOf(method).every((each) => each.kind === 'function' && !each.options[0]?.symbol.unit.library);

/** The tree's method that `type.new` runs: its own `new` if it has one, and otherwise `initialize`. */
export function constructorOf(linker: Linker, type: Value, from: Unit): Value | undefined {
  const own = linker.members.find(type, 'new', Space.method, from);
  if (isOfTree(own)) return own;
  const initialize = linker.members.find(linker.instantiate(type), 'initialize', Space.method, from);
  return isOfTree(initialize) ? initialize : undefined;
}

const isClass = (value: Value): boolean =>
  value.kind === 'type' || (value.kind === 'external' && !value.instance && !value.opaque);

/** What a call runs, with `new` taken to the constructor. */
export function methodOf(linker: Linker, call: Call): Value {
  const { name, receiver } = sentBy(call);
  const of = name === 'new' ? linker.evaluate(call.unit, receiver) : undefined;
  if (!of || !optionsOf(of).every(isClass))
    return of && call.isNew
      ? (linker.members.find(of, name, Space.method, call.unit) ?? UNTYPED)
      : linker.denote(call.unit, call.callee);
  return mapOptions(of, (type) => constructorOf(linker, type, call.unit) ?? type);
}

export function targetOf(linker: Linker, call: Call): Target {
  const method = methodOf(linker, call);
  const target = namedTarget(linker, method);
  const implied = target === LOCAL_VALUE && method.kind === 'function' ? method.options[0]?.symbol : undefined;
  // What RSpec gives every group, such as `described_class`, has a value here and no node.
  return implied?.parent?.decl.extra?.isExampleGroup
    ? { kind: 'external', key: `RSpec::Core::ExampleGroup.${implied.decl.name}` }
    : target;
}

/** What the tree's or a stub's method gives. A method that a stub only lists gives a value from outside. */
function returned(linker: Linker, method: Value): Value {
  return mapOptions(method, (option) => {
    if (option.kind !== 'function') return option.kind === 'unknown' ? option : EXTERNAL_RESULT;
    const results = option.options.map((bound) => {
      const result = linker.calls.returnOf(bound);
      return result === UNTYPED && bound.symbol.unit.library ? EXTERNAL_RESULT : result;
    });
    return unionOf(results);
  });
}

function constructed(linker: Linker, type: Value, call: Call): Value {
  if (type.kind === 'external') return { kind: 'external', key: type.key, instance: true, args: [], madeBy: call };
  const own = linker.members.find(type, 'new', Space.method, call.unit);
  const plain = type.kind === 'type' ? { ...type, super: false } : type;
  return isOfTree(own) ? returned(linker, own) : linker.instantiate(plain);
}

/** What a method of a collection gives, if the collection's items are known. */
function ofCollection(linker: Linker, of: Value, name: string, call: Call): Value | undefined {
  const { unit, args } = call;
  const block = args.find((arg) => arg.name === BLOCK);
  if (MAPPERS.has(name) && block) return arrayOf(returned(linker, linker.evaluate(unit, block.term)));
  if (!GIVES_ITEM.has(name) && !GIVES_ITEMS.has(name)) return undefined;
  const item = operate('element', [of], undefined, unit);
  if (item.kind === 'unknown') return undefined;
  const isCounted = args.some((arg) => arg.name !== BLOCK) && name !== 'at' && name !== 'delete_at';
  return GIVES_ITEM.has(name) && !isCounted ? item : arrayOf(item);
}

export function resultOf(linker: Linker, call: Call): Value {
  const { unit } = call;
  const { name, receiver } = sentBy(call);
  if (receiver === NONE) return returned(linker, linker.denote(unit, call.callee));
  const all = linker.evaluate(unit, receiver);
  return mapOptions(all, (of) => {
    if (name === 'new' && isClass(of)) return constructed(linker, of, call);
    if (name === 'class') return classOf(of);
    if (name === 'call' && of.kind === 'function') return returned(linker, of);
    const method =
      (of === all && !call.isNew
        ? linker.denote(unit, call.callee)
        : linker.members.find(of, name, Space.method, unit)) ?? UNTYPED;
    const isOutside = method.kind === 'external' && isGuess(method);
    return (isOutside ? ofCollection(linker, of, name, call) : undefined) ?? returned(linker, method);
  });
}
