// Hot Chocolate, where the public members of a top-level class, and of the classes that extend it, are its fields.

import { calleeName } from '../../../flow/program.ts';
import type { Sym } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';
import { conventional, type GraphqlLibrary, type Root, rootNamed } from '../model/library.ts';

const PACKAGES = ['HotChocolate'];
const ROOT_ATTRIBUTE =
  /[[,]\s*(?:(Query|Mutation|Subscription)Type\s*[\],]|ExtendObjectType\s*[(<][^)>]*?\b(Query|Mutation|Subscription)\b)/;

/** The attributes above a declaration as they are written, since a `typeof` or a type argument has no value. */
function attributesOf({ tree }: Reader, { unit, decl }: Sym): string {
  if (!decl.decorators?.length) return '';
  return (tree.text(unit.path) ?? '')
    .split('\n')
    .slice((decl.startLine ?? 1) - 1, decl.line)
    .join('\n');
}

/** The classes that `AddQueryType<T>()` and its like name. */
function registered({ flow }: Reader): Map<Sym, Root> {
  const rootOf = (name = ''): Root | undefined => rootNamed(/^Add(\w+)Type$/.exec(name)?.[1]);
  const types = flow.program
    .calls((name) => rootOf(name) !== undefined)
    .flatMap(({ unit, id }): [Sym, Root][] => {
      const [call, root] = [unit.facts.terms[id], rootOf(calleeName(unit, id))];
      const type =
        call?.[0] === 'call' && call[3]?.[0] !== undefined ? flow.linker.evaluate(unit, call[3][0]) : undefined;
      return root && type?.kind === 'instance' ? [[type.symbol, root]] : [];
    });
  return new Map(types);
}

export const hotChocolate: GraphqlLibrary = {
  packages: PACKAGES,
  *resolvers(reader) {
    const roots = registered(reader);
    for (const type of reader.annotated().filter(({ decl }) => decl.kind === 'type')) {
      const [, own, extended] = ROOT_ATTRIBUTE.exec(attributesOf(reader, type)) ?? [];
      const root = rootNamed(own ?? extended);
      if (root) roots.set(type, root);
    }
    for (const member of reader.declarations(
      ({ label, visibility }) => visibility === 'public' && (label === 'Method' || label === 'Property'),
    )) {
      const part = member.parent?.decl.extra?.partType;
      const type = part === undefined ? member.parent : member.unit.symbol(Number(part));
      const root = type && roots.get(type);
      const attributes = root ? attributesOf(reader, member) : '';
      if (!root || /\b(GraphQLIgnore|DataLoader)\b/.test(attributes)) continue;
      // `[Subscribe(With = nameof(Listen))]` names the method that makes a subscription's stream, which is no field.
      if (reader.tree.text(member.unit.path)?.includes(`With = nameof(${member.decl.name})`)) continue;
      const renamed = /\bGraphQLName\("(\w+)"/.exec(attributes)?.[1];
      const name =
        member.decl.label === 'Method' ? member.decl.name.replace(/^Get(?=[A-Z])|Async$/g, '') : member.decl.name;
      yield conventional(root, renamed, name, member);
    }
  },
};
