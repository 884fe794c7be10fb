// Peers that answer from the store's index where they can, so that a question to a thousand planes reads a few.
//
// A part of a question is answered in one of three ways. `routes` and `containers`, and `images` that were deployed when the
// index was built, come from the index's parts. A part that the postings rule out for a plane is empty. Anything else, and
// anything that the index fails to give, is asked of the plane itself.
import { remembered } from '../../common/collections.ts';
import { coordinateKey, EVERY_PLANE, imageId, nameKey, type Sieve } from '../../format/index/keys.ts';
import { decodePiece } from '../../format/index/pieces.ts';
import type { IndexedPlane, PartName, StoreIndex } from '../../format/store.ts';
import type { Scope } from '../scope/verb.ts';
import type { Question, Reply, ReplyTo } from './lookup.ts';
import { namedPeer, type Peer } from './peer.ts';
import { ownerOf } from './reply-keys.ts';
import { commitSieve, imageSieve, revisionSieve, runsOf, sift, textSieve } from './sieves.ts';

export type ImageReply = Pick<Reply, 'prefixes' | 'images' | 'services' | 'unsearched'>;

/** What the part `releases` holds of a plane: its reply about the deployed images, and again after a search if that adds any. */
export interface Releases {
  first: ImageReply;
  searched?: ImageReply;
}

/** The planes that must be read for a question, and those of them that it most likely concerns. */
type Sifted = { toRead: Set<string>; likely: Set<string> };

/** A plane that has none of the words and needs none of the packages is of no concern, so nothing is said of its own. */
const NO_WORDS = { held: [], publishes: [], unseen: [] };

/** What a reply says about some of the images and prefixes that it was asked about. */
export function aboutImages(reply: ImageReply, images: ReadonlySet<string>, runs: ReadonlySet<string>): ImageReply {
  return {
    prefixes: reply.prefixes?.filter(({ prefix }) => runs.has(prefix)),
    images: reply.images?.filter(({ image }) => images.has(image)),
    services: reply.services?.filter(({ image }) => images.has(image)),
    unsearched: reply.unsearched,
  };
}

const countOf = ({ prefixes = [], images = [] }: ImageReply): number => prefixes.length + images.length;

function usingSieve({ keys = [], coordinates = [], modules = [] }: Question): Sieve {
  const owners = [...new Set(keys.flatMap((key) => ownerOf(key) ?? []))];
  const names = [
    ...[...keys, ...modules].map((key) => nameKey(key, 'uses')),
    ...owners.map((owner) => nameKey(owner, 'extends')),
  ];
  return { any: [...names, ...coordinates.map(coordinateKey)] };
}

function otherSieve(index: StoreIndex, question: Question): Sieve {
  const { keys = [], images = [], prefixes = [], revisions = [], words = [], containing, changed, ref } = question;
  if (changed || ref) return EVERY_PLANE;
  const covered = new Set(images.flatMap(runsOf));
  return {
    any: [
      ...keys.map((key) => nameKey(key, 'declares')),
      ...images.filter((image) => !index.images.has(imageId(image))).map(imageSieve),
      ...prefixes.filter((prefix) => !covered.has(prefix)).map(commitSieve),
      ...revisions.map(revisionSieve),
      ...words.map((word) => textSieve(word, false)),
      // Only a plane that holds a commit can have others that contain it.
      ...(containing ? [commitSieve(containing)] : []),
    ],
  };
}

/** The peers of one request. Each question is put to the index once, whichever of them is asked first. */
export class IndexedPeers {
  private readonly sifted = new Map<Question, Promise<Sifted | undefined>>();
  private readonly sought = new Map<Question, [images: Set<string>, runs: Set<string>]>();

  constructor(
    private readonly scope: Scope,
    private readonly index: StoreIndex,
  ) {}

  peerOf(name: string): Peer {
    const direct = namedPeer(this.scope, name);
    const plane = this.index.fresh.get(name);
    if (!plane) return direct;
    return {
      name,
      isLikely: async (question) => (await this.sift(question))?.likely.has(name) ?? true,
      mayOnlyDeclare: async (question) => {
        const sifted = await this.sift(question);
        return !!sifted?.toRead.has(name) && !sifted.likely.has(name);
      },
      lookup: async <Q extends Question>(question: Q) => (await this.reply(plane, direct, question)) as ReplyTo<Q>,
    };
  }

  private sift(question: Question): Promise<Sifted | undefined> {
    return remembered(this.sifted, question, async () => {
      const [likely, others] = (await sift(this.index, [usingSieve(question), otherSieve(this.index, question)])) ?? [];
      return likely && others && { likely, toRead: new Set([...likely, ...others]) };
    });
  }

  /** Gives null where the part cannot be read, and undefined where the plane has nothing in it. */
  private async read<T>(part: PartName, { name }: IndexedPlane): Promise<T | null | undefined> {
    const bytes = await this.index.piece(part, name);
    return bytes ? (bytes.length ? decodePiece<T>(bytes) : undefined) : null;
  }

  private async imagesOf(plane: IndexedPlane, question: Question): Promise<ImageReply | null> {
    const stored = await this.read<Releases>('releases', plane);
    if (!stored) return stored === null ? null : {};
    const sought = remembered(this.sought, question, (): [Set<string>, Set<string>] => [
      new Set(question.images),
      new Set(question.prefixes),
    ]);
    const first = aboutImages(stored.first, ...sought);
    const searched = stored.searched ? aboutImages(stored.searched, ...sought) : { ...first, unsearched: undefined };
    if (question.search) return searched;
    return searched.unsearched || countOf(searched) > countOf(first) ? first : { ...first, unsearched: undefined };
  }

  private async reply(plane: IndexedPlane, direct: Peer, question: Question): Promise<Reply> {
    const [sifted, routes, containers, images] = await Promise.all([
      this.sift(question),
      question.routes ? this.read<Reply['routes']>('routes', plane) : undefined,
      question.containers ? this.read<Reply['containers']>('containers', plane) : undefined,
      question.images && this.imagesOf(plane, question),
    ]);
    if (routes === null || containers === null || images === null) return direct.lookup(question);
    const { commit, history } = plane;
    if (!sifted || sifted.toRead.has(plane.name)) {
      const reply = await direct.lookup({ ...question, routes: undefined, containers: undefined });
      // The plane may have moved on since the bucket was listed, and one reply must be of one commit.
      return reply.commit === commit ? { ...reply, routes, containers } : direct.lookup(question);
    }
    const none = { keys: [], coordinates: [], namesakes: [], revisions: [], modules: [], words: NO_WORDS };
    const { prefixes = [], images: released = [], services, unsearched } = images ?? {};
    return { commit, history, ...none, routes, containers, prefixes, images: released, services, unsearched };
  }
}
