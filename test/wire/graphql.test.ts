import { describe, expect, test } from 'vitest';
import { check, checkReach } from './support.ts';

const manifest = (...names) => JSON.stringify({ dependencies: Object.fromEntries(names.map((name) => [name, '1'])) });

describe('resolvers', () => {
  test('maps, whether spread, merged or in modules', () =>
    check({
      'package.json': manifest('@apollo/server'),
      'books.js': `function books() {} // @serves QUERY books
        module.exports = { books };`,
      'more.ts': `export const more = {
          shelf: () => 1, // @serves QUERY shelf
        };
        export const typed: MutationResolvers = {
          lend() {}, // @serves MUTATION lend
        };`,
      'main.js': `import { shield, rule } from 'graphql-shield';
        import { merge } from 'lodash';
        import { more } from './more';
        const Query = require('./books');
        const owner = rule()(() => true);
        export const rules = shield({ Query: { secret: owner } });
        export const all = [{ Query }, {
          Query: merge({}, more, { ...more,
            me: async () => 1, // @serves QUERY me
          }),
          Subscription: { 
            added: { subscribe: () => 1 }, // @serves SUBSCRIPTION added
          },
          Book: { title: () => '' },
        }];
        const schema = \`type Mutation { root(a: Int): Int }\`;
        export const options = { rootValue: {
          root: () => 1, // @serves MUTATION root
        } };`,
      'cache.js': `export const policies = { Query: { fields: { cart: { read() {} } } } };`,
    }));

  test('graphql-js, Pothos, Nest and TypeGraphQL', () =>
    check({
      'plain.ts': `import { GraphQLObjectType, GraphQLSchema } from 'graphql';
        const query = new GraphQLObjectType({ name: 'Root', fields: () => ({
          hero: { type: 1, resolve: () => find() }, // @serves QUERY hero
        }) });
        const user = new GraphQLObjectType({ name: 'User', fields: { name: { resolve: () => find() } } });
        export const schema = new GraphQLSchema({ query });`,
      'pothos.ts': `import SchemaBuilder from '@pothos/core';
        const builder = new SchemaBuilder({});
        builder.queryType({ fields: (t) => ({
          hello: t.string({ resolve: () => greet() }), // @serves QUERY hello
        }) });
        builder.mutationField('wave', (t) => // @serves MUTATION wave
          t.field({ resolve: () => wave() }));`,
      'nest.ts': `import { Mutation, Query, ResolveField } from '@nestjs/graphql';
        import * as T from 'type-graphql';
        export class Authors {
          @Query(() => String, { name: 'author' }) one() {} // @serves QUERY author
          @Query('authors') all() {} // @serves QUERY authors
          @Mutation(() => String, { nullable: true }) upvote() {} // @serves MUTATION upvote
          @T.Query(() => String) recipes() {} // @serves QUERY recipes
          @ResolveField() posts() {}
        }`,
    }));

  test('Graphene, Strawberry and Ariadne', () =>
    check({
      'a.py': `import graphene
class Add(graphene.Mutation):
    ok = graphene.Boolean()
    def mutate(root, info): pass # @serves MUTATION addUser
class Users(graphene.ObjectType):
    all_users = graphene.List(str)
    me = graphene.Field(str, name="viewer") # @serves QUERY viewer
    def resolve_all_users(root, info): pass # @serves QUERY allUsers
class Root(Users, graphene.ObjectType): pass
class Changes(graphene.ObjectType):
    add_user = Add.Field()
schema = graphene.Schema(query=Root, mutation=Changes)`,
      'b.py': `import strawberry
from strawberry.schema.config import StrawberryConfig
def get_books(): pass # @serves QUERY books
@strawberry.type
class Query:
    books: list = strawberry.field(resolver=get_books)
    @strawberry.field
    def top_book(self): pass # @serves QUERY top_book
    def helper(self): pass
schema = strawberry.Schema(Query, config=StrawberryConfig(auto_camel_case=False))`,
      'c.py': `from ariadne import QueryType, ObjectType
query = QueryType()
user = ObjectType("User")
@query.field("hello") # @serves QUERY hello
def hello(*_): pass
@user.field("name")
def name(*_): pass`,
    }));

  test('DGS, gqlgen, Hot Chocolate and async-graphql', () =>
    check({
      'Shows.java': `import com.netflix.graphql.dgs.*;
        class Shows {
          @DgsQuery String shows() {} // @serves QUERY shows
          @DgsData(parentType = "Mutation", field = "rate") String a() {} // @serves MUTATION rate
          @DgsData(parentType = "Show", field = "reviews") String b() {}
        }`,
      'go.mod': 'module shop\nrequire github.com/99designs/gqlgen v0.17.0\n',
      'schema.graphqls': 'type Query { todo_by_id(id: ID): String }',
      'resolvers.go': `package graph
import "context"
type queryResolver struct{}
type mutationResolver struct{}
func (r *queryResolver) TodoByID(ctx context.Context, id string) {} // @serves QUERY todo_by_id
func (r *mutationResolver) CreateTodo(ctx context.Context) {} // @serves MUTATION createTodo
func (r *queryResolver) load(ctx context.Context) {}`,
      'Api.csproj': '<Project><ItemGroup><PackageReference Include="HotChocolate.AspNetCore" /></ItemGroup></Project>',
      'Api.cs': `using HotChocolate;
        class Setup { void Add(object s) { s.AddGraphQLServer().AddQueryType<Root>(); } }
        public class Root {
          public string GetBookByIdAsync() => ""; // @serves QUERY bookById
          [GraphQLName("top")] public string Best() => ""; // @serves QUERY top
          [GraphQLIgnore] public string Hidden() => "";
        }
        [SubscriptionType]
        public class Events {
          [Subscribe(With = nameof(Listen))] public string OnAdded() => ""; // @serves SUBSCRIPTION onAdded
          public string Listen() => "";
        }
        [ExtendObjectType(OperationTypeNames.Mutation)]
        public partial class Books {
          public string AddBook() => ""; // @serves MUTATION addBook
        }`,
      'Cargo.toml': '[package]\nname = "a"\n[dependencies]\nasync-graphql = "7"\n',
      'src/main.rs': `use async_graphql::*;
        struct Planets;
        #[derive(MergedObject, Default)]
        struct Root(Planets);
        #[Object]
        impl Planets {
          async fn get_planets(&self) {} // @serves QUERY getPlanets
          #[graphql(entity)]
          async fn find(&self) {}
        }
        impl Planets { fn helper(&self) {} }
        type App = Schema<Root, EmptyMutation, EmptySubscription>;`,
    }));
});

