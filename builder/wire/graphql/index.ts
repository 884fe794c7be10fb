import type { Held, Protocol } from '../reading/protocol.ts';
import type { Reader } from '../reading/reader.ts';
import { LIBRARIES } from './libraries.ts';
import type { GraphqlLibrary, Resolver } from './model/library.ts';
import { Written } from './model/written.ts';
import { Requests } from './requests.ts';

function served({ flow }: Reader, written: Written, { root, field, derived, handler, at }: Resolver): Held[] {
  const file = at.owner.unit.path;
  const alike =
    field && (derived || !root)
      ? written.fieldsLike(field, file).filter((each) => each.root === (root ?? each.root))
      : [];
  const exact = alike.filter((each) => each.field === field);
  const fields = exact.length ? exact : alike.length ? alike : root ? [{ root, field: field ?? '' }] : [];
  const place = { file, line: at.line, test: flow.program.isTest(at.owner) };
  return fields.map((each) => [
    handler,
    { protocol: 'graphql', side: 'serves', method: each.root.toUpperCase(), path: each.field, ...place },
  ]);
}

/** Finds the resolvers of top-level fields, and the operations that ask for them. */
export const graphql: Protocol<GraphqlLibrary> = {
  libraries: LIBRARIES,
  endpoints(reader, used) {
    const written = new Written(reader);
    const resolvers = used.flatMap((library) => [...(library.resolvers?.(reader) ?? [])]);
    return [
      ...resolvers.flatMap((each) => served(reader, written, each)),
      ...new Requests(reader, used, written).all(),
    ];
  },
};
