// Nest's events: the `EventEmitter2` that an application injects runs the methods that have `@OnEvent`.
import { groupBy } from '../../../src/common/collections.ts';
import { type Expr, HOLE_MARK, literals, only, text } from '../../flow/values.ts';
import type { Linked, Unit } from '../../link/api.ts';
import { isFrom } from '../../wire/reading/protocol.ts';
import type { Reader } from '../../wire/reading/reader.ts';
import { fitOfNames, listenerOf, type MethodCall, type Name, namesOf, readCalls } from './calls.ts';
import { type Fit, type HopFramework, joined, weakest } from './hop.ts';
import { EMITS, LISTENS } from './node-events.ts';

const PACKAGES = ['@nestjs/event-emitter', 'eventemitter2'];

/** Tells whether two files are known to lie in different applications, by what each `NestFactory` file imports. */
function separation(reader: Reader, { graph }: Linked): (a: Unit, b: Unit) => boolean {
  const entries = ['create', 'createApplicationContext', 'createMicroservice'].flatMap((name) =>
    reader.usesOutsideTests(name, ['@nestjs/core']),
  );
  if (entries.length < 2 || !graph.sites) return () => false;
  const files = new Map(graph.nodes.map(({ key, properties }) => [key, properties.file]));
  const imports: { from?: string; to?: string }[] = [];
  for (const { type, src, dst } of graph.sites)
    if (type === 'IMPORTS') imports.push({ from: files.get(src), to: files.get(dst) });
  const byFile = groupBy(imports, ({ from }) => from);
  const applications = entries.map(({ owner }) => {
    const loaded = new Set([owner.unit.path]);
    for (const path of loaded) for (const { to } of byFile.get(path) ?? []) if (to) loaded.add(to);
    return loaded;
  });
  return (a, b) => {
    const own = applications.filter((loaded) => loaded.has(a.path));
    return own.length > 0 && applications.some((loaded) => loaded.has(b.path)) && !own.some((each) => each.has(b.path));
  };
}

/** Whether the segments of an event fit a pattern, in which `*` is any one segment and `**` any number. */
function matches(pattern: readonly string[], event: readonly string[]): boolean {
  let ends = [0];
  for (const part of pattern) {
    const [first] = ends;
    if (first === undefined) return false;
    ends =
      part === '**'
        ? Array.from({ length: event.length - first + 1 }, (_, i) => first + i)
        : ends.flatMap((at) => (at < event.length && (part === '*' || part === event[at]) ? at + 1 : []));
  }
  return ends.includes(event.length);
}

/** The events that an argument names. A class's `name` is a common one, and a list holds the segments of one. */
function eventsOf({ flow }: Reader, given: Expr | undefined, delimiter: string): Name[] {
  const term = given?.unit.facts.terms[given.id];
  if (!given) return [];
  const [type] =
    term?.[0] === 'member' && term[2] === 'name' ? only('type', flow.value({ ...given, id: term[1] })) : [];
  if (type && !type.symbol.members.some(({ decl }) => decl.static && decl.name === 'name'))
    return namesOf(text(type.symbol.decl.name));
  return flow.value(given).flatMap((item) => {
    if (item.kind !== 'list') return namesOf([item]);
    return { text: item.items.map((each) => literals(flow.value(each))[0] ?? HOLE_MARK).join(delimiter), holes: [] };
  });
}

/** An emitter that the code constructs is its own, and one that is only declared is the application's. */
function fitOfEmitter({ receiver }: MethodCall): Fit {
  const isInjected = only('chain', receiver).some(
    ({ origin, steps, declared }) => declared && steps.length === 1 && isFrom(origin, PACKAGES),
  );
  return isInjected ? 'yes' : receiver.every(({ kind }) => kind === 'hole') ? 'maybe' : 'no';
}

export const nestEvents: HopFramework = {
  name: 'nest-events',
  languages: ['typescript'],
  packages: [...PACKAGES, '@nestjs/core'],
  doubt: 'the emitter or the event is not proved to be the one that a listener has',
  find(reader, linked) {
    const [root] = reader.usesOutsideTests('forRoot', PACKAGES);
    const hasWildcards = only('literal', root?.call.option(root.call.arg(0), 'wildcard') ?? [])[0]?.text === 'true';
    const [delimiter = '.'] = literals(root?.call.option(root.call.arg(0), 'delimiter') ?? []);
    const decorated = reader.annotated().flatMap((handler) =>
      reader
        .annotations(handler, PACKAGES)
        .flatMap(({ name, call }) => (name === 'OnEvent' ? eventsOf(reader, call.written(0), delimiter) : []))
        .map((event) => ({ handler, event })),
    );
    if (decorated.length === 0 && !root) return [];
    const added = readCalls(reader, LISTENS, (method) => {
      const { handler } = fitOfEmitter(method) === 'yes' ? listenerOf(reader, method.call.written(1)) : {};
      return handler ? eventsOf(reader, method.call.written(0), delimiter).map((event) => ({ handler, event })) : [];
    });
    const senders = readCalls(reader, EMITS, (method) => {
      const fit = fitOfEmitter(method);
      const events = fit === 'no' ? [] : eventsOf(reader, method.call.written(0), delimiter);
      return events.flatMap((event) =>
        fit === 'maybe' && event.holes.length ? [] : { event, fit, message: event.holes },
      );
    });
    const areApart = separation(reader, linked);
    return joined(reader, 'NOTIFIES', senders, [...decorated, ...added], ({ event, fit, at }, listener) => {
      if (areApart(at.unit, listener.handler.unit)) return 'no';
      const pattern = listener.event.text;
      if (!hasWildcards || !pattern.includes('*')) return weakest(fit, fitOfNames(event, listener.event));
      if (event.holes.length) return fitOfNames(event, { text: pattern.replace(/\*+/g, HOLE_MARK), holes: [] });
      return matches(pattern.split(delimiter), event.text.split(delimiter)) ? fit : 'no';
    });
  },
};
