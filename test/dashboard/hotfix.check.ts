import { test } from 'vitest';
import { deployment } from '../ops/support.ts';
import { publishTo } from '../publish/support.ts';
import { digestDir, digestFiles } from '../support/digest.ts';
import { repository, scratch } from '../support/repository.ts';
import { startWorker } from '../support/worker.ts';
import { link, texts, visit } from './browser.ts';

test("a hotfix's own changes are set apart from what has not shipped", async () => {
  const [app, store] = [repository({ 'a.py': 'def pay(): return 1\n' }), scratch()];
  const publish = async () => publishTo(store, await digestDir(app.dir), { dir: app.dir, defaultBranch: 'main' });
  app.commit({ 'b.py': 'def fresh(): pass\n' });
  await publish();
  app.git('checkout', '-qb', 'hotfix', 'main~1');
  const fix = app.commit({ 'a.py': 'def pay(): return 2\n' });
  await publish();
  await digestFiles({ 'prod/api.yaml': deployment('api', `r/api:${fix}`) }, { store, plane: 'gitops' });
  const page = await visit((await startWorker(store)).url);
  await link(page, '1 behind').click();
  await texts(page.getByRole('dialog').getByRole('heading', { level: 3 })).toEqual([
    '1 commit not shipped',
    '1 symbol not shipped, in 1 file',
    '1 commit shipped, but not on main',
    '1 symbol shipped, but not on main, in 1 file',
  ]);
});
