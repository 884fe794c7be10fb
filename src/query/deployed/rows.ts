// Joins each container's image to the commit that it was built from, across planes.

import { oneLine } from '../../answer/rows.ts';
import { append, present, slices } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { repositoryOf, splitImage } from '../../format/ops/image.ts';
import type { ContainerRow, OpsProblem } from '../../format/ops/schema.ts';
import type { CurrentRow } from '../../snapshot/ops/containers.ts';
import { indexOf } from '../../store/read-index.ts';
import {
  type ImageService,
  LOOKUP_BATCH,
  MAX_NAME_LENGTH,
  type PeerCommit,
  type Question,
  type Reply,
} from '../across/lookup.ts';
import type { Peer } from '../across/peer.ts';
import { askPeers, notesOnFew, type Peers, peersNamed, type Unread, unreadNotes } from '../across/peers.ts';
import { searchFurther, type Unsearched, unsearchedIn, unsearchedNotes } from '../across/search.ts';
import { summariesOf } from '../across/summaries.ts';
import { readTag } from '../releases/tags.ts';
import type { Scope } from '../scope/verb.ts';
import { markOutdated } from './listings.ts';

export const PROVENANCES = [
  'commit',
  'release',
  'ambiguous',
  'unknown-revision',
  'floating',
  'digest',
  'version',
  'unrendered',
] as const;

export type Provenance = (typeof PROVENANCES)[number];

/** One container, and the commit that its image was built from. */
export type DeployedRow = Omit<ContainerRow, 'unrendered' | 'note' | 'tool' | 'source'> & {
  /** The plane whose manifests state the container. */
  plane: string;
  /** The service that its image is built from. */
  service: string | null;
  provenance: Provenance;
  commit: string | null;
  commitPlane: string | null;
  committedAt: string | null;
  /** Commits of the default branch that it lacks, and of its own that the branch lacks. Null where that is not known. */
  behind: number | null;
  ahead: number | null;
  /** Those of the `behind` commits that change what the service is built from. Null where that is not known. */
  unshipped: number | null;
  dirty: boolean;
  /** When the listing that gave this row entered the store. */
  listedAt: string | null;
  /** A manifest has changed the image since this row was listed. */
  outdated: boolean;
  /** On the row of a manifest that has outdated a listing: when its file last changed. */
  changedAt: string | null;
  /** The git tag of a release. */
  release: string | null;
  /** Why the image is not known, or a caveat on a known one. */
  note: string | null;
  candidates: { commit: string; plane: string }[];
};

export interface Deployments {
  /** The rows, ordered by plane, environment and workload. */
  rows: DeployedRow[];
  problems: (OpsProblem & { plane: string })[];
  /** The planes that were read. */
  planes: Map<string, Pick<Reply, 'commit' | 'history'>>;
  /** For each commit of a row, the planes that hold it, and whether it contains the commit that was asked about. */
  holders: Map<string, { planes: string[]; contains: boolean | null }>;
  /** For each row, the planes that show that they build its image. */
  builders: Map<DeployedRow, string[]>;
  unsearched: Unsearched;
}

type Fit = { plane: string; commit: PeerCommit; tag?: string };
type Builder = ImageService & { plane: string };
type Fits = Record<'byRun' | 'byImage', Map<string, Fit[]>> & {
  services: Map<string, Builder[]>;
  unsearched: Unsearched;
};

function addFits({ byRun, byImage, services }: Fits, replies: readonly { peer: Peer; reply: Reply }[]): void {
  for (const { peer, reply } of replies) {
    for (const { prefix, commits } of reply.prefixes ?? []) {
      for (const commit of commits) append(byRun, prefix, { plane: peer.name, commit });
    }
    for (const { image, tag, commit } of reply.images ?? []) append(byImage, image, { plane: peer.name, commit, tag });
    for (const service of reply.services ?? []) append(services, service.image, { ...service, plane: peer.name });
  }
}

function questionsAbout(images: readonly string[], containing?: string): Question[] {
  // Half a batch of the longest references still fits a request's body.
  return slices(images, LOOKUP_BATCH / 2).flatMap((named) => {
    const runs = [...new Set(named.flatMap((image) => readTag(splitImage(image).tag).runs))];
    const batches = runs.length ? slices(runs, LOOKUP_BATCH) : [[]];
    return batches.map((prefixes) => ({ prefixes, images: named, containing }));
  });
}

