import type { Answer, Format } from '../../answer/answer.ts';
import { EdgeplaneError } from '../../common/errors.ts';
import { NO_HISTORY } from '../../format/git/limits.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { Catalog } from '../../format/store.ts';
import { historyOf } from '../../snapshot/git/history.ts';
import { findEntry, openSnapshot } from '../../store/open.ts';
import { askEverywhere, NO_SNAPSHOT } from '../everywhere/answer.ts';
import { isUnresolved, shortSha } from '../history/revisions.ts';
import { locateRevision } from '../past/revision.ts';
import { callAgain } from '../scope/cursor.ts';
import { catalogOf, EVERYWHERE } from '../scope/planes.ts';
import { mayAsk, needsSource, type Scope, type Verb } from '../scope/verb.ts';
import { parseInput } from './input.ts';

/** Opens the snapshot of the commit that `deployed:<workload>` runs. */
async function openDeployed(scope: Scope, catalog: Catalog, ref: string): Promise<Snapshot> {
  const history = historyOf(await openSnapshot(scope.store, catalog));
  if (!history) throw new EdgeplaneError('not-found', NO_HISTORY);
  const found = await locateRevision({ ...scope, catalog }, history, ref);
  if (isUnresolved(found)) throw new EdgeplaneError('not-found', found.message);
  const { sha } = found.commit;
  if (findEntry(catalog, sha)) return { ...(await openSnapshot(scope.store, catalog, sha)), ref };
  const commit = shortSha(sha);
  const recall = callAgain({ ...scope, catalog, snapshot: history.snapshot }, 'recall', [], { at: ref });
  const cure = `\`${recall}\` reads its code without one; \`edgeplane digest --rev ${commit}\` makes one.`;
  throw new EdgeplaneError('not-found', `${ref} runs commit ${commit}, which has no snapshot. ${cure}`);
}

/** Opens the snapshot that a verb's `ref` names. */
export function openRef(scope: Scope, catalog: Catalog, ref?: string): Promise<Snapshot> {
  return ref?.startsWith('deployed:') ? openDeployed(scope, catalog, ref) : openSnapshot(scope.store, catalog, ref);
}

/** Whether a question goes to every plane alike: it asks for that, or it names none of several. */
async function isForAll({ everywhere }: Verb, { store }: Scope, plane?: string, across?: unknown): Promise<boolean> {
  if (!everywhere) return false;
  if (typeof everywhere === 'object' && across === 'all') return true;
  if (plane !== undefined && plane !== EVERYWHERE) return false;
  const planes = await store.planes();
  return plane === undefined ? planes.length > 1 : !planes.includes(plane);
}

/** Checks a verb's parameters, which may all be text, and runs it on the plane and ref that they name. */
export async function ask(verb: Verb, rawInput: unknown, scope: Scope, format: Format = 'text'): Promise<Answer> {
  if (!mayAsk(scope, verb)) throw needsSource(`The verb ${verb.name}`);
  const { plane, ref, budget, ...input } = parseInput(verb, rawInput);
  if (await isForAll(verb, scope, plane, input.across)) {
    if (ref !== undefined) {
      const cure = 'Leave it out, or ask one plane.';
      throw new EdgeplaneError(
        'usage',
        `${verb.name}: ref means something in one plane only, and all are asked. ${cure}`,
      );
    }
    const found = await askEverywhere(verb, input, { ...scope, format, budget });
    if (typeof found === 'string') return ask(verb, { ...input, budget, plane: found, across: 'all' }, scope, format);
    return {
      ...found,
      verb: verb.name,
      plane: NO_SNAPSHOT.plane,
      ref: NO_SNAPSHOT.ref,
      commit: NO_SNAPSHOT.commit,
      budget,
    };
  }
  const catalog = await catalogOf(scope.store, plane ?? (verb.anyPlane ? (await scope.store.planes())[0] : undefined));
  const snapshot = await openRef(scope, catalog, ref);
  const finding = await verb.run(input, { ...scope, snapshot, catalog, format, plane, budget });
  return { ...finding, verb: verb.name, plane: snapshot.plane, ref: snapshot.ref, commit: snapshot.commit, budget };
}
