// Spring for GraphQL and Netflix's DGS, whose resolvers are annotated methods.
import { asText, isAbsent, literals, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { type GraphqlLibrary, type Resolver, type Root, resolver, rootNamed } from '../model/library.ts';

const SPRING = ['org.springframework.graphql'];
const DGS = ['com.netflix.graphql.dgs'];

/** A constant that is generated and not committed, such as `DgsConstants.QUERY.Shows`, still spells its field. */
function named(root: Root, stated: Val, method: Sym): Resolver {
  if (isAbsent(stated)) return resolver(root, method.decl.name, method);
  return { ...resolver(root, literals(stated.map(asText))[0], method), derived: literals(stated).length === 0 };
}

export const spring: GraphqlLibrary = {
  packages: SPRING,
  *resolvers(reader) {
    for (const method of reader.annotated().filter(({ decl }) => decl.kind === 'function')) {
      for (const { name, call } of reader.annotations(method, SPRING)) {
        const shared =
          method.parent && reader.annotations(method.parent, SPRING).find((each) => each.name === 'SchemaMapping');
        const [type] = [call, shared?.call].flatMap((each) => literals(each?.arg(undefined, 'typeName') ?? []));
        const root = rootNamed(name === 'SchemaMapping' ? type : /^(\w+)Mapping$/.exec(name)?.[1]);
        if (root) yield named(root, call.arg(0, 'value', 'name', 'field'), method);
      }
    }
  },
};

export const dgs: GraphqlLibrary = {
  packages: DGS,
  *resolvers(reader) {
    for (const method of reader.annotated()) {
      for (const { name, call } of reader.annotations(method, DGS)) {
        const parent = call
          .arg(undefined, 'parentType')
          .map((item) => (item.kind === 'chain' ? item.origin : (literals([item])[0] ?? '')));
        const constant = /(?:^|\.)(QUERY|MUTATION|SUBSCRIPTION)(?:\.TYPE_NAME|_TYPE)$/.exec(parent[0] ?? '')?.[1];
        const type = constant ? constant[0] + constant.slice(1).toLowerCase() : parent[0];
        const root = rootNamed(name === 'DgsData' ? type : name.replace(/^Dgs/, ''));
        if (root) yield named(root, call.arg(undefined, 'field'), method);
      }
    }
  },
};
