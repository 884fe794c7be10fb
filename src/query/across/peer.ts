import { EdgeplaneError } from '../../common/errors.ts';
import type { Attachment, Catalog, Store } from '../../format/store.ts';
import { openSnapshot } from '../../store/open.ts';
import type { Asked, Scope } from '../scope/verb.ts';
import { PARTS, type Question, type ReplyTo, replySchema } from './lookup.ts';
import { replyTo } from './reply.ts';

/** Another plane, in this store or at another service. All its replies are of one commit. */
export interface Peer {
  /** The peer's name, as the asking plane calls it. */
  name: string;
  /** True for the plane that was asked. If that one fails, the whole answer fails. */
  own?: boolean;
  lookup<Q extends Question>(question: Q): Promise<ReplyTo<Q>>;
  /** Whether, by the index, the peer may use the keys or packages that are asked about. Such peers are asked while reads are left. */
  isLikely?(question: Question): Promise<boolean>;
  /** Whether, by the index, the peer uses none of them and may declare one of the keys itself. */
  mayOnlyDeclare?(question: Question): Promise<boolean>;
}

/** The plane that was asked, at the ref that was asked, for code that treats all planes alike. */
export const ownPeer = (asked: Asked): Peer => ({
  name: asked.snapshot.plane,
  own: true,
  lookup: (question) => replyTo(asked, question),
});

/** Another plane of this store, at its default ref. */
export const nearPeer = ({ store }: Scope, catalog: Catalog): Peer => ({
  name: catalog.plane,
  lookup: async (question) => replyTo({ store, catalog, snapshot: await openSnapshot(store, catalog) }, question),
});

/** No plane is begun past this share of a request's reads, so that those under way, and the answer itself, can end. */
const MOST_SPENT = 0.85;

export const isSpent = (store: Store): boolean => (store.spent?.() ?? 0) > MOST_SPENT;

export const OUT_OF_READS =
  'this request has made all the reads that it may. A fresh index (`edgeplane index`) or a narrower question saves reads';

/** Another plane of this store, of which nothing is read until it is asked. */
export const namedPeer = (scope: Scope, name: string): Peer => ({
  name,
  async lookup(question) {
    if (isSpent(scope.store)) throw new EdgeplaneError('unavailable', OUT_OF_READS);
    const catalog = await scope.store.catalog(name);
    if (!catalog) throw new EdgeplaneError('not-found', 'this store has no such plane');
    return nearPeer(scope, catalog).lookup(question);
  },
});

const garbage = (what: string): EdgeplaneError =>
  new EdgeplaneError('failure', `its service did not answer as Edgeplane does (${what})`);

export function farPeer({ remote }: Scope, name: string, { url, plane }: NonNullable<Attachment['remote']>): Peer {
  let commit: string | undefined;
  return {
    name,
    async lookup<Q extends Question>(question: Q): Promise<ReplyTo<Q>> {
      if (!remote) throw new EdgeplaneError('failure', 'it is at another service, and EDGEPLANE_REMOTES lists none');
      const parsed = replySchema.safeParse(await remote(url, plane, { ref: commit, ...question }));
      if (!parsed.success) throw garbage(`a wrong or missing ${parsed.error.issues[0]?.path.join('.') || 'object'}`);
      const missing = PARTS.find((part) => question[part] && !parsed.data[part]);
      if (missing) throw garbage(`no ${missing}`);
      commit ??= parsed.data.commit;
      if (parsed.data.commit !== commit) throw garbage('another commit than the one asked for');
      return parsed.data as ReplyTo<Q>;
    },
  };
}
