// The GraphQL servers and clients that are read, by language.
import { FRAMEWORKS } from '../http/frameworks.ts';
import { apollo, graphqlRequest, relay, swr, urql } from './clients/javascript.ts';
import { apolloKotlin, goClients, pythonGql, springClient, strawberryShake } from './clients/others.ts';
import { postsOf } from './clients/post.ts';
import type { GraphqlLibrary } from './model/library.ts';
import { ariadne } from './servers/ariadne.ts';
import { asyncGraphql } from './servers/async-graphql.ts';
import { decorated } from './servers/decorated.ts';
import { gqlgen } from './servers/gqlgen.ts';
import { graphene, strawberry } from './servers/graphene.ts';
import { graphqlJs, pothos } from './servers/graphql-js.ts';
import { hotChocolate } from './servers/hot-chocolate.ts';
import { resolverMaps } from './servers/maps.ts';
import { dgs, spring } from './servers/spring.ts';

const posts = (language: string): GraphqlLibrary => postsOf(FRAMEWORKS.get(language) ?? []);
const JVM = [spring, dgs, springClient, apolloKotlin, posts('java')];

export const LIBRARIES = new Map<string, readonly GraphqlLibrary[]>([
  [
    'typescript',
    [resolverMaps, graphqlJs, pothos, decorated, apollo, urql, relay, swr, graphqlRequest, posts('typescript')],
  ],
  ['python', [graphene, strawberry, ariadne, pythonGql, posts('python')]],
  ['go', [gqlgen, goClients, posts('go')]],
  ['java', JVM],
  ['kotlin', JVM],
  ['csharp', [hotChocolate, strawberryShake, posts('csharp')]],
  ['rust', [asyncGraphql, posts('rust')]],
]);
