// The GraphQL clients of TypeScript and JavaScript.
import { Invocation } from '../../../flow/invocation.ts';
import { only } from '../../../flow/values.ts';
import type { Functions } from '../../libraries/functions.ts';
import type { GraphqlLibrary } from '../model/library.ts';
import { documentIn } from './arguments.ts';
import { client } from './client.ts';

/** A tag gives the document that it is written before. */
export const TAGS: Functions = [
  [/^graphql-tag$|\.(gql|graphql)$|^graphql\.(parse|print)$|relay[/.]macro$/, (call) => call.arg(0)],
];

export const apollo = client({
  packages: [
    '@apollo/client',
    '@apollo/react-hooks',
    '@vue/apollo-composable',
    'apollo-angular',
    'apollo-boost',
    'apollo-client',
    'apollo-link-http',
    'react-apollo',
  ],
  functions: TAGS,
  // A generated hook gives this function too, so it is known by its name.
  *scan(reader) {
    const { flow, base } = reader;
    for (const at of flow.program.calls((name) => name === 'subscribeToMore')) {
      flow.begin(base);
      const [options] = new Invocation(flow, base.root, at.unit, at.id).positional;
      if (options) yield { document: documentIn(reader, options), at };
    }
  },
  senders:
    'useQuery useLazyQuery useSuspenseQuery useBackgroundQuery useLoadableQuery useMutation useSubscription query watchQuery mutate',
  caches: 'readQuery writeQuery updateQuery',
  makers: 'ApolloClient HttpLink createHttpLink BatchHttpLink apollo-boost apollo-client create',
});

export const urql = client({
  packages: ['urql', '@urql', 'next-urql'],
  senders:
    'useQuery useMutation useSubscription query mutation subscription queryStore mutationStore subscriptionStore',
  caches: 'readQuery updateQuery',
  makers: 'Client createClient',
});

/** SWR passes its key to a fetcher of the user's, so a key that is an operation is sent. */
export const swr: GraphqlLibrary = {
  packages: ['swr'],
  *scan(reader) {
    const { flow, base } = reader;
    for (const at of flow.program.calls((name = '') => /^useSWR(Immutable|Mutation)?$/.test(name))) {
      flow.begin(base);
      const [key] = new Invocation(flow, base.root, at.unit, at.id).positional;
      const first = key && (only('list', flow.value(key))[0]?.items[0] ?? key);
      if (first) yield { document: documentIn(reader, first), at, uncertain: true };
    }
  },
};

export const relay = client({
  packages: ['react-relay', 'relay-runtime'],
  senders:
    'useLazyLoadQuery usePreloadedQuery useMutation useSubscription fetchQuery loadQuery commitMutation requestSubscription',
  makers: '',
  read({ name, call }, reader) {
    const second = name.startsWith('use') ? undefined : call.positional[1];
    return second && { document: documentIn(reader, second) };
  },
});

export const graphqlRequest = client({
  packages: ['graphql-request'],
  senders: 'request rawRequest graphql-request',
  makers: 'GraphQLClient',
  read({ before, call }, reader) {
    const [first, second] = call.positional;
    if (before.length || !first) return undefined;
    return {
      document: documentIn(reader, second ?? first),
      url: second ? call.arg(0) : call.option(call.arg(0), 'url'),
    };
  },
});
