import { digest } from '../../builder/digest/index.ts';
import { Pool } from '../../builder/parse/pool.ts';
import { storeScope, storeSource } from '../../cli/common/source.ts';
import { openRef } from '../../src/query/ask/ask.ts';
import { catalogOf } from '../../src/query/scope/planes.ts';
import { GraphReader } from '../../src/snapshot/code/export.ts';
import { verbs } from '../../src/verbs/index.ts';
import { repository, scratch } from './repository.ts';

// Starting a parse process costs more than a small digest, so all files share these. They exit with this process.
const pool = new Pool();

/** Digests a repository or folder in this process, into a scratch store unless `options.store` names one. Returns the report. */
export const digestDir = (dir, options = {}) => digest({ dir, pool, ...options, store: options.store ?? scratch() });

/** Commits files to a new repository, named as `options.plane` or `app`, and digests it. The report gains `repo`. */
export async function digestFiles(files, options = {}) {
  const repo = repository(files, options.plane ?? 'app');
  return { ...(await digestDir(repo.dir, options)), repo };
}

async function snapshotOf({ store, plane }) {
  const scope = await storeScope(store);
  return openRef(scope, await catalogOf(scope.store, plane), undefined);
}

/** What `export calls` prints for a digest's report. */
export const exportedCalls = async (report) => (await GraphReader.open(await snapshotOf(report))).calls();

/** Asks a verb of a digest's plane, and gives the text of the answer. */
export async function askText({ store, plane }, name, input = {}) {
  const verb = [...verbs.values()].find((each) => each.name === name);
  return (await storeSource(await storeScope(store)).ask(verb, plane, input, 'text')).body;
}

/** What `export graph` prints for a digest's report. */
export async function exportedGraph(report) {
  const all = [];
  for await (const records of (await GraphReader.open(await snapshotOf(report))).records()) all.push(...records);
  return all;
}
