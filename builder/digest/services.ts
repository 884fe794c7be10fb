import type { InCode } from '../services/evidence/index.ts';
import type { Contents } from '../source/read.ts';
import type { Problem } from '../source/tree.ts';
import type { Database } from '../write/database/database.ts';
import { writeServices } from '../write/services.ts';
import type { OpsPart } from './ops.ts';
import { reused, watched } from './reuse.ts';
import type { DigestRun } from './run.ts';

/** Writes the snapshot's services, and gives the files that could not be read for them. */
export async function writeServicesPart(
  { plane, settings, state }: DigestRun,
  db: Database,
  contents: Contents,
  ops: OpsPart,
  inCode: InCode,
): Promise<Problem[]> {
  const { services, problems } = await reused(state, contents.files, {
    name: 'services',
    inputs: [ops.inputs, inCode],
    async run() {
      const { Repository } = await import('../ops/repository/repository.ts');
      const { findServices } = await import('../services/index.ts');
      const { stacks, openStacks, builds, read: ofManifests } = await ops.render();
      const read = new Set(ofManifests);
      const tree = watched(contents.tree, read);
      const repository = new Repository({
        tree,
        names: [plane],
        settings,
        largestParsed: settings.digest.max_parse_size,
      });
      const services = await findServices({ repository, stacks, openStacks, builds, ...inCode, settings });
      return { read, result: { services, problems: repository.problems } };
    },
  });
  await writeServices(db, services);
  return problems;
}
