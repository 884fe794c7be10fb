// Schemas that code builds: graphql-js's `GraphQLSchema`, and Pothos's builder.
import { Invocation } from '../../../flow/invocation.ts';
import { type Expr, literals, only, type Val } from '../../../flow/values.ts';
import type { SourceLine } from '../../reading/protocol.ts';
import type { Reader } from '../../reading/reader.ts';
import { type GraphqlLibrary, type Resolver, ROOTS, type Root, resolver } from '../model/library.ts';
import { entriesOf, placeOf, resolverIn } from './entries.ts';
import { resolversOf } from './maps.ts';

export const graphqlJs: GraphqlLibrary = {
  packages: ['graphql'],
  *resolvers(reader) {
    for (const { call } of reader.uses('GraphQLSchema', ['graphql'])) {
      for (const root of ROOTS) {
        const types = only('chain', call.option(call.arg(0), root.toLowerCase()));
        const fields = types.flatMap(({ steps }) => call.option(steps[0]?.call?.arg(0) ?? [], 'fields'));
        yield* resolversOf(reader, root, entriesOf(reader, reader.flow.calls.returned(fields)));
      }
    }
  },
};

/** A field is made by a call such as `t.field({ resolve })`. */
function fieldOf(
  reader: Reader,
  root: Root,
  field: string | undefined,
  made: Expr | undefined,
  around: SourceLine,
): Resolver {
  const call = made && new Invocation(reader.flow, made.env, made.unit, made.id);
  const handler = call?.positional.map((each) => resolverIn(reader, each)).findLast(Boolean);
  return handler
    ? resolver(root, field, handler, placeOf(reader, handler, field))
    : resolver(root, field, around.owner, around);
}

const returnedBy = (fn: Val, { base }: Reader): Expr | undefined => {
  const symbol = only('function', fn)[0]?.options[0];
  return symbol?.decl.value === undefined ? undefined : { unit: symbol.unit, id: symbol.decl.value, env: base.root };
};

const POTHOS = ['@pothos/core'];

export const pothos: GraphqlLibrary = {
  packages: POTHOS,
  *resolvers(reader) {
    for (const root of ROOTS) {
      const uses = (ending: string): ReturnType<Reader['uses']> => reader.uses(root.toLowerCase() + ending, POTHOS);
      for (const use of uses('Field'))
        yield fieldOf(reader, root, literals(use.call.arg(0))[0], returnedBy(use.call.arg(1), reader), use);
      for (const use of [...uses('Type'), ...uses('Fields')]) {
        const { call, name } = use;
        const fields = name.endsWith('Type') ? call.option(call.arg(0), 'fields') : call.arg(0);
        for (const [field, made] of entriesOf(reader, reader.flow.calls.returned(fields)))
          yield fieldOf(reader, root, field, made, use);
      }
    }
  },
};