describe('operations', () => {
  test('tags, strings, files and generated code', () =>
    check({
      'package.json': manifest('@apollo/client', 'urql', 'react-relay', 'graphql-request'),
      'vets.graphql': 'query AllVets { vets { ...Vet } ...Session }\nmutation AddVet { addVet { id } }',
      'session.graphql': 'fragment Session on Query { me }',
      'samples.ts': "export const samples = ['{ a { b } }', 'query { match { all } }'];",
      'pets.gql': '{ pets { id } }',
      'generated/api.ts': `import { gql, useMutation } from '@apollo/client';
        export const AddVetDocument = gql\`mutation AddVet { addVet { id } }\`;
        export function useAddVetMutation() { return useMutation(AddVetDocument); }`,
      'a.ts': `import { gql, useQuery, useApolloClient } from '@apollo/client';
        import * as urql from 'urql';
        import { graphql, useLazyLoadQuery } from 'react-relay';
        import { request } from 'graphql-request';
        import { useAddVetMutation } from './generated/api';
        import { useAllVetsQuery, AllVetsDocument } from './absent';
        import PETS from './pets.gql';
        const LONG = gql\`query Long { shown: long { ${'field '.repeat(100)} } cart @client __typename }\`;
        const CACHED = gql\`query Cached { cached }\`;
        const LOOSE = gql\`query Loose { loose }\`; // @requests QUERY loose
        export function page(name, unknown) {
          useQuery(LONG); // @requests QUERY long
          useApolloClient().readQuery({ query: CACHED });
          useQuery(PETS); // @requests QUERY pets
          useQuery(unknown); // @requests ?
          useQuery(AllVetsDocument); // @requests QUERY vets, QUERY me
          useAllVetsQuery(); // @requests QUERY vets, QUERY me
          unknown.subscribeToMore({ document: gql\`subscription { seen }\` }); // @requests SUBSCRIPTION seen
          useAddVetMutation(); // @requests MUTATION addVet
          urql.useQuery({ query: \`{ todos(name: \${name}) { id } \${name} }\` }); // @requests QUERY todos, ?
          useLazyLoadQuery(graphql\`query PageQuery { viewer { id } }\`, {}); // @requests QUERY viewer
          request('https://api.github.com/graphql', 'query { viewer { id } }'); // @requests QUERY api.github.comviewer
        }`,
    }));

  test('a plain POST belongs to the caller that states its query', () =>
    check({
      'a.js': `const send = (query) => fetch('/graphql', { method: 'POST', body: JSON.stringify({ query }) }); // @requests POST /graphql
        export const books = () => send('{ books { id } }'); // @requests QUERY books
        export const find = (query) => fetch('/search', { method: 'POST', body: JSON.stringify({ query }) }); // @requests POST /search`,
      'a.py': `import requests
def f():
    requests.post("http://shop/graphql", json={"query": "mutation { pay }"}) # @requests POST /graphql, MUTATION pay`,
      'post.go': `package main
import ("net/http"; "strings")
func repository() {
  body := \`{"query": "query { repository(name: \\"a\\") { id } }"}\` // @requests QUERY api.github.comrepository
  http.Post("https://api.github.com/graphql", "", strings.NewReader(body)) // @requests POST api.github.com/graphql
}`,
      'res/graphql-documents/flight.graphql': 'query { flight { id } }',
      'Launches.graphql': 'query Launches { launches { id } }',
      'A.kt': `import org.springframework.graphql.client.HttpGraphQlClient
        import com.shop.LaunchesQuery
        class A(val client: HttpGraphQlClient, val apollo: com.apollographql.apollo3.ApolloClient) {
          fun a() = client.documentName("flight").retrieve("flight") // @requests QUERY flight
          fun b() = client.document("""query { gates }""") // @requests QUERY gates
          fun c() = apollo.query(LaunchesQuery()) // @requests QUERY launches
        }`,
    }));

  test('the address picks the service, and a name that two services have picks none', async () => {
    const server = (name, more = '') => ({
      'package.json': manifest('@apollo/server'),
      'a.js': `export const resolvers = { Query: {
        user() {}, // @handler ${name}
        ${more}
      } };`,
    });
    const app = (uri, marker, fields = 'user') => ({
      'client.js': `import { ApolloClient, HttpLink } from '@apollo/client';
        export const client = new ApolloClient({ link: new HttpLink({ uri: ${uri} }) });`,
      'page.js': `import { gql, useQuery } from '@apollo/client';
        export const usePage = () => useQuery(gql\`query { ${fields} }\`); // ${marker}`,
    });
    const { planes } = await checkReach({
      shop: server('shop', 'cart() {}, // @handler cart'),
      crm: server('crm'),
      named: app("'http://crm:4000/graphql'", '@reaches crm'),
      absent: app("'http://billing/graphql'", '', 'cart'),
      github: app("'https://me:secret@api.github.com/graphql?key=secret'", '', 'cart'),
      tie: app('window.API', ''),
      most: app("'/graphql'", '@reaches shop, cart', 'user cart'),
    });
    expect(JSON.stringify(planes)).not.toContain('secret');
  });
});

