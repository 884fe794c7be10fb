import type { InCode } from '../services/evidence/index.ts';
import type { Contents } from '../source/read.ts';
import type { Problem } from '../source/tree.ts';
import type { Database } from '../write/database/database.ts';
import { writeServices } from '../write/services.ts';
import type { OpsPart } from './ops.ts';
import { reused } from './reuse.ts';
import type { DigestRun } from './run.ts';

/** Writes the snapshot's services, and gives the files that could not be read for them. */
export async function writeServicesPart(
  { plane, settings, state }: DigestRun,
  db: Database,
  contents: Contents,
  ops: OpsPart,
  inCode: InCode,
): Promise<Problem[]> {
  const { services, problems } = await reused(state, contents, {
    name: 'services',
    inputs: [ops.id, inCode],
    async run(reads) {
      const { Repository } = await import('../ops/repository/repository.ts');
      const { findServices } = await import('../services/index.ts');
      const { stacks, openStacks } = await ops.stacks();
      const repository = new Repository({
        tree: reads.watch(contents.tree),
        names: [plane],
        settings,
        largestParsed: settings.digest.max_parse_size,
      });
      const services = await findServices({ repository, stacks, openStacks, builds: ops.builds, ...inCode, settings });
      return { services, problems: repository.problems };
    },
  });
  await writeServices(db, services);
  return problems;
}
