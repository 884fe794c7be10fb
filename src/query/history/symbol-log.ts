// Lists the commits that changed one symbol, by comparing its declaration in each version of its file.
import { pluck } from '../../common/collections.ts';
import { type Declaration, withoutSuffix } from '../../format/git/declarations.ts';
import type { History } from '../../snapshot/git/history.ts';
import { type Outline, pastNames, readOutlines } from '../../snapshot/git/outlines.ts';
import { changesOf } from '../../snapshot/git/trees.ts';
import { type Pair, pairUp } from './pairs.ts';
import { type PathEvent, pathLog } from './paths.ts';

/** A symbol, by the file that declares it or once did. */
export interface FileSymbol {
  file: string;
  local: string;
  /** The symbol's key, if the snapshot's own commit declares it. */
  key?: string;
}

export interface SymbolEvent {
  commit: number;
  change: 'added' | 'changed' | 'removed' | 'moved' | 'present';
  file: string;
  /** The declaration as that commit left it; for a removal, as it was. */
  declaration: Declaration;
  from?: string;
}

export interface SymbolLog {
  events: SymbolEvent[];
  /** Every file that has declared the symbol. */
  homes: Set<string>;
  /** Counts, by cause, the commits that changed the symbol's file and may or may not have changed the symbol. */
  undecided: { unstored: number; unparsed: number; unread: number };
}

const MAX_FILE_CHANGES = 2_000;
const MAX_MOVES = 8;

/** The pair that holds the symbol. Its name gains and loses a suffix as overloads come and go, so `names` grows. */
function track(names: Set<string>, before: Outline | undefined, after: Outline): Pair {
  const pairs = pairUp(before?.declarations ?? [], after.declarations);
  for (const name of names) {
    const pair =
      pairs.find((one) => one.after?.local === name) ?? pairs.find((one) => !one.after && one.before?.local === name);
    if (pair?.before) names.add(pair.before.local);
    if (pair) return pair;
  }
  return {};
}

/** The one other file that lost this declaration in the commit in which `file` gained it. */
async function movedFrom(history: History, { commit, file, declaration }: SymbolEvent): Promise<string | undefined> {
  const { local } = declaration;
  const others = (await pastNames(history, local)).filter((past) => past.local === local && past.file !== file);
  const changes = await changesOf(history, pluck(others, 'file'));
  const touched = others.flatMap((other, i) => {
    const [, after, [before] = []] = changes[i]?.find(([id]) => id === commit) ?? [];
    return after === undefined || before === undefined ? [] : [{ file: other.file, before, after }];
  });
  const versions = touched.flatMap(({ before, after }) => [before, after]);
  const outlineOf = await readOutlines(history, versions, (name) => name === local);
  const losers = touched.filter(({ before, after }) => {
    const left = outlineOf(after);
    const held = outlineOf(before).declarations.some(({ label }) => label === declaration.label);
    return held && left.state === 'known' && !left.problem && left.declarations.length === 0;
  });
  return losers.length === 1 ? losers[0]?.file : undefined;
}

function eventOf(change: PathEvent, pairs: readonly Pair[]): SymbolEvent | undefined {
  const { before, after } = pairs[0] ?? {};
  const declaration = after ?? before;
  if (!declaration || change.to !== undefined) return undefined;
  const event = { commit: change.commit, file: change.path, declaration, from: before && change.from };
  if (pairs.some((pair) => pair.before?.hash === after?.hash)) {
    return change.from !== undefined && pairs.length === 1 ? { ...event, change: 'moved' } : undefined;
  }
  if (change.change === 'present') return { ...event, change: 'present' };
  if (!after) return { ...event, change: 'removed' };
  return { ...event, change: pairs.some((pair) => pair.before) ? 'changed' : 'added' };
}

async function eventsInFile(history: History, target: FileSymbol, tip: number, log: SymbolLog): Promise<SymbolEvent[]> {
  const all = await pathLog(history, target.file, tip);
  const changes = all.slice(0, MAX_FILE_CHANGES);
  log.undecided.unread += all.length - changes.length;
  const plain = withoutSuffix(target.local);
  const versions = changes.flatMap(({ version, before }) => [version, ...before]);
  const outlineOf = await readOutlines(history, versions, (local) => withoutSuffix(local) === plain);
  const names = new Set([target.local]);
  return changes.flatMap((change) => {
    const [after, befores] = [outlineOf(change.version), change.before.map(outlineOf)];
    const sides = [after, ...befores];
    // A parse that stopped short may have lost the declaration.
    const doubtful = sides.some(({ problem, declarations }) => problem && declarations.length === 0);
    if (sides.some(({ state }) => state === 'unstored')) log.undecided.unstored++;
    else if (doubtful) log.undecided.unparsed++;
    else {
      if (after.declarations.length) log.homes.add(change.path);
      const pairs = (befores.length ? befores : [undefined]).map((before) => track(names, before, after));
      return eventOf(change, pairs) ?? [];
    }
    return [];
  });
}

/**
 * The commits within `tip` that changed a declaration, newest first, through renames of its file and moves between
 * files.
 */
export async function symbolLog(history: History, target: FileSymbol, tip: number): Promise<SymbolLog> {
  const log: SymbolLog = {
    events: [],
    homes: new Set([target.file]),
    undecided: { unstored: 0, unparsed: 0, unread: 0 },
  };
  let [home, from] = [target, tip];
  for (let moves = 0; moves <= MAX_MOVES; moves++) {
    const events = await eventsInFile(history, home, from, log);
    log.events.push(...events);
    const arrival = events.find(({ change }) => change === 'added');
    const origin = arrival && (await movedFrom(history, arrival));
    if (!arrival || !origin) break;
    Object.assign(arrival, { change: 'moved', from: origin });
    log.homes.add(origin);
    home = { file: origin, local: arrival.declaration.local };
    from = history.graph.parents(arrival.commit)[0] as number;
  }
  log.events = [...new Map(log.events.map((event) => [event.commit, event])).values()].sort(
    (a, b) => a.commit - b.commit,
  );
  return log;
}
