// Resolver maps, `{ Query: { books() {} } }`, as Apollo Server, Yoga, Mercurius and graphql-tools take them.
import { NONE } from '../../../facts/facts.ts';
import { calleeName } from '../../../flow/program.ts';
import type { Expr } from '../../../flow/values.ts';
import type { Unit } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';
import { type GraphqlLibrary, type Resolver, type Root, resolver, rootNamed } from '../model/library.ts';
import { entriesOf, placeOf, resolverIn } from './entries.ts';

/** Clients keep local resolvers and cache updates in maps of the same shape. */
const CLIENT = /^(@apollo\/client|apollo-(client|boost|cache-inmemory)|@urql\/exchange-graphcache)($|\/)/;

/** A map is known by its shape, since a loader of files or a merge often stands between it and the server. */
function* rootsIn(unit: Unit): Iterable<[Root | undefined, number]> {
  const { terms, decls } = unit.facts;
  if (terms.some((term) => term[0] === 'import' && CLIENT.test(term[1]))) return;
  const rules = terms.flatMap((term, id) => (term[0] === 'call' && calleeName(unit, id) === 'shield' ? term[2] : []));
  for (const [id, term] of terms.entries()) {
    for (const entry of term[0] === 'object' && !rules.includes(id) ? term[1].map((each) => terms[each]) : []) {
      if (entry?.[0] === 'named' && (rootNamed(entry[1]) || entry[1] === 'rootValue'))
        yield [rootNamed(entry[1]), entry[2]];
    }
  }
  for (const { signature = '', value } of decls) {
    const root = rootNamed(/^[^=]*: (Query|Mutation|Subscription)Resolvers(<[^=]*>)? = \{/.exec(signature)?.[1]);
    if (root) yield [root, value ?? NONE];
  }
}

export function* resolversOf(
  reader: Reader,
  root: Root | undefined,
  entries: ReadonlyMap<string, Expr>,
): Iterable<Resolver> {
  for (const [field, expr] of entries) {
    const handler = field.startsWith('__') ? undefined : resolverIn(reader, expr);
    if (handler)
      yield resolver(root, field.startsWith('[') ? undefined : field, handler, placeOf(reader, handler, field));
  }
}

export const resolverMaps: GraphqlLibrary = {
  packages:
    `graphql @apollo/server @apollo/subgraph @apollo/federation apollo-server apollo-server-express apollo-server-lambda apollo-server-micro apollo-server-koa
    graphql-yoga @graphql-yoga mercurius @mercuriusjs @graphql-tools graphql-tools express-graphql graphql-http graphql-modules`.split(
      /\s+/,
    ),
  functions: [
    [
      /^(lodash(-es)?[./]merge|deepmerge)$/,
      (call) => [{ kind: 'object', entries: call.positional.map((spread) => ({ spread })), env: call.env }],
    ],
  ],
  *resolvers(reader) {
    const { flow, base } = reader;
    for (const unit of reader.units) {
      for (const [root, id] of rootsIn(unit)) {
        flow.begin(base);
        yield* resolversOf(reader, root, entriesOf(reader, flow.value({ unit, id, env: base.root })));
      }
    }
  },
};
