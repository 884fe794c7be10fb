// Finds the declarations that can be deleted. A wrong row gets live code deleted, so a declaration must pass four tests,
// each of which leaves it out when in doubt:
//
// 1. usage.ts: no edge, unresolved site or word of any text leads to it, or to a namesake.
// 2. kinds.ts: it is of a kind that only its name can reach, and that can be cut out alone.
// 3. dynamic.ts and spellings.ts: no code could compute its name, or spell it another way.
// 4. exported.ts: neither another repository nor a file that was not read can see it.
import { compareText } from '../../../src/common/collections.ts';
import {
  TAKEN_WHOLE_SCHEMA,
  UNUSED_SCHEMA,
  type UnusedList,
  type UnusedMeta,
} from '../../../src/format/code/unused.ts';
import type { Codebase, Declared } from '../code/codebase.ts';
import type { Unexplained } from '../code/unexplained.ts';
import type { Database } from '../database/database.ts';
import { Dynamic } from './dynamic.ts';
import { Exports } from './exported.ts';
import { isJudged, Kinds } from './kinds.ts';
import { outsideTakenWhole } from './modules.ts';
import { spelledOtherwise } from './spellings.ts';
import { Unseen } from './unseen.ts';
import { Usage, Used } from './usage.ts';

const INTERNAL = ['unused', 'tests'] as const;
const EXPORTED = ['exported', 'exported-tests'] as const;

export async function writeUnused(
  db: Database,
  codebase: Codebase,
  unexplained: Unexplained,
  excluded: readonly string[],
): Promise<void> {
  const usage = new Usage(codebase, unexplained);
  const kinds = new Kinds(codebase);
  const dynamic = new Dynamic(codebase, kinds, db.groups);
  const exports = new Exports(codebase);
  const unseen = new Unseen(codebase, excluded);
  const lists = new Map<Declared, UnusedList>();
  for (const declared of codebase.declared.filter(isJudged)) {
    const used = usage.of(declared);
    if (used === Used.inProduction || !kinds.canGo(declared)) continue;
    if (dynamic.mayReach(declared) || unseen.maySee(declared)) continue;
    const [unused, tests] = exports.has(declared) ? EXPORTED : INTERNAL;
    lists.set(declared, used === Used.inTests ? tests : unused);
  }
  for (const declared of spelledOtherwise(codebase, [...lists.keys()], db.groups)) lists.delete(declared);
  // A type's row stands for its members too.
  const rows = [...lists]
    .filter(([declared, list]) => lists.get(codebase.ownerOf(declared) as Declared) !== list)
    .map(([declared, list]) => {
      const { file, key, name, label, line, endLine } = declared;
      return [list, file.path, key, name, label, line, endLine, JSON.stringify(usage.reexportsOf(declared))] as const;
    })
    .sort((a, b) => compareText(a[0], b[0]) || compareText(a[1], b[1]) || compareText(a[2], b[2]));
  await db.run(UNUSED_SCHEMA);
  await db.insert('unused', rows);
  await db.run(TAKEN_WHOLE_SCHEMA);
  await db.insert(
    'taken_whole',
    outsideTakenWhole(codebase).map((key) => [key]),
  );
  await db.setMeta('unused', { unseen: unseen.firsts() } satisfies UnusedMeta);
}