async function fitsOf(group: Peers, images: readonly string[], containing?: string): Promise<Fits> {
  const fits: Fits = { byRun: new Map(), byImage: new Map(), services: new Map(), unsearched: new Map() };
  const hopeful = new Set<Peer>();
  for (const question of questionsAbout(images, containing)) {
    const replies = await askPeers(group, question);
    addFits(fits, replies);
    for (const peer of unsearchedIn(replies).keys()) hopeful.add(peer);
  }
  const open = images.filter((image) => {
    const { runs, floating } = readTag(splitImage(image).tag);
    return (runs.length || !floating) && !fits.byImage.has(image) && !runs.some((run) => fits.byRun.has(run));
  });
  const [question] = questionsAbout(open, containing);
  if (!question) return fits;
  // Only the planes that may hold one of these images' commits share in the search.
  const replies = await askPeers({ peers: [...hopeful], unread: [], hidden: 0 }, question);
  fits.unsearched = unsearchedIn(replies);
  addFits(fits, [...replies, ...(await searchFurther(fits.unsearched, question))]);
  return fits;
}

/** A fork or a mirror holds the same commit, which is still one. The first plane's word on it stands. */
const distinct = (fits: readonly Fit[]): Fit[] =>
  fits.filter((fit, i) => fits.findIndex(({ commit }) => commit.sha === fit.commit.sha) === i);

function provenanceOf({ image, unrendered }: CurrentRow, { byRun, byImage }: Fits): [Provenance, Fit[]] {
  if (unrendered !== null) return ['unrendered', []];
  const { tag, digest } = splitImage(image);
  const { runs, looksLikeSha, floating } = readTag(tag);
  const commits = distinct(runs.flatMap((run) => byRun.get(run) ?? []));
  if (commits.length) return [commits.length > 1 ? 'ambiguous' : 'commit', commits];
  if (looksLikeSha) return ['unknown-revision', []];
  const releases = distinct(byImage.get(image) ?? []);
  if (releases.length) return [releases.length > 1 ? 'ambiguous' : 'release', releases];
  return [digest ? 'digest' : floating ? 'floating' : 'version', []];
}

/** The image as planes are asked about it. The tag of an unrendered one must be joined to no commit. */
const askedImage = ({ image, unrendered }: CurrentRow): string => (unrendered === null ? image : repositoryOf(image));

/** The images that planes are asked about, for these containers. */
export const imagesOf = (containers: readonly CurrentRow[]): string[] =>
  [...new Set(containers.map(askedImage))].filter(({ length }) => length && length <= MAX_NAME_LENGTH);

/** Where several services fit a container's image, its own name decides, and then the plane that states it. */
function builderOf(plane: string, stated: CurrentRow, fit: Fit | undefined, { services }: Fits): Builder | undefined {
  const all = services.get(askedImage(stated)) ?? [];
  const possible = fit ? all.filter((each) => each.plane === fit.plane && fit.commit.sha in each.unshipped) : all;
  const named = possible.filter(({ name }) => name === stated.workload || name === stated.container);
  const isOne = (some: Builder[]): boolean => new Set(some.map(({ name }) => name)).size === 1;
  return [possible, named, possible.filter((each) => each.plane === plane)].find(isOne)?.[0];
}

function rowOf(plane: string, stated: CurrentRow, fits: Fits): DeployedRow {
  const { environment, workload, container, image, file, line, kind, namespace, origin } = stated;
  const [provenance, found] = provenanceOf(stated, fits);
  const only = found.length === 1 ? found[0] : undefined;
  const builder = builderOf(plane, stated, only, fits);
  return {
    plane,
    environment,
    workload,
    container,
    image,
    service: builder?.name ?? null,
    provenance,
    commit: only?.commit.sha ?? null,
    commitPlane: only?.plane ?? null,
    committedAt: only?.commit.committedAt ?? null,
    behind: only?.commit.behind ?? null,
    ahead: only?.commit.ahead ?? null,
    unshipped: (only && builder?.unshipped[only.commit.sha]) ?? null,
    dirty: readTag(splitImage(image).tag).dirty,
    file,
    line,
    kind,
    namespace,
    origin,
    listedAt: stated.listed?.storedAt ?? null,
    outdated: false,
    changedAt: null,
    release: only?.tag ?? null,
    note: stated.unrendered ?? stated.note,
    candidates: only ? [] : found.map((fit) => ({ commit: fit.commit.sha, plane: fit.plane })),
  };
}

function holdersOf({ byRun, byImage }: Fits): Deployments['holders'] {
  const holders: Deployments['holders'] = new Map();
  for (const { plane, commit } of [...byRun.values(), ...byImage.values()].flat()) {
    const before = holders.get(commit.sha) ?? { planes: [], contains: null };
    const contains = before.contains || (commit.contains ?? before.contains);
    holders.set(commit.sha, { planes: [...new Set([...before.planes, plane])], contains });
  }
  return holders;
}

