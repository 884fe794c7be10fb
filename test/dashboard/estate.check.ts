import { join } from 'node:path';
import { test } from 'vitest';
import { makeEstate } from '../../bench/feeds/estate.ts';
import { scratch } from '../support/repository.ts';
import { startWorker } from '../support/worker.ts';
import { expectWhole, SCREENS, visit } from './browser.ts';

const folder = scratch();
await makeEstate(folder, join(folder, 'store'));
const { url } = await startWorker(join(folder, 'store'));

test.each(Object.keys(SCREENS))('200 workloads and 1,000 routes fit the %s screen', async (screen) => {
  const page = await visit(url, { screen });
  for (const [name, place, ready] of [
    ['deployments', 'deployments', '.matrix'],
    ['routes', 'routes?plane=gitops', '.routes'],
    ['code', 'code?plane=billing&q=load', '.picture'],
    ['planes', 'planes', '.share'],
    ['services', 'services', '.services'],
  ]) {
    await page.goto(`${url}/#/${place}`);
    await expectWhole(page, ready, `estate-${name}-${screen}`);
  }
});
