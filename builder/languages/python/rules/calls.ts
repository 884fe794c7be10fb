// What a call gives and where its edge ends, in the cases where Python differs from the linker's shared rule.
import { Space } from '../../../facts/facts.ts';
import {
  AMBIGUOUS,
  type Argument,
  type Call,
  EXPRESSION,
  type External,
  isTypeVariable,
  type Linker,
  LOCAL_VALUE,
  OVERLOAD,
  parameterFor,
  type Sym,
  symbolTarget,
  type Target,
  type Typed,
  UNTYPED,
  unionOf,
  type Value,
} from '../../../link/api.ts';

/** Outside the tree, only a name tells a class from a function. A wrong guess only misnames a stand-in. */
export const isClass = ({ key, instance, opaque }: External): boolean =>
  !instance && !opaque && /\._?[A-Z]\w*[a-z]\w*$/.test(key);

/** What an annotated `__new__` gives, where that is not the class itself. */
function madeByNew(linker: Linker, type: Typed<'type'>, call: Call): Value | undefined {
  const member = linker.members.find(type, '__new__', Space.any, call.unit);
  const maker = member?.kind === 'function' && member.options.length === 1 ? member.options[0] : undefined;
  if (!maker || maker.symbol.decl.type === undefined) return undefined;
  const made = linker.calls.returnOf(maker);
  const isOwn = made.kind === 'instance' && (isTypeVariable(made) || linker.types.inherits(type.symbol, made.symbol));
  return isOwn || made.kind === 'unknown' ? undefined : made;
}

function libraryResult(linker: Linker, callee: Sym, call: Call, usual: () => Value): Value {
  const values = (args: readonly Argument[]): Value[] => args.map(({ term }) => linker.evaluate(call.unit, term));
  // `max(a, b)` gives one of its arguments, where the stub describes `max(items)`.
  if (/^m(?:in|ax)$/.test(callee.decl.name) && call.args[1]?.position)
    return unionOf(values(call.args.filter(({ name }) => name !== 'key')));
  const fallback = call.args.filter((argument) => parameterFor(callee, argument)?.decl.name === 'default');
  return callee.decl.name === 'setdefault' ? usual() : unionOf([usual(), ...values(fallback)]);
}

/** The result of overloads that each return a type variable, if all that can be inferred agree on it. */
function passedThrough(linker: Linker, call: Call): Value | undefined {
  const { value, options } = linker.calls.callee(call);
  if (!options.every((option) => isTypeVariable(linker.calls.returnOf(option)))) return undefined;
  const results = options.map((option) => linker.calls.resultOf({ value, options: [option] }, call));
  const agreed = unionOf(results.filter((result) => result !== UNTYPED));
  return agreed.kind === 'instance' ? agreed : undefined;
}

export function resultOf(linker: Linker, call: Call, usual: () => Value): Value {
  const callee = linker.evaluate(call.unit, call.callee);
  if (callee.kind === 'external' && isClass(callee))
    return { kind: 'external', key: callee.key, instance: true, args: [], madeBy: call };
  const symbol = callee.kind === 'function' ? callee.options[0]?.symbol : undefined;
  if (symbol?.unit.library && symbol.decl.name === '__new__')
    return linker.instantiate(linker.evaluate(call.unit, call.args[0]?.term ?? -1));
  if (symbol?.unit.library) return libraryResult(linker, symbol, call, usual);
  const result = (callee.kind === 'type' && madeByNew(linker, callee, call)) || usual();
  return (result === OVERLOAD && passedThrough(linker, call)) || result;
}

/** A receiver that is a class or one of its subclasses calls the class's method, as a declared type would. */
function sharedBase(linker: Linker, denoted: Value): Sym | undefined {
  if (denoted.kind !== 'union') return undefined;
  const methods = denoted.options.map((option) =>
    option.kind === 'function' ? option.options[0]?.symbol.whole : undefined,
  );
  const owners = methods.map((method) => method && linker.types.ownerOf(method));
  const isBaseOfAll = (base: Sym | undefined): boolean =>
    base !== undefined && owners.every((owner) => owner && linker.types.inherits(owner, base));
  return new Set(owners).size > 1 ? methods[owners.findIndex(isBaseOfAll)] : undefined;
}

export function targetOf(linker: Linker, call: Call, usual: () => Target): Target {
  const denoted = linker.denote(call.unit, call.callee);
  if (denoted.kind === 'variable' && denoted.symbol.whole.decl.label) return symbolTarget(linker, denoted.symbol.whole);
  const target = usual();
  if (target.kind === 'symbol' && target.symbol.whole.decl.label === 'Constructor') {
    // Constructing a class that inherits `__init__` is a use of that class, and not only of its base.
    const made = linker.evaluate(call.unit, call.callee);
    if (made.kind === 'type' && made.symbol !== target.symbol.parent) return symbolTarget(linker, made.symbol);
  }
  if (target === AMBIGUOUS) {
    const method = sharedBase(linker, denoted);
    return method ? symbolTarget(linker, method) : target;
  }
  if (target !== LOCAL_VALUE && target !== EXPRESSION) return target;
  const called = linker.evaluate(call.unit, call.callee);
  const method = called.kind === 'instance' ? linker.calls.asFunction(called)?.options[0] : undefined;
  return method ? symbolTarget(linker, method.symbol) : target;
}