/** What the manifests of these planes run, each image joined to the history of any of them. */
export async function readDeployments(group: Peers, containing?: string): Promise<Deployments> {
  const stated = await askPeers(group, { containers: true });
  const images = imagesOf(stated.flatMap(({ reply }) => reply.containers.containers));
  const fits = await fitsOf(group, images, containing);
  const readable = new Set(group.peers);
  const read = stated.filter(({ peer }) => readable.has(peer));
  const changed = new Set<DeployedRow>();
  const builders: Deployments['builders'] = new Map();
  const rows = read.flatMap(({ peer, reply }) =>
    reply.containers.containers.map((each) => {
      const row = rowOf(peer.name, each, fits);
      if (each.changedSinceListing) changed.add(row);
      builders.set(row, fits.services.get(askedImage(each))?.map(({ plane }) => plane) ?? []);
      return row;
    }),
  );
  await markOutdated(group, rows, changed);
  return {
    rows,
    problems: read.flatMap(({ peer, reply }) =>
      reply.containers.problems.map((each) => ({ plane: peer.name, ...each })),
    ),
    planes: new Map(read.map(({ peer, reply: { commit, history } }) => [peer.name, { commit, history }])),
    holders: holdersOf(fits),
    builders,
    unsearched: fits.unsearched,
  };
}

function historyNotes({ planes }: Deployments): string[] {
  const notes = [...planes].flatMap(([plane, { history }]) => {
    if (!history) return [`${plane} has no history, so no image is joined to it: digest a clone, not a plain folder.`];
    const cure = 'Fetch the rest (`git fetch --unshallow --tags`, or `fetch-depth: 0`) and digest again.';
    if (history.shallow) return [`${plane} is a shallow clone, so older commits and tags are unknown here. ${cure}`];
    return history.truncated ? [`${plane} records only its newest commits, so older ones are unknown here.`] : [];
  });
  return notesOnFew(
    notes,
    String,
    ({ length }) => `The history of ${counted(length, 'more plane')} is missing or cut.`,
  );
}

/** The blind spots of an answer that shows these rows. */
export function deployedNotes(group: Peers, deployments: Deployments, rows: readonly DeployedRow[]): string[] {
  const intent = rows.filter(({ origin }) => origin !== 'cluster').length;
  const which = intent < rows.length ? 'Rows not marked as listed by a cluster' : 'These rows';
  const { length: problems } = deployments.problems;
  return present(
    intent && `${which} come from manifests, which state intent and do not prove what is running.`,
    rows.some(({ provenance }) => provenance === 'unknown-revision') &&
      'An unknown revision may be of a repository that is not attached or cannot be read, or was rebased or squashed away.',
    ...(rows.some(({ commit }) => !commit) ? unsearchedNotes(deployments.unsearched) : []),
    rows.some(({ commit, behind, ahead }) => commit && (behind === null || ahead === null)) &&
      'A distance is unknown where the recorded history stops short. Digest that commit’s branch with all its history.',
    rows.some(({ service, behind, unshipped }) => service && behind && unshipped === null) &&
      'Where a service has too many files, or the clone lacked its trees, the commits that change it are not counted.',
    rows.some(({ outdated }) => outdated) &&
      'A manifest changed an image after its listing was taken, so either may be running. Digest with --ops again to settle it.',
    problems && `${counted(problems, 'problem')} kept manifests from being read in full, so workloads may be missing.`,
    ...historyNotes(deployments),
    ...unreadNotes(group),
  ).map(oneLine);
}

/** Every plane that the token may read, and the far planes that any of them has attached. */
export async function everyPeer(scope: Scope): Promise<Peers> {
  const [planes, index] = await Promise.all([summariesOf(scope.store), indexOf(scope.store)]);
  const far = planes.flatMap(({ attachments }) => attachments).filter(({ remote }) => remote);
  return peersNamed(scope, [...planes.map(({ name }) => ({ name })), ...far], index);
}

export type Everywhere = Omit<Deployments, 'unsearched'> & { unsearched: number; unread: Unread[]; notes: string[] };

/** What all planes run. It depends on their catalogs and on the far planes' commits, and on nothing else. */
export async function deployedEverywhere(scope: Scope, containing?: string): Promise<Everywhere> {
  const group = await everyPeer(scope);
  const deployments = await readDeployments(group, containing);
  const notes = deployedNotes(group, deployments, deployments.rows);
  // The result outlives the request, so it must hold no peer.
  return { ...deployments, unsearched: deployments.unsearched.size, unread: group.unread, notes };
}
