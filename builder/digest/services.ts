import type { RenderedOps } from '../ops/index.ts';
import { Repository } from '../ops/repository/repository.ts';
import type { InCode } from '../services/evidence/index.ts';
import { findServices } from '../services/index.ts';
import type { Problem, Tree } from '../source/tree.ts';
import type { Database } from '../write/database/database.ts';
import { writeServices } from '../write/services.ts';
import type { DigestRun } from './run.ts';

/** Writes the snapshot's services, and gives the files that could not be read for them. */
export async function writeServicesPart(
  { plane, settings }: DigestRun,
  db: Database,
  tree: Tree,
  { stacks, openStacks, builds }: Pick<RenderedOps, 'stacks' | 'builds'> & { openStacks: RenderedOps['stacks'] },
  inCode: InCode,
): Promise<Problem[]> {
  const repository = new Repository({ tree, names: [plane], settings, largestParsed: settings.digest.max_parse_size });
  await writeServices(db, await findServices({ repository, stacks, openStacks, builds, ...inCode, settings }));
  return repository.problems;
}
