// What `self` and the parameters are within a block. The method that is given the block decides both:
//
//     items.each { go }            `each` is known to leave self alone
//     Builder.new { use Lint }     `initialize` hands its block to `instance_eval`, so self is the new Builder
//     Mail.deliver { subject }     an outside method might do the same, so nothing is bound on self
import {
  type Bound,
  type Call,
  callAt,
  type Linker,
  mapOptions,
  operate,
  optionsOf,
  substitute,
  UNTYPED,
  unionOf,
  unknown,
  type Value,
} from '../../../link/api.ts';
import { BLOCK } from '../front/vocabulary.ts';
import { methodOf, sentBy } from './calls.ts';
import { BUILDERS, KEEPS_SELF, YIELDS_ITEM } from './core.ts';

export const OTHER_SELF = unknown('the block may run with another self');

const EVALUATORS = /^(?:(?:instance|class|module)_(?:eval|exec)|define_singleton_method)$/;
const MAX_PASSES = 5;

/** The tree's methods that a call may run, or undefined if it may run any other. */
function methodsOf(linker: Linker, call: Call): Bound[] | undefined {
  const options = optionsOf(methodOf(linker, call));
  return options.every((option) => option.kind === 'function') ? options.flatMap(({ options }) => options) : undefined;
}

const takers = new WeakMap<Linker, Set<string>>();

/** The names of the tree's methods that keep their block or hand it on. A call on an unknown receiver may run one. */
function takersOf(linker: Linker): ReadonlySet<string> {
  let names = takers.get(linker);
  if (!names) {
    const methods = linker.units.flatMap(({ facts }) => facts.decls.filter(({ extra }) => extra?.blockUses));
    names = new Set(methods.map(({ name }) => name));
    takers.set(linker, names);
  }
  return names;
}

/** Whether an outside method is taken to leave `self` alone. */
function keepsSelf(linker: Linker, call: Call, isWritten: boolean): boolean {
  const { unit, args } = call;
  const { name, receiver } = sentBy(call);
  const of = linker.evaluate(unit, receiver);
  if (
    KEEPS_SELF.has(name) ||
    /^(?:each|with|without)_/.test(name) ||
    (of.kind === 'external' && KEEPS_SELF.has(`${of.key}.${name}`))
  )
    return true;
  const term = unit.facts.terms[args.find((arg) => arg.name === BLOCK)?.term ?? -1];
  const block = isWritten && term?.[0] === 'decl' ? unit.symbol(term[1]) : undefined;
  let around = block?.parent;
  while (around?.decl.kind === 'function' && !around.decl.name && !around.decl.test) around = around.parent;
  // Outside a method, a block is usually a callback or a DSL's. Within one, it is taken for a DSL's if it has no
  // parameter to work on and is given to a class or to a method that builds something.
  if (!block || around?.decl.kind !== 'function') return false;
  if (of.kind === 'unknown' && takersOf(linker).has(name)) return false;
  if (block.params.length > 0 || ((of.kind === 'instance' || of.kind === 'type') && of.self)) return true;
  return !BUILDERS.has(name) && of.kind !== 'type' && !(of.kind === 'external' && !of.instance && !of.opaque);
}

/** The `self` that a call runs its block with. Undefined means the one around the block. */
function changedSelf(linker: Linker, call: Call, depth: number): Value | undefined {
  const { name, receiver } = sentBy(call);
  if (EVALUATORS.test(name) || name === 'define_method') {
    const of = linker.evaluate(call.unit, receiver);
    return name === 'define_method' ? linker.instantiate(of) : of;
  }
  const methods = methodsOf(linker, call);
  if (!methods) return keepsSelf(linker, call, depth === 0) ? undefined : OTHER_SELF;
  const selves = methods.flatMap(({ symbol: { unit, decl }, bindings }) =>
    (decl.extra?.blockUses ?? []).flatMap((use) => {
      const passed = use[0] === 'passed' && depth < MAX_PASSES ? callAt(unit, use[1]) : undefined;
      const self = passed ? changedSelf(linker, passed, depth + 1) : OTHER_SELF;
      return self ? [substitute(self, bindings)] : [];
    }),
  );
  return selves.length ? unionOf(selves) : undefined;
}

export function selfInBlock(linker: Linker, call: Call, around: Value): Value {
  const self = changedSelf(linker, call, 0);
  return self
    ? mapOptions(self, (each) => (each.kind === 'instance' || each.kind === 'type' ? { ...each, self: true } : each))
    : around;
}

/** The value that a call gives its block at a position. */
export function yielded(linker: Linker, call: Call, index: number, depth = 0): Value {
  const { unit } = call;
  const { name, receiver } = sentBy(call);
  const methods = methodsOf(linker, call);
  if (!methods) {
    const of = linker.evaluate(unit, receiver);
    if (index === 0 && (name === 'then' || name === 'yield_self')) return of;
    const term = unit.facts.terms[call.args.find((arg) => arg.name === BLOCK)?.term ?? -1];
    // With several parameters a block takes its item apart, unless the method gives a second value.
    const isApart =
      term?.[0] === 'decl' && unit.symbol(term[1]).params.length > 1 && !/with_|^(?:sort|min|max)$/.test(name);
    return index === 0 && YIELDS_ITEM.has(name) && !isApart ? operate('element', [of], undefined, unit) : UNTYPED;
  }
  const values = methods.flatMap(({ symbol: { unit: home, decl }, bindings }) => {
    const own = decl.extra?.yielded?.[index];
    const passed = (decl.extra?.blockUses ?? []).map((use) => {
      const next = use[0] === 'passed' && depth < MAX_PASSES ? callAt(home, use[1]) : undefined;
      return next ? yielded(linker, next, index, depth + 1) : UNTYPED;
    });
    return [...(own === undefined ? [] : [linker.evaluate(home, own)]), ...passed].map((each) =>
      substitute(each, bindings),
    );
  });
  return values.length ? unionOf(values) : UNTYPED;
}
