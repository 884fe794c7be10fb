import { lastName, literals } from '../../../flow/values.ts';
import { handlerOf } from '../../reading/handlers.ts';
import { type GraphqlLibrary, resolver, rootNamed } from '../model/library.ts';

const PACKAGES = ['ariadne'];

/** `@query.field("books")` and `query.set_field("books", fn)`, on a `QueryType()` or an `ObjectType("Query")`. */
export const ariadne: GraphqlLibrary = {
  packages: PACKAGES,
  *resolvers(reader) {
    for (const use of ['field', 'set_field', 'source', 'set_source'].flatMap((name) => reader.uses(name, PACKAGES))) {
      const { origin, steps, call } = use;
      const root = rootNamed(
        literals(steps[0]?.call?.arg(0, 'name') ?? [])[0] ?? lastName(origin).replace(/Type$/, ''),
      );
      const given = call.written(1, 'resolver');
      const handler = given ? handlerOf(reader.flow, given) : reader.decoratedBy(call);
      if (root) yield resolver(root, literals(call.arg(0, 'name'))[0], handler ?? use.owner, use);
    }
  },
};
