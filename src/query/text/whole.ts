// Decides whether a list of uses is known to be whole, so that an answer need not call it a lower bound.
import { pluck, sum } from '../../common/collections.ts';
import { isFoundByConvention } from '../../format/code/conventions.ts';
import { MEMBERSHIP } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { readLinks } from '../../snapshot/code/edges.ts';
import { readNamesakeCounts } from '../../snapshot/code/ledger.ts';
import { type CodeNode, nodesAt, readDetails } from '../../snapshot/code/nodes.ts';
import { readUnexplained } from '../../snapshot/code/unexplained.ts';
import { noCallEdges } from '../scope/outlined.ts';
import type { Radius } from '../walk/radius.ts';
import { isCounted } from './unexplained.ts';

/** A larger radius is seldom whole, and checking costs two reads for each name. */
const MAX_CHECKED = 100;

/** The language runs constructors and Python's special methods, and loads a folder's own file by the folder's name. */
const isImplicit = ({ label, name }: CodeNode): boolean =>
  label === 'Constructor' || /^__\w+__$/.test(name) || (label === 'Module' && /^(index|mod)$/.test(name));

/**
 * Whether something may use one of these symbols without naming it. Beside the language, that is a framework which finds
 * it by a convention, by an annotation or through a base type, and whoever imports a default export.
 */
export async function mayBeUsedUnnamed(snapshot: Snapshot, nodes: readonly CodeNode[]): Promise<boolean> {
  if (nodes.some((node) => isImplicit(node) || isFoundByConvention(node))) return true;
  const ids = pluck(nodes, 'id');
  const [details, containers] = await Promise.all([
    readDetails(snapshot, nodes),
    readLinks(snapshot, ids, 'in', MEMBERSHIP),
  ]);
  if (details.some(({ properties }) => String(properties.signature).startsWith('export default'))) return true;
  const holders = pluck(containers, 'src');
  // A framework also reads the classes within its own, as Django reads the members of a form's `Meta`.
  const isPython = nodes.some(({ file }) => file?.endsWith('.py'));
  const outer = isPython ? pluck(await readLinks(snapshot, holders, 'in', MEMBERSHIP), 'src') : [];
  const marks = ['ANNOTATED_BY', 'EXTENDS', 'IMPLEMENTS'];
  return (await readLinks(snapshot, [...ids, ...holders, ...outer], 'out', marks)).length > 0;
}

/** Whether every use of the subjects has an edge, and so has every line that names one of `others`. */
export async function areAccountedFor(
  snapshot: Snapshot,
  subjects: readonly CodeNode[],
  others: readonly CodeNode[] = [],
): Promise<boolean> {
  const nodes = [...subjects, ...others];
  if (nodes.some((node) => isImplicit(node) || !isCounted(snapshot, node))) return false;
  if (noCallEdges(snapshot, pluck(nodes, 'file'))) return false;
  const names = [...new Set(pluck(nodes, 'name'))];
  const [lines, sites] = await Promise.all([readUnexplained(snapshot, names), readNamesakeCounts(snapshot, names)]);
  return sum([...pluck(lines, 'total'), ...sites]) === 0 && !(await mayBeUsedUnnamed(snapshot, subjects));
}

/** Whether a walk missed nothing: it came to its end, and each symbol on the way is accounted for. */
export async function isWhole(snapshot: Snapshot, seeds: readonly number[], radius: Radius): Promise<boolean> {
  const ids = [...seeds, ...pluck(radius.reached, 'src')];
  if (radius.endedBy !== 'exhaustion' || ids.length > MAX_CHECKED || ids.some((id) => id < 0)) return false;
  const nodes = await nodesAt(snapshot, ids);
  // A file that the walk reached is imported by its path, which is no name to look for.
  const reached = nodes.slice(seeds.length).filter(({ label }) => label !== 'Module');
  return areAccountedFor(snapshot, nodes.slice(0, seeds.length), reached);
}
