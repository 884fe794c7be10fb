import { z } from 'zod';
import type { Finding } from '../answer/answer.ts';
import { present } from '../common/collections.ts';
import { counted } from '../common/counted.ts';
import { EdgeplaneError } from '../common/errors.ts';
import type { Snapshot } from '../format/snapshot.ts';
import type { Reach } from '../query/across/peers.ts';
import { acrossParameter } from '../query/across/sections.ts';
import { isUnresolved, shortSha } from '../query/history/revisions.ts';
import { commitData, commitRow, unresolvedFinding, withHistory } from '../query/past/findings.ts';
import { mergeBaseOf } from '../query/past/revision.ts';
import { callNotes } from '../query/scope/blind-spots.ts';
import { callAgain, cursorParameter, Pager } from '../query/scope/cursor.ts';
import { treePath } from '../query/scope/paths.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { servedNotes } from '../query/walk/requests.ts';
import { findEntry, openSnapshot } from '../store/open.ts';
import { type Change, changeOfFiles, changeSince, MAX_FILES } from './affected/change.ts';
import { type Effects, effectsOf } from './affected/effects.ts';
import { findingOf } from './affected/finding.ts';
import { ownersOfChange } from './affected/owners.ts';
import { unrenderedNote } from './affected/templates.ts';

/** Deeper than `impact` goes, since a test that is missed costs more than a long list. */
const [DEFAULT_DEPTH, MAX_DEPTH] = [8, 20];

type Input = { files: string[]; vs?: string; depth: number; across?: Reach; cursor?: string };

function notesOf({ radius, routes, served, importing, across }: Effects, depth: number): string[] {
  const routed = served.length > 0;
  return present(
    radius.endedBy === 'depth' &&
      `The walk stopped at depth ${depth}, and more tests may lie beyond (depth goes to ${MAX_DEPTH}).`,
    radius.endedBy === 'budget' && 'The walk ran out of its budget, so tests are missing: run them all.',
    !importing.whole && 'Imports were not followed to their end, so more test files may load the change.',
    routed &&
      routes.unmatchedInTests &&
      `No route matches ${counted(routes.unmatchedInTests, 'request')} in tests, which wire lists. Any may be meant for an affected route.`,
    ...new Set([...routes.notes, ...(across?.notes ?? [])]),
  );
}

async function affectedBy(asked: Asked, change: Change, input: Input, earlier?: Snapshot): Promise<Finding> {
  const { files, vs, depth, across } = input;
  const flags = { vs, depth: depth === DEFAULT_DEPTH ? undefined : depth, across };
  const pager = new Pager(asked, input.cursor, (cursor) => callAgain(asked, 'affected', files, { ...flags, cursor }));
  const [effects, owners] = await Promise.all([
    effectsOf(asked, change, { depth, across, earlier }),
    ownersOfChange(asked, [...change.files, ...change.renamedFrom], earlier),
  ]);
  const finding = await findingOf(asked, change, effects, owners.groups, pager);
  return {
    status: change.unknown.length && change.unknown.length === files.length ? 'not-found' : 'ok',
    ...finding,
    notes: [
      ...change.notes,
      ...(await unrenderedNote(asked.snapshot, change.seeds)),
      ...notesOf(effects, depth),
      ...servedNotes(effects.served, !!across),
      ...finding.notes,
      ...owners.notes,
      ...callNotes(asked.snapshot, effects.whole),
    ],
  };
}

const affectedSince = (asked: Asked, vs: string, input: Input): Promise<Finding> =>
  withHistory(asked, async (history) => {
    const named = await mergeBaseOf(asked, history, vs);
    if (isUnresolved(named)) return unresolvedFinding(named);
    const { base, shared } = named;
    const { store, catalog } = asked;
    const earlier = findEntry(catalog, base.sha) && (await openSnapshot(store, catalog, base.sha));
    const change = await changeSince(history, base, input.files);
    const finding = await affectedBy(asked, change, input, earlier);
    const sha = shortSha(base.sha);
    const notes = [
      !shared && `No commit of this history is shared with ${sha}, so the two trees were compared as they are.`,
      !earlier &&
        change.files.length &&
        `Commit ${sha} has no snapshot, so routes added or removed and the users of removed symbols are not known.`,
    ];
    return {
      ...finding,
      data: { since: commitData(base), ...finding.data },
      sections: [{ items: [`since  ${commitRow(base)}`] }, ...finding.sections],
      notes: [...present(...notes), ...finding.notes],
    };
  });

export const affected = defineVerb({
  name: 'affected',
  description:
    'Which tests to run for a change. Give files, or vs for all since a revision: the changed declarations, and the tests that reach them through calls, fixtures and routes, with why.',
  input: {
    files: z.array(z.string().min(1)).max(MAX_FILES).optional().describe('Changed files or folders'),
    vs: z.string().min(1).optional().describe('The base, such as main'),
    depth: z.number().int().min(1).max(MAX_DEPTH).default(DEFAULT_DEPTH),
    across: acrossParameter,
    cursor: cursorParameter,
  },
  positional: ['files'],
  bare: ['across'],
  async run({ files: given = [], ...rest }, asked) {
    const input = { ...rest, files: [...new Set(given.map((path) => treePath(path, 'files')))] };
    if (input.vs !== undefined) return affectedSince(asked, input.vs, input);
    if (given.length === 0)
      throw new EdgeplaneError('usage', 'affected needs files, or vs for what changed since a revision');
    return affectedBy(asked, await changeOfFiles(asked.snapshot, input.files), input);
  },
});
