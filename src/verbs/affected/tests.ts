import { groupBy, pluck } from '../../common/collections.ts';
import { codeMeta } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { walkRadius } from '../../query/walk/radius.ts';
import type { Step } from '../../query/walk/steps.ts';
import { readLinks } from '../../snapshot/code/edges.ts';
import { type CodeNode, nodesAt } from '../../snapshot/code/nodes.ts';

/** Imports nest deeper than calls do, and there are far fewer of them. */
const IMPORT_DEPTH = 30;

const NAMED_AS_TEST = /^(test|Test|Benchmark|Fuzz|Example)/;
const NAMED_AS_TEST_CLASS = /^Test|(Tests?|Spec)$/;
const FILED_AS_TEST = /\.(test|spec)\.\w+$|_(test|spec)\.rb$|(^|\/)(test|spec)_(?!helper)\w+\.rb$/;
const NEVER_RUN = /(^|\/)((conftest|__init__)\.py|(Pest|bootstrap)\.php)$/;

/**
 * Those of these nodes that a test runner starts at. The rest of test code is helpers and fixtures, which the graph
 * shows by their being used. Nothing uses a set-up method either, and it rightly stands for its file.
 */
export async function runnable(snapshot: Snapshot, ids: readonly number[]): Promise<CodeNode[]> {
  const { firstTest, firstStandIn } = codeMeta(snapshot);
  const inTests = ids.filter((id) => id >= firstTest && id < firstStandIn);
  const [nodes, uses] = await Promise.all([
    nodesAt(snapshot, inTests),
    readLinks(snapshot, inTests, 'in', ['CALLS', 'REFERENCES', 'IMPORTS']),
  ]);
  const byOthers = uses.filter(({ src, dst }) => src !== dst);
  const users = groupBy(byOthers, ({ dst }) => dst);
  return nodes.filter(({ id, name, label, file }) => {
    if (NEVER_RUN.test(file ?? '')) return false;
    if (label === 'Module') return !users.has(id) || FILED_AS_TEST.test(file ?? '');
    // Minitest's `test "…" do` is a block, so its class stands for it.
    if (label === 'Class') return !!file?.endsWith('.rb') && FILED_AS_TEST.test(file) && NAMED_AS_TEST_CLASS.test(name);
    if (label !== 'Function' && label !== 'Method') return false;
    // A fixture may be called test_user, and is asked for where a test is called.
    return (users.get(id) ?? []).every(({ type }) => type === 'CALLS' && NAMED_AS_TEST.test(name));
  });
}

export type Importing = { files: string[]; whole: boolean };

/** The test files that load these modules, however indirectly. */
export async function importingTests(snapshot: Snapshot, modules: readonly number[]): Promise<Importing> {
  const importers = async (ids: readonly number[]): Promise<Step[]> =>
    (await readLinks(snapshot, ids, 'in', ['IMPORTS'])).map((link) => ({ ...link, binding: false }));
  const { reached, endedBy } = await walkRadius(snapshot, modules, IMPORT_DEPTH, importers);
  const tests = await runnable(snapshot, pluck(reached, 'src'));
  return { files: [...new Set(tests.flatMap(({ file }) => file ?? []))], whole: endedBy === 'exhaustion' };
}
