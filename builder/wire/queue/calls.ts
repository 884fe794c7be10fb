// Decides whose method a call is, and has that library's rule read it. A client often comes from a callback, a container
// or an untyped field. Then the receiver's name or declared type, or the file's imports, must speak for the library.
import { remembered } from '../../../src/common/collections.ts';
import { NONE } from '../../facts/facts.ts';
import { Invocation } from '../../flow/invocation.ts';
import { type CallSite, calleeName, methodCallAt } from '../../flow/program.ts';
import { only, type Val } from '../../flow/values.ts';
import type { Unit } from '../../link/api.ts';
import { receiverOf } from '../reading/calls.ts';
import type { Probe } from '../reading/explore.ts';
import { isFrom, type Located } from '../reading/protocol.ts';
import type { Reader } from '../reading/reader.ts';
import { explore, isBlank } from './explore.ts';
import { handlingOf } from './handlers.ts';
import { Call } from './model/call.ts';
import { type End, listOf, type QueueLibrary, ruleFor, type Via } from './model/library.ts';
import { namesIn } from './model/names.ts';
import { importsOf, wordsOf } from './model/words.ts';

/** So many things have these methods that an import says nothing about a call of one. */
const EVERYDAY =
  /^(add|send|emit|request|process|receive|create|get|on|to|with|bind|read|listen|start|stream|table|pull|topic|queue|worker|consumer|signature)(Async)?$/i;

/** An end with its library's defaults, and with names in place of the objects that stand for them. */
export function completed(reader: Reader, library: QueueLibrary, end: End): End {
  const named = (value: Val | string | undefined): Val | string | undefined =>
    typeof value === 'object' ? namesIn(reader, value) : value;
  const via: Via = Object.fromEntries(Object.entries(end.via ?? {}).map(([key, value]) => [key, named(value)]));
  return { broker: library.broker, ...end, name: namesIn(reader, end.name), via: { space: library.space, ...via } };
}

export function endsInCalls(reader: Reader, libraries: readonly QueueLibrary[]): Located<End>[] {
  const { flow } = reader;
  const names = new Set(libraries.flatMap(({ calls = {} }) => Object.keys(calls).flatMap((key) => key.split(' '))));
  const imports = new Map<Unit, string[]>();
  const isImported = (unit: Unit, { packages }: QueueLibrary): boolean =>
    remembered(imports, unit, () => importsOf(flow.linker, unit)).some((name) => isFrom(name, packages));

  function probeOf(site: CallSite): Probe<End> {
    const { unit, id } = site;
    const name = calleeName(unit, id) ?? '';
    const on = methodCallAt(unit, id)?.receiver ?? NONE;
    const words = wordsOf(flow.linker, unit, on);
    const able = libraries.filter(({ calls }) => ruleFor(calls, name));
    const byName = able.filter(({ receiver }) => words.split(' ').some((word) => receiver?.test(word)));
    const byImport = able.filter((library) => isImported(unit, library));
    const byBoth = byName.filter((library) => byImport.includes(library));
    return (env) => {
      const callee = reader.callee(site, env);
      if (callee.some(({ kind }) => kind === 'function' || kind === 'type')) return { findings: [] };
      const receiver = receiverOf(reader, { unit, id: on, env });
      const origins = only('chain', [...callee, ...receiver]).map(({ origin }) => origin);
      const owns = ({ packages }: QueueLibrary): boolean => origins.some((origin) => isFrom(origin, packages));
      const hinted = byBoth.length ? byBoth : byName;
      const guessed =
        hinted.length || (origins.length && unit.language.name !== 'csharp') || EVERYDAY.test(name) ? hinted : byImport;
      // A C# type's namespace may be guessed wrongly among a file's usings, which a hint then outweighs.
      const isSure = (byBoth.length ? able : libraries).some(owns);
      const call = new Call(reader, name, new Invocation(flow, env, unit, id), receiver, words);
      const findings = (isSure ? able.filter(owns) : guessed.length === 1 ? guessed : []).flatMap((library) =>
        listOf(ruleFor(library.calls, name)?.(call)).map((end) => ({
          ...completed(reader, library, end),
          ...(end.kind === 'consume' && { handler: undefined, ...handlingOf(flow, end, site, env) }),
          isGuess: !isSure && byBoth.length === 0,
        })),
      );
      const isWorthAsking = !isSure && (byImport.length > 0 || !EVERYDAY.test(name));
      return { findings, waiting: isWorthAsking ? only('hole', callee).find(({ open }) => open) : undefined };
    };
  }

  return flow.program
    .calls((name = '') => names.has(name))
    .flatMap((site) => explore(reader, probeOf(site), site))
    .filter((end) => !end.isGuess || !isBlank(end));
}
