import { type Command, Option } from 'commander';
import { updateCatalog } from '../../builder/publish/store.ts';
import { oneLine } from '../../src/answer/rows.ts';
import { compareText } from '../../src/common/collections.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { planeNameFault } from '../../src/format/layout.ts';
import type { Attachment, Catalog } from '../../src/format/store.ts';
import { askPeers, peersOf } from '../../src/query/across/peers.ts';
import { serviceUrl, serviceUrlFault } from '../../src/query/across/remotes.ts';
import { catalogOf } from '../../src/query/scope/planes.ts';
import type { Scope } from '../../src/query/scope/verb.ts';
import { type StoreOptions, storeLocation, withStoreOptions } from '../common/options.ts';
import { openPlane } from '../common/source.ts';

type Options = StoreOptions & { both?: boolean; url?: string; as?: string; probe?: boolean; json?: boolean };

const usage = (message: string): EdgeplaneError => new EdgeplaneError('usage', message);
const say = (line: string): void => void process.stdout.write(`${oneLine(line)}\n`);
const whereOf = ({ remote }: Attachment): string => (remote ? `${remote.plane} at ${remote.url}` : 'this store');

/** Puts `attachment` in the place of the one called `name`. */
const replace = (options: Options, plane: string, name: string, attachment?: Attachment): Promise<Catalog> =>
  updateCatalog(storeLocation(options), plane, (catalog) => {
    const attachments = [...catalog.attachments.filter((each) => each.name !== name), attachment ?? []].flat();
    return { ...catalog, attachments: attachments.sort((a, b) => compareText(a.name, b.name)) };
  });

function farAttachment(name: string, url: string, plane: string, planes: readonly string[]): Attachment {
  for (const each of [name, plane]) {
    const fault = planeNameFault(each);
    if (fault) throw usage(`${JSON.stringify(each)} cannot name a plane: ${fault}.`);
  }
  const fault = serviceUrlFault(url);
  if (fault) throw usage(`--url cannot be a service's address: ${fault}.`);
  if (planes.includes(name)) {
    throw usage(`This store has a plane ${name} already. Give the far one another name here, and its own with --as.`);
  }
  return { name, remote: { url: serviceUrl(url), plane } };
}

async function attach(name: string, options: Options): Promise<void> {
  const { url, as, both } = options;
  if (as !== undefined && url === undefined) throw usage('--as names a plane of another service, so it needs --url.');
  const { store, catalog } = await openPlane(options);
  const attachment =
    url === undefined
      ? { name: (await catalogOf(store, name)).plane }
      : farAttachment(name, url, as ?? name, await store.planes());
  if (attachment.name === catalog.plane) throw usage(`The plane ${catalog.plane} cannot be attached to itself.`);
  await replace(options, catalog.plane, attachment.name, attachment);
  say(`${catalog.plane} reads ${attachment.name}  (${whereOf(attachment)})`);
  if (attachment.remote) say(`It is called only where EDGEPLANE_REMOTES holds ${attachment.remote.url}=TOKEN.`);
  if (!both) return;
  await replace(options, attachment.name, catalog.plane, { name: catalog.plane });
  say(`${attachment.name} reads ${catalog.plane}  (this store)`);
}

async function detach(name: string, options: Options): Promise<void> {
  const { store, catalog } = await openPlane(options);
  const names = catalog.attachments.map((each) => each.name);
  const attachment = catalog.attachments.find((each) => each.name === name);
  if (!attachment) {
    const rest = names.length ? `Its attachments: ${names.join(', ')}.` : 'It has none.';
    throw new EdgeplaneError(
      'not-found',
      `The plane ${catalog.plane} has no attachment ${JSON.stringify(name)}. ${rest}`,
    );
  }
  await replace(options, catalog.plane, name);
  say(`${catalog.plane} no longer reads ${name}`);
  const other = options.both && !attachment.remote ? await store.catalog(name) : undefined;
  if (!other?.attachments.some((each) => each.name === catalog.plane)) return;
  await replace(options, name, catalog.plane);
  say(`${name} no longer reads ${catalog.plane}`);
}

type Probed = { commit: string | null; reason: string | null };

async function probe(asked: Scope & { catalog: Catalog }): Promise<Map<string, Probed>> {
  const group = await peersOf(asked, 'attached');
  const replies = await askPeers(group, {});
  return new Map<string, Probed>([
    ...replies.map(({ peer, reply }) => [peer.name, { commit: reply.commit, reason: null }] as const),
    ...group.unread.map(({ plane, reason }) => [plane, { commit: null, reason }] as const),
  ]);
}

async function list(options: Options): Promise<void> {
  const asked = await openPlane(options);
  const { plane, attachments } = asked.catalog;
  const probed = options.probe ? await probe(asked) : undefined;
  const rows = attachments.map((attachment) => ({ ...attachment, ...probed?.get(attachment.name) }));
  process.exitCode = rows.some(({ reason }) => reason) ? 1 : 0;
  if (options.json) return say(JSON.stringify({ plane, attachments: rows }));
  if (rows.length === 0) say(`${plane} has no attachments. Add one with \`edgeplane attach NAME\`.`);
  for (const row of rows) {
    const state = row.reason ? `unreadable: ${row.reason}` : row.commit && `ok, commit ${row.commit.slice(0, 12)}`;
    say([row.name, whereOf(row), state].filter(Boolean).join('  '));
  }
}

export function register(program: Command): void {
  withStoreOptions(program.command('attach'))
    .description("Let this plane's wire, deployed and impact --across read another plane")
    .argument('<name>', 'a plane of this store; with --url, what to call the far one here')
    .addOption(new Option('--both', 'also attach this plane to that one').conflicts('url'))
    .option('--url <url>', 'the Edgeplane service that holds it')
    .option('--as <far>', 'its name at that service (default: the same name)')
    .action(attach);
  withStoreOptions(program.command('attachments'))
    .description('List the planes that this one reads')
    .option('--probe', 'read each one; exit 1 if any cannot be read')
    .option('--json', 'answer in JSON')
    .action(list);
  withStoreOptions(program.command('detach'))
    .description('Remove an attachment')
    .argument('<name>')
    .option('--both', "also remove this plane from that one's attachments")
    .action(detach);
}
