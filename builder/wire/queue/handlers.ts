// Finds the declaration that handles a consumer's messages. A wrapper's own closure or loop is passed over for the
// function that it hands each message to:
//
//     const listen = (queue, handle) => channel.consume(queue, (message) => handle(parse(message)));
import { NONE } from '../../facts/facts.ts';
import { contains, type Env } from '../../flow/env.ts';
import type { Flow } from '../../flow/flow.ts';
import { type CallSite, calleeName, methodCallAt } from '../../flow/program.ts';
import { type Expr, only } from '../../flow/values.ts';
import { Sym } from '../../link/api.ts';
import { handlerOf } from '../reading/handlers.ts';
import { scopeOf } from './model/call.ts';
import type { End } from './model/library.ts';

type Handling = Pick<End, 'handler' | 'handlerHole'>;

/** The methods by which an object takes a message from a client library. */
const TAKES = ['ConsumeClaim', 'onMessage', 'handleDelivery', 'handleMessage', 'receiveMessage', 'Handle', 'handle'];
const HANDLES = /handle|process|consume|on_?(message|event)|callback|listener|execute|^(cb|fn)$/i;
const HELPS = /reject|resolve|err|fail|done|log|pars|decod|serial|marshal|cancel|clos|valid|ack|retry|ready|connect/i;

function given(flow: Flow, expr: Expr): Handling {
  const value = flow.value(expr);
  const methods = TAKES.flatMap((name) => only('function', flow.members.of(only('object', value), name)));
  const handler = methods[0]?.options[0]?.whole ?? handlerOf(flow, expr);
  if (handler?.decl.kind === 'function') return { handler };
  return { handlerHole: only('hole', value).find(({ open }) => open) };
}

/** The function of a caller's or a subclass's that one call within a wrapper runs. */
function delegateAt(flow: Flow, site: Pick<CallSite, 'unit' | 'owner'>, id: number, env: Env): Handling | undefined {
  const { unit } = site;
  const call = unit.facts.terms[id];
  const name = calleeName(unit, id) ?? '';
  if (call?.[0] !== 'call' || call[2].length === 0 || HELPS.test(name.replace(/callback/i, ''))) return undefined;
  const on = methodCallAt(unit, id)?.receiver ?? NONE;
  const isParameter = (term: number): boolean => {
    const denoted = flow.linker.denote(unit, term);
    const { decl, parent } = denoted.kind === 'variable' ? denoted.symbol : unit.module;
    return decl.kind === 'parameter' && !!parent && contains(parent, site.owner) && !!parent.decl.label;
  };
  const callee = { unit, id: call[1], env };
  if (isParameter(call[1])) return given(flow, callee);
  if (!HANDLES.test(name)) return undefined;
  const denoted = flow.linker.denote(unit, call[1]);
  if (denoted.kind === 'variable' && denoted.symbol.parent?.decl.kind === 'type') return given(flow, callee);
  const declared = denoted.kind === 'function' ? denoted.options[0]?.symbol : undefined;
  if (isParameter(on) && (!declared || declared.decl.abstract)) {
    const [fn] = only('function', flow.value(callee));
    return fn ? { handler: fn.options[0]?.whole } : { handlerHole: only('hole', flow.value(callee))[0] };
  }
  if (!declared || (on !== NONE && unit.facts.terms[on]?.[0] !== 'self')) return undefined;
  const actual = only('function', flow.value(callee))[0]?.options[0];
  if (actual && actual !== declared) return { handler: actual.whole };
  return declared.decl.abstract
    ? { handlerHole: { kind: 'hole', open: { kind: 'parameter', fn: scopeOf(site.owner) } } }
    : undefined;
}

export function handlingOf(flow: Flow, { handler: stated }: End, site: CallSite, env: Env): Handling {
  if (stated instanceof Sym) return { handler: stated };
  const own = stated ? given(flow, stated) : {};
  const scope = scopeOf(site.owner);
  const first = own.handler instanceof Sym ? own.handler : undefined;
  const isWrappers = !first || contains(scope, first) || (first.parent === scope.parent && first.unit === site.unit);
  if (own.handlerHole || !isWrappers || scope.decl.kind !== 'function') return own;
  // A wrapper may leave the subscribing to a helper, and run the handler itself.
  const frames = first ? [] : env.world.assumed.flatMap(({ frame }) => frame ?? []);
  const outer = frames.flatMap(({ call }) => {
    const owner = call?.owner;
    return owner && frames.some(({ fn }) => fn === scopeOf(owner)) ? { unit: owner.unit, owner } : [];
  });
  for (const place of [site, ...outer]) {
    for (const [kind, id, owner] of place.unit.facts.sites) {
      if (kind !== 'CALLS' || !contains(first ?? scopeOf(place.owner), place.unit.symbol(owner))) continue;
      const delegate = delegateAt(flow, place, id, env);
      if (delegate?.handler || delegate?.handlerHole?.open) return { ...own, ...delegate };
    }
  }
  return own;
}
