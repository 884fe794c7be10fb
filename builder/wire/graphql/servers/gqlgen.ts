import { conventional, type GraphqlLibrary, ROOTS } from '../model/library.ts';

/** gqlgen's resolvers are the exported methods of `queryResolver` and its like, which take a context first. */
export const gqlgen: GraphqlLibrary = {
  packages: ['github.com/99designs/gqlgen'],
  *resolvers(reader) {
    for (const method of reader.declarations(({ label, name }) => label === 'Method' && /^[A-Z]/.test(name))) {
      const receiver = /^func \(\w* ?\*?(\w+)Resolver\) \w+\(\w* ?context\.Context/.exec(
        method.decl.signature ?? '',
      )?.[1];
      const root = ROOTS.find((each) => each.toLowerCase() === receiver?.toLowerCase());
      if (root) yield conventional(root, undefined, method.decl.name, method);
    }
  },
};
