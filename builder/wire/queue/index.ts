import { Invocation } from '../../flow/invocation.ts';
import { calleeName } from '../../flow/program.ts';
import { only } from '../../flow/values.ts';
import type { Sym } from '../../link/api.ts';
import type { Located, Protocol } from '../reading/protocol.ts';
import { type Annotation, declaredAt, type Reader } from '../reading/reader.ts';
import { completed, endsInCalls } from './calls.ts';
import { endpointsOf } from './endpoints.ts';
import { LIBRARIES } from './libraries.ts';
import { Call } from './model/call.ts';
import { type End, listOf, type QueueLibrary, ruleFor } from './model/library.ts';

/** Among several usings the namespace of a C# attribute is unknown, so there its name as written must do. */
function annotationsOn(reader: Reader, symbol: Sym, { packages }: QueueLibrary): Annotation[] {
  const { unit, decl } = symbol;
  if (unit.language.name !== 'csharp') return reader.annotations(symbol, packages);
  const { flow, base } = reader;
  flow.begin(base);
  return (decl.decorators ?? []).flatMap((id) => {
    const call = new Invocation(flow, base.root, unit, id);
    const name = calleeName(unit, id);
    return name && only('type', flow.callee(call)).length === 0 ? { name, call } : [];
  });
}

function* annotatedEnds(reader: Reader, library: QueueLibrary): Iterable<End> {
  for (const symbol of library.annotations ? reader.annotated() : []) {
    for (const { name, call } of annotationsOn(reader, symbol, library)) {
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
