// Graphene and Strawberry, where the fields of a class that the schema is given are the top-level ones.
import { NONE } from '../../../facts/facts.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { methodCallAt } from '../../../flow/program.ts';
import { literals, only, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { lineageOf, methodsOf } from '../../http/servers/lineage.ts';
import { handlerOf } from '../../reading/handlers.ts';
import type { Reader } from '../../reading/reader.ts';
import { conventional, type GraphqlLibrary, ROOTS, type Root } from '../model/library.ts';

type Member = { root: Root; type: Sym; member: Sym; name(stated: Val): string | undefined; made?: Invocation };

/** The classes that a value is, or that Strawberry's `merge_types` puts together. */
const typesIn = ({ flow }: Reader, value: Val): Sym[] =>
  only(
    'type',
    flow.flatten(value.flatMap((item) => (item.kind === 'chain' ? (item.steps[0]?.call?.arg(1) ?? []) : item))),
  ).map(({ symbol }) => symbol);

/** The members of each schema's top-level classes, with those that they inherit. */
function* membersOf(reader: Reader, packages: readonly string[]): Iterable<Member> {
  const { flow, base } = reader;
  for (const { call } of ['Schema', 'build_schema'].flatMap((name) => reader.uses(name, packages))) {
    const config = only('chain', call.arg(undefined, 'config'))[0]?.steps[0]?.call;
    const cased = [...call.arg(undefined, 'auto_camelcase'), ...(config?.arg(undefined, 'auto_camel_case') ?? [])];
    const keepsCase = only('literal', cased).some(({ text }) => text === 'false');
    for (const [position, root] of ROOTS.entries()) {
      for (const type of typesIn(reader, call.arg(position, root.toLowerCase()))) {
        const all = lineageOf(reader, type).flatMap(({ members }) => members);
        for (const member of all.filter((each) => all.find(({ decl }) => decl.name === each.decl.name) === each)) {
          const { unit, decl } = member;
          flow.begin(base);
          const isMade = decl.kind === 'variable' && unit.facts.terms[decl.value ?? NONE]?.[0] === 'call';
          const made = isMade ? new Invocation(flow, base.root, unit, decl.value ?? NONE) : undefined;
          yield {
            root,
            type,
            member,
            made,
            name: (stated) => literals(stated)[0] ?? (keepsCase ? decl.name : undefined),
          };
        }
      }
    }
  }
}

const GRAPHENE = ['graphene', 'graphene_federation'];

export const graphene: GraphqlLibrary = {
  packages: GRAPHENE,
  *resolvers(reader) {
    const { flow } = reader;
    const methodOf = (type: Sym | undefined, ...names: string[]): Sym | undefined =>
      type && methodsOf(reader, type).find(({ decl }) => names.includes(decl.name));
    for (const { root, type, member, made, name } of membersOf(reader, GRAPHENE)) {
      if (!made || member.decl.name.startsWith('_')) continue;
      const given = made.written(undefined, 'resolver');
      // `create_user = CreateUser.Field()`
      const [mutation] = typesIn(
        reader,
        flow.value({ unit: made.unit, env: made.env, id: methodCallAt(made.unit, made.id)?.receiver ?? NONE }),
      );
      const handler =
        (given && handlerOf(flow, given)) ??
        methodOf(type, `resolve_${member.decl.name}`, `subscribe_${member.decl.name}`) ??
        methodOf(mutation, 'mutate', 'mutate_and_get_payload', 'perform_mutation') ??
        mutation;
      yield conventional(root, name(made.arg(undefined, 'name')), member.decl.name, handler ?? member);
    }
  },
};

const STRAWBERRY = ['strawberry', 'strawberry_django'];

export const strawberry: GraphqlLibrary = {
  packages: STRAWBERRY,
  *resolvers(reader) {
    for (const { root, member, made, name } of membersOf(reader, STRAWBERRY)) {
      const call = made ?? reader.annotations(member, STRAWBERRY)[0]?.call;
      if (!call) continue;
      const given = made?.written(0, 'resolver');
      const handler = given && handlerOf(reader.flow, given);
      yield conventional(
        root,
        name(call.arg(undefined, 'name')),
        member.decl.name,
        handler?.decl.kind === 'function' ? handler : member,
      );
    }
  },
};
