// Answers a question that is put to every plane, and to none in particular.
import { type Finding, NO_COMMIT } from '../../answer/answer.ts';
import { emptyCatalog } from '../../format/catalog.ts';
import type { CodeMeta } from '../../format/code/schema.ts';
import { FORMAT_VERSION, OLDEST_READER, type Snapshot } from '../../format/snapshot.ts';
import { EVERYWHERE } from '../scope/planes.ts';
import type { Asked, Verb } from '../scope/verb.ts';
import { planeDeclaring } from './locate.ts';
import { spreadOver } from './spread.ts';

const counts = {
  files: 0,
  textFiles: 0,
  textBytes: 0,
  declarations: 0,
  standIns: 0,
  edges: 0,
  languages: [],
  skipped: [],
};
const code: CodeMeta = { counts, edgeTypes: [], firstTest: 1, firstStandIn: 1, nodes: 0, chunks: 0, notes: [] };
const names = { plane: EVERYWHERE, commit: NO_COMMIT };

/** A snapshot of nothing. It is the asked plane of the verbs that join all planes alike, such as `wire`. */
export const NO_SNAPSHOT: Snapshot = {
  ...names,
  ref: '',
  meta: { ...names, format: FORMAT_VERSION, oldestReader: OLDEST_READER, committedAt: null, code },
  sql: { batch: async (statements) => statements.map(() => []) },
};

/** The answer, or the one plane to put the question to. */
export function askEverywhere(
  verb: Verb,
  input: Record<string, unknown>,
  given: Omit<Asked, 'snapshot' | 'catalog'>,
): Promise<Finding | string> {
  const asked = { ...given, snapshot: NO_SNAPSHOT, catalog: emptyCatalog(EVERYWHERE) };
  if (typeof verb.everywhere === 'object') return spreadOver(verb, verb.everywhere, input, asked);
  if (verb.everywhere === 'from its declaration') return planeDeclaring(given.store, String(input.name));
  return verb.run({ ...input, across: 'all' }, asked);
}
