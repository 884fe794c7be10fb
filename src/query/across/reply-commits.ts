import { groupBy } from '../../common/collections.ts';
import { splitImage } from '../../format/ops/image.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { Catalog } from '../../format/store.ts';
import { type History, historyOf } from '../../snapshot/git/history.ts';
import { changesOf } from '../../snapshot/git/trees.ts';
import { ancestorsOf, descendantsOf } from '../history/ancestry.ts';
import { containing, distanceOf, type Lineage, type Located, lineageOf } from '../history/lineage.ts';
import { PlaneHistories } from '../history/plane-histories.ts';
import { isUnresolved } from '../history/revisions.ts';
import { Builders, namesOf } from '../releases/builders.ts';
import { GitTags } from '../releases/git-tags.ts';
import { readTag } from '../releases/tags.ts';
import { countUnshipped } from '../releases/unshipped.ts';
import type { Asked } from '../scope/verb.ts';
import type { ImageService, PeerCommit, Question, Reply } from './lookup.ts';

type Release = Located & { image: string; tag: string };

/** The releases among these images. A tag joins only an image that this repository shows it builds. */
async function releasesOf(
  published: PlaneHistories,
  builders: Builders,
  tags: Catalog['tags'],
  images: readonly string[],
  search: number,
): Promise<Release[]> {
  if (images.length === 0 || tags.length === 0) return [];
  const fixed = images.filter((image) => !readTag(splitImage(image).tag).floating);
  const own = fixed.filter((image) => builders.builds(image));
  const gitTags = new GitTags(own.length ? tags : []);
  const pairs = own.flatMap((image) =>
    gitTags.ofImage(image, builders.servicesOf(image).flatMap(namesOf)).map((tag) => ({ image, tag })),
  );
  const shas = pairs.map(({ tag }) => tag.commit);
  const commits = await published.find(shas, search);
  return pairs.flatMap(({ image, tag }, i) =>
    (commits[i] ?? []).map((located) => ({ image, tag: tag.name, ...located })),
  );
}

async function commitsNamed(published: PlaneHistories, revision: string, search: number): Promise<Located[]> {
  const found = await published.resolve(revision, undefined, search);
  if (!isUnresolved(found)) return [found];
  const shas = found.candidates?.map(({ sha }) => sha) ?? [];
  return (await published.find(shas, search)).flat();
}

/** A commit that an image may be of. */
type Source = { sha: string; lineage: Lineage; behind: number | null };

/** The services that these images are built from, each with what it lacks at the commits that its image may be of. */
async function imageServices(
  builders: Builders,
  images: readonly string[],
  trunk?: History,
  sourcesOf: (image: string) => Source[] = () => [],
): Promise<ImageService[]> {
  const built = images.flatMap((image) => {
    const [shown, sources] = [builders.servicesOf(image), sourcesOf(image)];
    const isOurs = sources.length > 0 || builders.builds(image);
    const services = shown.length || !isOurs ? shown : builders.likelyServicesOf(image);
    return services.map((service) => ({ image, service, sources }));
  });
  const running = built.flatMap(({ service, sources }) => sources.map((source) => ({ ...source, service })));
  const counts = (trunk ? await countUnshipped(trunk, running) : []).values();
  return built.map(({ image, service: { name }, sources }) => {
    const unshipped = Object.fromEntries(sources.map(({ sha }) => [sha, counts.next().value ?? null]));
    return { image, name, unshipped };
  });
}

/** The parts of a reply that come from the snapshot's history. */
export async function commitParts(
  { store, catalog, snapshot }: Asked,
  { prefixes, images, revisions, containing: sought, search = 0 }: Question,
): Promise<Pick<Reply, 'history' | 'prefixes' | 'images' | 'services' | 'revisions' | 'unsearched'>> {
  const history = historyOf(snapshot);
  const reading = images?.length ? Builders.of(snapshot) : undefined;
  if (!history) {
    const services = reading && (await imageServices(await reading, images ?? []));
    return { history: null, prefixes: prefixes && [], images: images && [], services, revisions: revisions && [] };
  }
  const published = new PlaneHistories(store, catalog, history);
  // The searches run in turn, so that each can use the snapshots that earlier ones opened.
  const searching = published
    .trunk()
    .then(async (trunk) => [trunk, await published.find(prefixes ?? [], search)] as const);
  const [[trunk, byPrefix], builders] = await Promise.all([searching, reading]);
  const releases = builders ? await releasesOf(published, builders, catalog.tags, images ?? [], search) : [];
  const named = await Promise.all((revisions ?? []).map((revision) => commitsNamed(published, revision, search)));
  const unsearched = published.unsearched || undefined;
  const all = [...byPrefix.flat(), ...releases, ...named.flat()];
  const contains =
    sought && all.length ? await containing(history, sought, (await published.find([sought], 0))[0]?.[0]) : undefined;
  const told = new Map<string, PeerCommit>();
  const sources = new Map<string, Source>();
  for (const located of all) {
    const { sha, committedAt, subject } = located.commit;
    if (told.has(sha)) continue;
    const lineage = await lineageOf(located, history);
    const onTrunk = trunk === history ? lineage : await lineageOf(located, trunk);
    const distance = await distanceOf(trunk, located, onTrunk);
    sources.set(sha, { sha, lineage: onTrunk, behind: distance.behind });
    told.set(sha, { sha, committedAt, subject, ...distance, contains: contains?.(lineage) });
  }
  const tell = ({ commit }: Located): PeerCommit => told.get(commit.sha) as PeerCommit;
  const known = ({ commits }: { commits: PeerCommit[] }): boolean => commits.length > 0;
  const ofRun = new Map(prefixes?.map((prefix, i) => [prefix, byPrefix[i] ?? []]));
  const ofImage = groupBy(releases, ({ image }) => image);
  const sourcesOf = (image: string): Source[] =>
    [...readTag(splitImage(image).tag).runs.flatMap((run) => ofRun.get(run) ?? []), ...(ofImage.get(image) ?? [])].map(
      ({ commit }) => sources.get(commit.sha) as Source,
    );
  const { shallow, truncated } = history.meta;
  return {
    history: { defaultBranch: trunk.meta.defaultBranch, shallow, truncated },
    prefixes: prefixes?.map((prefix, i) => ({ prefix, commits: (byPrefix[i] ?? []).map(tell) })).filter(known),
    images: images && releases.map((release) => ({ image: release.image, tag: release.tag, commit: tell(release) })),
    services: builders && (await imageServices(builders, images ?? [], trunk, sourcesOf)),
    revisions: revisions?.map((revision, i) => ({ revision, commits: (named[i] ?? []).map(tell) })).filter(known),
    unsearched,
  };
}

/** When the last change of each file reached the snapshot's branch, which for a merged change is the time of the merge. */
export async function lastChanges(snapshot: Snapshot, paths: readonly string[]): Promise<Reply['changed']> {
  const history = historyOf(snapshot);
  if (!history) return [];
  const { graph, meta } = history;
  const [changes, reached] = await Promise.all([changesOf(history, paths), ancestorsOf(history, meta.head)]);
  const changed: NonNullable<Reply['changed']> = [];
  for (const [i, path] of paths.entries()) {
    const [commit] = changes[i]?.find(([id]) => reached[id]) ?? [];
    if (commit === undefined) continue;
    const having = await descendantsOf(history, commit);
    let arrival = meta.head;
    for (let id: number | undefined = arrival; id !== undefined && having[id]; id = graph.parents(id)[0]) arrival = id;
    changed.push({ path, at: new Date(graph.time(arrival) * 1000).toISOString().replace('.000', '') });
  }
  return changed;
}
