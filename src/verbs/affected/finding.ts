// Lays out the answer of `affected`.
import type { Finding, Section } from '../../answer/answer.ts';
import { atLines, oneLine, placeOf, type SymbolJson, symbolJson, symbolRow } from '../../answer/rows.ts';
import { groupBy, present } from '../../common/collections.ts';
import { counted } from '../../common/counted.ts';
import { codeMeta } from '../../format/code/schema.ts';
import type { RadiusAcross } from '../../query/across/radius.ts';
import { acrossPart } from '../../query/across/sections.ts';
import { callAgain, type Pager } from '../../query/scope/cursor.ts';
import { noCallEdges } from '../../query/scope/outlined.ts';
import type { Asked } from '../../query/scope/verb.ts';
import { unexplainedSection } from '../../query/text/unexplained.ts';
import { messagesPart } from '../../query/walk/messages.ts';
import { idsOfStep, reachedJson, reachedRow } from '../../query/walk/rows.ts';
import { spell } from '../../query/wire/match.ts';
import type { Change } from './change.ts';
import type { Effects } from './effects.ts';
import { type OwnedFiles, ownedFilesRow } from './owners.ts';
import type { RouteChange } from './routes.ts';
import { callingServiceRow, changedServiceRow } from './services.ts';

const FIRST_ROWS = 40;
const CALLERS_NAMED = 10;

type Why = { type: string; target: string; route: string | null; lines: number[] };
type TestJson = SymbolJson & { distance: number; why: Why[] };

function testRow(test: TestJson): string {
  const hops = test.why.map(({ type, target, route, lines }, i) =>
    [type, route ?? target, i === 0 && atLines(lines), route && `→ ${target}`].filter(Boolean).join(' '),
  );
  return `${symbolRow({ ...test, test: false })}  [${oneLine(hops.join(' → ')) || 'changed itself'}]`;
}

function routeChangeRow({ change, route, callers, ...handler }: RouteChange): string {
  const named = callers
    .slice(0, CALLERS_NAMED)
    .map((each) => `  ← ${each.plane}  ${each.key}  ${placeOf(each)}${each.test ? '  [test]' : ''}`);
  const rest =
    callers.length > CALLERS_NAMED ? [`  ← ${callers.length - CALLERS_NAMED} more, which the JSON answer lists`] : [];
  const requests = `${counted(callers.length, 'request')}${change === 'removed' && callers.length ? ' still made' : ''}`;
  return [`${change}  ${route}  ${handler.key}  ${placeOf(handler)}  [${requests}]`, ...named, ...rest]
    .map(oneLine)
    .join('\n');
}

const usersOfRemoved = (across: RadiusAcross | undefined): (SymbolJson & { plane: string; target: string })[] =>
  (across?.planes ?? []).flatMap(({ plane, dependents }) =>
    dependents.map((row) => ({ ...symbolJson(row), plane, target: row.target })),
  );

