import type { Located, Protocol } from '../reading/protocol.ts';
import { declaredAt, type Reader } from '../reading/reader.ts';
import { completed, endsInCalls } from './calls.ts';
import { endpointsOf } from './endpoints.ts';
import { LIBRARIES } from './libraries.ts';
import { Call } from './model/call.ts';
import { type End, listOf, type QueueLibrary, ruleFor } from './model/library.ts';

function* annotatedEnds(reader: Reader, library: QueueLibrary): Iterable<End> {
  for (const symbol of library.annotations ? reader.annotated() : []) {
    // Among several usings, the namespace of a C# attribute is unknown.
    const packages = symbol.unit.language.name === 'csharp' ? [...library.packages, ''] : library.packages;
    for (const { name, call } of reader.annotations(symbol, packages)) {
      const ends = ruleFor(library.annotations, name)?.(new Call(reader, name, call), symbol);
      for (const end of listOf(ends)) yield { at: declaredAt(symbol), ...end };
    }
  }
}

/** Finds publishes, consumers and bindings in the calls and annotations of brokers' clients. */
export const queue: Protocol<QueueLibrary> = {
  libraries: LIBRARIES,
  endpoints(reader, libraries) {
    const ends: Located<End>[] = endsInCalls(reader, libraries);
    for (const library of libraries) {
      for (const found of [annotatedEnds(reader, library), library.scan?.(reader) ?? []])
        for (const end of found) if (end.at) ends.push({ ...completed(reader, library, end), at: end.at });
    }
    return ends.flatMap((end) => endpointsOf(reader, end));
  },
};
