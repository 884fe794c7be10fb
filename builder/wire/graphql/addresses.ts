// A hook names no client, so its operation is taken to go where the clients of its project go.
import { groupBy } from '../../../src/common/collections.ts';
import type { Endpoint } from '../../../src/format/endpoint.ts';
import { type Text, texts, type Val } from '../../flow/values.ts';
import type { Unit } from '../../link/api.ts';
import { addressOf, destinationsOf } from '../http/model/urls.ts';
import type { Reader } from '../reading/reader.ts';
import { urlsOf } from './clients/arguments.ts';
import type { GraphqlLibrary } from './model/library.ts';
import { stringsOf } from './model/written.ts';

const PROJECT =
  /(^|\/)(package\.json|pyproject\.toml|requirements\.txt|go\.mod|pom\.xml|settings\.gradle(\.kts)?|Cargo\.toml|[^/]+\.csproj)$/;
const GRAPHQL_URL = /^https?:\/\/\S*graphql\S*$/i;

/** A URL as an endpoint stores it. Nothing is stored of one that is wholly unknown. */
export function destinationOf(url: Text): Pick<Endpoint, 'address' | 'host'> {
  const address = addressOf(url);
  return address === undefined ? {} : { address, host: destinationsOf([url.text])[0]?.host };
}

export class Addresses {
  private readonly projects: string[];
  private readonly clients: Map<string, { unit: Unit; url: Val; library: GraphqlLibrary }[]>;
  private readonly mentioned: Map<string, { unit: Unit; url: Text }[]>;

  constructor(reader: Reader, libraries: readonly GraphqlLibrary[]) {
    this.projects = reader.foldersWith(PROJECT);
    const clients = libraries.flatMap((library) =>
      (library.makers ?? [])
        .flatMap((name) => reader.usesOutsideTests(name, library.packages))
        .map(({ owner, steps }) => ({ unit: owner.unit, url: urlsOf(steps), library })),
    );
    const mentioned = reader.units.flatMap((unit) =>
      stringsOf(unit)
        .filter((text) => GRAPHQL_URL.test(text) && !reader.flow.program.isTest(unit.module))
        .map((text) => ({ unit, url: { kind: 'text', text, holes: [] } as const })),
    );
    this.clients = groupBy(
      clients.filter(({ url }) => url.length),
      ({ unit }) => this.projectOf(unit),
    );
    this.mentioned = groupBy(mentioned, ({ unit }) => this.projectOf(unit));
  }

  private projectOf({ path }: Unit): string {
    return this.projects.find((folder) => path.startsWith(folder)) ?? '';
  }

  /** The URLs of the file's own clients, or else of its project's. */
  ofClients(file: Unit, library?: GraphqlLibrary): Text[] {
    const all = (this.clients.get(this.projectOf(file)) ?? []).filter((each) => !library || each.library === library);
    const here = all.filter(({ unit }) => unit === file);
    return texts((here.length ? here : all).flatMap(({ url }) => url));
  }

  /** For an operation whose call was not found: the URLs of a GraphQL API near it, less those that other calls explain. */
  near(file: Unit, explained: ReadonlySet<string>): Text[] {
    const project = this.projectOf(file);
    const all = (this.mentioned.get(project) ?? []).filter(({ url }) => !explained.has(url.text));
    const here = all.filter(({ unit }) => unit === file);
    if (here.length === 0 && (all.length === 0 || this.clients.has(project))) return this.ofClients(file);
    return (here.length ? here : all).map(({ url }) => url);
  }
}