/** The lists of the answer, each paged, with what breaks first and the tests before the rest. */
export async function findingOf(
  asked: Asked,
  change: Change,
  effects: Effects,
  owned: readonly OwnedFiles[],
  pager: Pager,
): Promise<Omit<Finding, 'status'>> {
  const { radius, routes, served: allRoutes, unexplained } = effects;
  const sections: (() => Section[])[] = [];
  /** `rowOf` is called once the nodes have been read. */
  function list<T>(name: string, title: string, all: readonly T[], rowOf: (item: T) => string): T[] {
    const { shown, section } = pager.list(name, all, FIRST_ROWS);
    sections.push(() => section(`${title} (${all.length})`, rowOf));
    return shown;
  }

  const allFiles = [...groupBy(effects.tests, ({ file }) => file ?? '')];
  const production = radius.reached.filter(({ src }) => src < codeMeta(asked.snapshot).firstTest);
  const testJson = (node: Effects['tests'][number]): TestJson => {
    const why = effects
      .pathFrom(node.id)
      .map(({ type, dst, lines, route = null }) => ({ type, lines, target: nodeAt(dst).key, route }));
    return { ...symbolJson(node), distance: why.length, why };
  };

  const unknown = list('unknown', 'not in this commit', change.unknown, oneLine);
  const home = asked.snapshot.plane;
  const services = list('services', 'services changed', effects.services.changed, changedServiceRow);
  const calling = list('calling', 'services that call what it changed', effects.services.calling, (row) =>
    callingServiceRow(row, home),
  );
  const sent = messagesPart(effects.messages, home, pager, !!effects.across);
  sections.push(() => sent.sections);
  const routeChanges = list('wire', 'routes added or removed', routes.changes, routeChangeRow);
  const broken = list(
    'broken',
    'removed, and used in other planes',
    usersOfRemoved(effects.acrossRemoved),
    (row) => `${oneLine(`${row.target}  ← ${row.plane}`)}  ${symbolRow(row)}`,
  );
  const owners = list('owners', 'owners of the changed files', owned, ownedFilesRow);
  const changed = list('changed', 'changed', effects.changed, (row) => `${row.change}  ${symbolRow(row)}`);
  const testFiles = list('files', 'test files to run', allFiles, ([file]) => oneLine(file));
  const tests = list('tests', 'tests, and why', effects.tests, (node) => testRow(testJson(node)));
  const importing = list('importing', 'test files that only import changed code', effects.importing.files, oneLine);
  const served = list('routes', 'routes affected', allRoutes, (site) =>
    oneLine(`${spell(site)}  ${site.symbol}  ${placeOf(site)}`),
  );
  const reached = list(
    'reached',
    'production code that reaches it',
    production,
    (hop) => `${hop.distance}  ${reachedRow(reachedJson(hop, nodeAt))}`,
  );
  const [example] = unexplained.first;
  if (example && !pager.continued)
    sections.push(() => unexplainedSection(unexplained, 'a changed name', callAgain(asked, 'uses', [example.key])));
  const codeless = list('codeless', 'files with no code that the graph knows', change.codeless, oneLine);
  const part = effects.across && acrossPart({ ...effects.across, ownRequests: [] }, home, pager);
  const hops = [...tests.flatMap(({ id }) => effects.pathFrom(id)), ...reached];
  const nodeAt = await effects.nodesAt(hops.flatMap(idsOfStep));

  const totals = {
    files: change.files.length,
    changed: effects.changed.length,
    tests: effects.tests.length,
    testFiles: allFiles.length,
    importingTestFiles: effects.importing.files.length,
    reached: production.length,
    routes: allRoutes.length,
    routeChanges: routes.changes.length,
    services: effects.services.changed.length,
    callingServices: effects.services.calling.length,
    receivers: effects.messages.receivers.length,
  };
  const lack = noCallEdges(asked.snapshot, change.files);
  const summary = [
    `${counted(totals.changed, 'declaration')} in ${counted(totals.files, 'file')} changed.`,
    `${radius.endedBy === 'budget' ? 'At least ' : ''}${counted(totals.tests, 'test')} in ${counted(totals.testFiles, 'file')}`,
    `and ${counted(totals.reached, 'symbol')} of production code reach ${totals.changed === 1 ? 'it' : 'them'}.`,
    ...present(lack && `More may, since ${lack}.`),
  ];
  return {
    data: {
      changed,
      tests: tests.map(testJson),
      testFiles: testFiles.map(([file]) => file),
      importingTestFiles: importing,
      reached: reached.map((hop) => reachedJson(hop, nodeAt)),
      routes: served.map((site) => ({ route: spell(site), key: site.symbol, file: site.file, line: site.line })),
      routeChanges,
      services,
      callingServices: calling,
      owners,
      receivers: sent.shown,
      removedInUse: broken,
      unknown,
      codeless,
      unexplained,
      across: part?.data,
      totals,
      endedBy: radius.endedBy,
      cursor: pager.finish(),
    },
    sections: [{ items: [summary.join(' ')] }, ...sections.flatMap((make) => make()), ...(part?.sections ?? [])],
    notes: [
      ...present(lack && `Tests may be missing: ${lack}, so choose the tests for those files yourself.`),
      ...sent.notes,
    ],
  };
}