test('Apollo Angular, Strawberry Shake, genqlient and machinebox', () =>
  check({
    'all.graphql': 'query Feed { feed }\nsubscription Prices { prices }\nquery getUser { user }',
    'generated.ts': `import * as Apollo from 'apollo-angular';
      export class FeedGQL extends Apollo.Query {}`,
    'page.ts': `import { Apollo, gql } from 'apollo-angular'; import { FeedGQL } from './generated';
      export class Page { constructor(private apollo: Apollo, private posts: FeedGQL) {}
        load() { this.posts.watch().valueChanges.subscribe(show); // @requests QUERY feed
          this.apollo.watchQuery({ query: gql\`{ me }\` }); } } // @requests QUERY me`,
    'Page.cs': `using StrawberryShake;
      class Page { void Load(IShopClient client) { client.Feed.ExecuteAsync(); // @requests QUERY feed
        client.Prices.Watch().Subscribe(Show); } } // @requests SUBSCRIPTION prices`,
    'go.mod': 'module g\n',
    'generated.go': '// Code generated by genqlient, DO NOT EDIT.\npackage main\nfunc getUser(ctx, client any) {}',
    'main.go': `package main
import "github.com/machinebox/graphql"
func main() {
  getUser(nil, nil) // @requests QUERY user
  request := graphql.NewRequest(\`query ($key: String!) { items(id: $key) { name } }\`) // @requests QUERY items
  graphql.NewClient("http://shop/graphql").Run(nil, request, nil)
}`,
  }));
