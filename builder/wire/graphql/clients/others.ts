// The GraphQL clients of Python, the JVM, Go and .NET.
import { literals, UNKNOWN } from '../../../flow/values.ts';
import type { GraphqlLibrary } from '../model/library.ts';
import { documentFile } from './arguments.ts';
import { client } from './client.ts';

export const pythonGql = client({
  packages: ['gql'],
  functions: [[/^gql\.(gql|GraphQLRequest)$/, (call) => call.arg(0, 'request_string')]],
  senders: 'execute execute_async subscribe subscribe_async',
  makers: 'Client',
});

export const springClient = client({
  packages: ['org.springframework.graphql'],
  senders: 'document documentName',
  makers: 'url create builder',
  read({ name, call }, reader) {
    if (name !== 'documentName') return undefined;
    const [file] = literals(call.arg(0));
    return { document: (file && documentFile(reader, file, call.unit.path)) || UNKNOWN };
  },
});

/** Its operations are classes that are generated from `.graphql` files, and `named.ts` finds their uses. */
export const apolloKotlin: GraphqlLibrary = {
  packages: ['com.apollographql'],
  makers: ['serverUrl'],
};

/** Its operations are generated in the same way, as properties of a client. */
export const strawberryShake: GraphqlLibrary = { packages: ['StrawberryShake'] };

export const goClients = client({
  packages: ['github.com/machinebox/graphql', 'github.com/Khan/genqlient'],
  senders: 'NewRequest',
  makers: 'NewClient',
});
