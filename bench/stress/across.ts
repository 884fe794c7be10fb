// `impact --across all` over 30 planes: in the Worker's own bucket, and at another service.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { updateCatalog } from '../../builder/publish/store.ts';
import { sum } from '../../src/common/collections.ts';
import { catalogKey, snapshotsOf } from '../../src/format/layout.ts';
import { check, checkMemory, type Stress } from './checks.ts';
import { MB } from './memory.ts';
import { type Service, TOKEN, withService } from './service.ts';
import { CONSUMERS, consumerStore, FUNCTIONS_A_CONSUMER, range } from './stores.ts';

/** What Cloudflare's smallest plan allows one request. */
const [MAX_R2_CALLS, MAX_FETCHES] = [1_000, 50];
const PATH = '/v1/planes/rxjs/impact';
/** Nearly all of rxjs reaches it, and so does every function of every consumer. */
const QUESTION = { name: 'rxjs/src/internal/util/isFunction.isFunction', depth: 6, across: 'all' };

async function coldImpact(service: Service, what: string): Promise<void> {
  const ask = (run: number): ReturnType<Service['post']> => service.post(PATH, QUESTION, { variables: { RUN: run } });
  const [{ body, costs }, memory] = await service.peakDuring(50, () => ask(0));
  const { across } = JSON.parse(body);
  const found = sum(
    across.planes.flatMap(({ uses }: { uses: { production: number }[] }) => uses.map((use) => use.production)),
  );
  check(
    `${what}: dependents`,
    `${found} in ${across.totals.reaching} planes`,
    found === CONSUMERS * FUNCTIONS_A_CONSUMER,
  );
  check(`${what}: calls to R2`, `${costs.calls}, for ${(costs.bytes / MB).toFixed(0)} MB`, costs.calls < MAX_R2_CALLS);
  checkMemory(what, memory);
  const [, crowded] = await service.peakDuring(200, () => Promise.all(range(32).map(() => ask(1))));
  checkMemory(`${what}, 32 at once`, crowded);
}

export async function across({ scratch }: Stress): Promise<void> {
  const [store, alone] = [await consumerStore(scratch), join(scratch, 'library')];
  await withService(store, async (far) => {
    await coldImpact(far, `Cold \`impact --across all\`, ${CONSUMERS + 1} planes`);
    rmSync(alone, { recursive: true, force: true });
    for (const path of [catalogKey('rxjs'), snapshotsOf('rxjs')]) {
      cpSync(join(store, path), join(alone, path), { recursive: true });
    }
    const names = range(CONSUMERS).map((i) => `consumer-${i}`);
    const attachments = names.map((name) => ({ name, remote: { url: far.url, plane: name } }));
    await updateCatalog(alone, 'rxjs', (catalog) => ({ ...catalog, attachments }));
    const env = { EDGEPLANE_REMOTES: `${far.url}=${TOKEN}`, EDGEPLANE_REMOTE_TIMEOUT_MS: '60000' };
    const what = `The same, ${CONSUMERS} of them at a second Worker`;
    await withService(
      alone,
      async (near) => {
        await near.post(PATH, QUESTION);
        const calls = far.logs.filter((line) => line.includes('"verb":"lookup"')).length;
        check(`${what}: calls to it`, calls, calls > 0 && calls <= MAX_FETCHES);
        await coldImpact(near, what);
      },
      env,
    );
  });
}
