// What the Action does to the published store, beside publishing. Through a publisher it may do less than with a key.
import type { Repository } from '../../builder/git/repository.ts';
import { ownsPlane } from '../../builder/publish/owner.ts';
import { type PruneOptions, prune } from '../../builder/publish/prune/index.ts';
import { openStore } from '../../builder/store/location.ts';
import { isPublisher, publisherAt } from '../../builder/store/publisher/client.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { parseRef } from '../../src/format/changes/ref-names.ts';
import type { Attachment } from '../../src/format/store.ts';
import type { Scope } from '../../src/query/scope/verb.ts';
import { storeScope } from '../common/source.ts';
import { damageMessage, formatPrune } from '../publish/reports.ts';
import { annotate, log } from './runner.ts';

/** A prune reads every plane. So a publisher only drops refs, and leaves their snapshots to the scheduled prune. */
export async function pruneStore(
  store: string,
  plane: string,
  checkout: Repository,
  options: Pick<PruneOptions, 'keep' | 'drop' | 'repository'>,
): Promise<void> {
  if (isPublisher(store)) {
    for (const ref of options.drop ?? []) {
      await publisherAt(store).ask({ method: 'POST', path: '/drop', body: parseRef(ref) });
      log(`dropped the ref ${ref} of ${plane}`);
    }
    return;
  }
  const opened = openStore(store);
  const catalog = await opened.catalog(plane);
  if (!catalog) return;
  // Another repository of this name has a pull request 12 too.
  if (!(await ownsPlane(checkout, opened, catalog))) {
    return annotate('warning', `Nothing is pruned, since the plane ${plane} belongs to another repository.`);
  }
  const { remote } = await storeScope(store);
  const report = await prune({ ...options, store, catalog, remote });
  log(formatPrune(report));
  if (report.damaged.length) annotate('warning', damageMessage(report.damaged));
}

/** How a report reaches attached planes. A job cannot open those behind a publisher, so it asks as of another service. */
export function attachedAt(
  store: string | undefined,
  attachments: Attachment[],
  remote: Scope['remote'],
): { attachments: Attachment[]; remote: Scope['remote'] } {
  if (store === undefined || !isPublisher(store)) return { attachments, remote };
  const publisher = publisherAt(store);
  return {
    attachments: attachments.map((each) => ({ remote: { url: publisher.url, plane: each.name }, ...each })),
    async remote(url, plane, body) {
      if (url === publisher.url)
        return publisher.ask({ method: 'POST', path: `/attached/${encodeURIComponent(plane)}/lookup`, body });
      if (remote) return remote(url, plane, body);
      throw new EdgeplaneError('failure', 'it is at another service');
    },
  };
}
