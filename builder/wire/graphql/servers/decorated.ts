// NestJS and TypeGraphQL, whose resolvers are methods with `@Query`, `@Mutation` or `@Subscription`.
import { isAbsent, literals, only } from '../../../flow/values.ts';
import { type GraphqlLibrary, resolver, rootNamed } from '../model/library.ts';

const PACKAGES = ['@nestjs/graphql', 'type-graphql'];

export const decorated: GraphqlLibrary = {
  packages: PACKAGES,
  *resolvers(reader) {
    for (const method of reader.annotated()) {
      for (const { name, call } of reader.annotations(method, PACKAGES)) {
        const root = rootNamed(name);
        if (!root) continue;
        const stated = [...only('text', call.arg(0)), ...call.option(only('object', call.arg(-1)), 'name')];
        yield resolver(root, isAbsent(stated) ? method.decl.name : literals(stated)[0], method);
      }
    }
  },
};
