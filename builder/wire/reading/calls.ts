// Picks the calls that may go into a protocol's libraries, and has those libraries read them.
import type { Env } from '../../flow/env.ts';
import { dotted, type Flow } from '../../flow/flow.ts';
import type { CallSite, Program } from '../../flow/program.ts';
import { type Expr, only, type Val } from '../../flow/values.ts';
import { optionsOf, type Sym, type Unit } from '../../link/api.ts';
import { isFrom, type Library } from './protocol.ts';
import type { Reader } from './reader.ts';

/** Whether a caller passes something of one of these names for a parameter, as in `send(client.post)`. */
function isGivenOneOf(program: Program, parameter: Sym, names: ReadonlySet<string>): boolean {
  const fn = parameter.parent as Sym;
  const position = fn.params.indexOf(parameter);
  return program.callersOf(fn).some(({ unit: { facts }, id }) => {
    const call = facts.terms[id];
    const argument = call?.[0] === 'call' ? facts.terms[call[2][position] ?? -1] : undefined;
    return (argument?.[0] === 'member' || argument?.[0] === 'name') && names.has(argument[2]);
  });
}

/** Whether the linker leaves it open that a call goes outside the tree. It spares evaluating most calls. */
function mayLeave({ program, linker, libraries }: Flow, names: ReadonlySet<string>, unit: Unit, id: number): boolean {
  const call = unit.facts.terms[id];
  if (call?.[0] !== 'call' && call?.[0] !== 'new') return false;
  const written = unit.facts.terms[call[1]];
  if (written?.[0] === 'member' && !names.has(written[2])) return false;
  const denoted = linker.denote(unit, call[1]);
  if (written?.[0] !== 'member' && denoted.kind === 'variable' && denoted.symbol.decl.kind === 'parameter')
    return isGivenOneOf(program, denoted.symbol, names);
  return optionsOf(denoted).some((callee) => {
    if (callee.kind === 'external') return callee.opaque || libraries.isWanted(dotted(callee.key));
    const symbol =
      callee.kind === 'function' ? callee.options[0]?.symbol : callee.kind === 'type' ? callee.symbol : undefined;
    return !symbol || (symbol.unit.outside && libraries.isWanted(dotted(linker.keys.base(symbol))));
  });
}

export function callsInto({ flow }: Reader, libraries: readonly Library<unknown>[]): CallSite[] {
  const names = new Set(libraries.flatMap((library) => library.names ?? []));
  return flow.program.calls((_, unit, id) => mayLeave(flow, names, unit, id));
}

/** What the libraries that a callee comes from find in one call of it. */
export function readCall<Finding>(
  reader: Reader,
  libraries: readonly Library<Finding>[],
  site: CallSite,
  callee: Val,
  env: Env,
): Finding[] {
  return only('chain', callee).flatMap((chain) => {
    const owners = libraries.filter(({ packages }) => isFrom(chain.origin, packages));
    const use = owners.length ? reader.useOf(chain, site, env) : undefined;
    return use ? owners.flatMap((library) => [...(library.use?.(use, reader) ?? [])]) : [];
  });
}

/** A field of an object that is injected, and so unknown, holds what its class puts there. */
export function receiverOf({ flow }: Reader, expr: Expr): Val {
  const value = flow.value(expr);
  const denoted = value.every(({ kind }) => kind === 'hole') ? flow.linker.denote(expr.unit, expr.id) : undefined;
  const isField = denoted?.kind === 'variable' && denoted.symbol.parent?.decl.label === 'Class';
  const held =
    isField && !denoted.symbol.unit.outside ? only('chain', flow.variables.read(denoted.symbol, expr.env)) : [];
  return held.length ? held : value;
}
