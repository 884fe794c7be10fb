// Finds the declaration that handles an endpoint, given the expression that the endpoint is registered with.
import { NONE } from '../../facts/facts.ts';
import type { Flow } from '../../flow/flow.ts';
import { Invocation } from '../../flow/invocation.ts';
import { type Expr, only } from '../../flow/values.ts';
import type { Sym } from '../../link/api.ts';

const MAX_DEPTH = 6;
/** These libraries take the handler first, and then codecs or options that are functions too. */
const HANDLER_FIRST = /^github\.com\/go-kit\/kit\/transport\/.*\.NewServer$|^functools\.partial$/;
/** These combinators take the handler last, after its middleware. */
const HANDLER_LAST = /compose|chain|pipe|createHandlers/i;
const HANDLER_NAME = /^(h|f|fn|func|next|view|action|endpoint|controller)$|handler(Func)?$/i;
const HANDLER_TYPE = /(Handler|Func|Endpoint|Delegate|Callable)\w*\W*$/;

const isNode = (symbol: Sym | undefined): symbol is Sym =>
  symbol !== undefined && !symbol.unit.outside && !!symbol.whole.decl.label;

function isContext({ linker }: Flow, { unit, id }: Expr): boolean {
  const type = linker.evaluate(unit, id);
  return type.kind === 'external' && /\bcontext\.(Context|Background|TODO)$/.test(type.key);
}

/** The handler: a function of the tree (perhaps a closure), a class, or a variable that holds one. */
export function handlerOf(flow: Flow, expr: Expr, depth = 0): Sym | undefined {
  const { unit, id, env } = expr;
  const term = unit.facts.terms[id];
  if (!term || depth > MAX_DEPTH) return undefined;
  if (term[0] === 'cast') return handlerOf(flow, { ...expr, id: term[1] }, depth + 1);
  if (term[0] === 'call' || term[0] === 'new') return madeBy(flow, expr, term[1], depth + 1);
  const denoted = flow.linker.denote(unit, id);
  const variable = denoted.kind === 'variable' ? denoted.symbol : undefined;
  const [item] = flow.value(expr);
  const held = item?.kind === 'function' ? item.options[0] : item?.kind === 'type' ? item.symbol : undefined;
  if (isNode(held)) return held.whole;
  const last = item?.kind === 'list' ? item.items.at(-1) : undefined;
  if (last) return handlerOf(flow, last, depth + 1);
  const source = variable && sourceOf(variable, expr);
  const earlier = source && handlerOf(flow, source, depth + 1);
  if (earlier && (isNode(earlier) || !isNode(variable))) return earlier;
  if (isNode(variable) && (variable.decl.label !== 'Field' || !held)) return variable;
  const declared = denoted.kind === 'function' ? denoted.options[0]?.symbol : undefined;
  if (isNode(declared)) return declared.whole;
  // What was made elsewhere and passed on, as a table's entry is, is read where it was made.
  const call =
    item?.kind === 'chain' ? item.steps.at(-1)?.call : item?.kind === 'function' ? item.env.frame?.call : undefined;
  const isMaker = call && call.id !== NONE && call.env !== env.frame?.call?.env && term[0] !== 'decl';
  return (isMaker ? handlerOf(flow, call, depth + 1) : undefined) ?? held;
}

/** The argument that a parameter was given, or the one value of a variable. */
function sourceOf(variable: Sym, { env }: Expr): Expr | undefined {
  const { unit, decl, parent } = variable;
  if (decl.kind !== 'parameter') return { unit, id: decl.value ?? NONE, env: env.home(variable) };
  const call = env.find(({ fn }) => fn === parent?.whole)?.frame?.call;
  const position = (parent?.params.indexOf(variable) ?? 0) - (call?.firstArgumentAsReceiver() ? 1 : 0);
  return position < 0 ? undefined : call?.written(decl.rest ? -1 : position, decl.name);
}

/** The handler behind a call: of a wrapper around it, of a function that makes it, or of a class's own `as_view()`. */
function madeBy(flow: Flow, expr: Expr, calleeId: number, depth: number): Sym | undefined {
  const { unit, id, env } = expr;
  const call = new Invocation(flow, env, unit, id);
  const written = unit.facts.terms[calleeId];
  const callee = flow.value({ ...expr, id: calleeId });
  const wrapper = only('function', callee)[0]?.options[0]?.whole;
  const origin = only('chain', callee)[0]?.origin ?? '';
  if (HANDLER_FIRST.test(origin)) {
    // Early versions of go-kit take a context before the handler.
    const first = call.positional.find((each) => !isContext(flow, each));
    return first && handlerOf(flow, first, depth);
  }
  if (written?.[0] === 'member' && written[2] === 'bind') return handlerOf(flow, { ...expr, id: written[1] }, depth);
  const wrapped = call.positional.flatMap((argument, i) => {
    const handler = handlerOf(flow, argument, depth);
    const parameter = wrapper?.params[i] ?? wrapper?.params.at(-1);
    return handler && isWrapped(flow, handler, argument, parameter) ? [{ handler, parameter }] : [];
  });
  const likely =
    wrapped.find(({ parameter }) => HANDLER_NAME.test(parameter?.decl.name ?? '')) ??
    wrapped.findLast(({ parameter }) => parameter && !parameter.decl.rest) ??
    (wrapped.length === 1 || wrapper || HANDLER_LAST.test(origin) ? wrapped.at(-1) : undefined);
  if (likely) return likely.handler;
  // Middleware that is first given its settings, as in `breaker(settings)(handler)`.
  const [argument, other] = written?.[0] === 'call' ? call.positional : [];
  const inner = argument && !other ? handlerOf(flow, argument, depth) : undefined;
  if (inner) return inner;
  const [serving] = only('function', flow.members.of(only('object', flow.value(expr)), 'ServeHTTP'));
  if (isNode(serving?.options[0])) return serving.options[0].whole;
  const [type] = written?.[0] === 'member' ? only('type', flow.value({ ...expr, id: written[1] })) : [];
  return isNode(type?.symbol) ? type.symbol : handlerOf(flow, { ...expr, id: calleeId }, depth);
}

/** Whether an argument is a handler that the call wraps, and not a setting or a helper that runs at once. */
function isWrapped(flow: Flow, handler: Sym, argument: Expr, parameter: Sym | undefined): boolean {
  const value = flow.value(argument);
  const term = argument.unit.facts.terms[argument.id];
  const isView = handler.decl.kind === 'type' && term?.[0] === 'call' && only('chain', value).length > 0;
  if (handler.decl.kind !== 'function' && !isView) return false;
  const calls = parameter ? flow.program.callsOn(parameter, '') : [];
  if (calls.length && calls.every(({ owner }) => owner === parameter?.parent)) return false;
  if (isView || only('function', value).length) return true;
  // For a call's result only the called function is known, which counts if it is declared to return a handler.
  const isCalled = flow.program.callersOf(handler).length > 0;
  return only('text', value).length === 0 && (!isCalled || HANDLER_TYPE.test(handler.decl.signature ?? ''));
}
