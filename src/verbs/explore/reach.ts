import { oneLine, placeOf, tally } from '../../answer/rows.ts';
import { pluck, sum } from '../../common/collections.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import { type Link, type LinkPage, readLinkPages } from '../../snapshot/code/edges.ts';
import { callerPages, readNeighbourhood } from '../../snapshot/code/neighbourhood.ts';
import { type CodeNode, readNodes } from '../../snapshot/code/nodes.ts';

const [FIRST_CALLERS, FIRST_TESTS] = [4, 3];

type Caller = { key: string; file: string | null; line: number | null; through: boolean };

/** The nearest part of a symbol's radius. */
export type NearRadius = {
  key: string;
  totals: { production: number; tests: number; references: number; unresolvedNamesakes: number };
  callers: Caller[];
  /** Tests that call it or, where none does, one of its first callers. */
  tests: (Caller & { distance: number })[];
};

const FIRST_TEST_CALLERS = { direction: 'in', type: 'CALLS', offset: 0, limit: FIRST_TESTS, tests: true } as const;
const testsOf = (id: number): LinkPage => ({ id, ...FIRST_TEST_CALLERS });

export async function reachOf(snapshot: Snapshot, node: CodeNode): Promise<NearRadius> {
  const { entrances, details, namesakes } = await readNeighbourhood(snapshot, node);
  const [production, tests] = [sum(entrances.map((each) => each.production)), sum(entrances.map((each) => each.tests))];
  const read = async (pages: LinkPage[]): Promise<Link[]> => (await readLinkPages(snapshot, pages)).flat();
  const [callers, direct] = await Promise.all([
    read(callerPages(entrances, 0, Math.min(production, FIRST_CALLERS))),
    read(callerPages(entrances, production, FIRST_TESTS)),
  ]);
  const testers = tests ? direct : (await read(callers.map(({ src }) => testsOf(src)))).slice(0, FIRST_TESTS);
  const nodeAt = await readNodes(snapshot, pluck([...callers, ...testers], 'src'), details.neighbours());
  const dispatching = new Set(entrances.flatMap(({ id, indirection }) => (indirection === 'dispatch' ? id : [])));
  const callerOf = ({ src, dst, lines }: Link): Caller => {
    const { key, file } = nodeAt(src);
    return { key, file, line: lines[0] ?? null, through: dispatching.has(dst) };
  };
  const uses = details.degrees.filter(
    ({ direction, type }) => direction === 'in' && /^(REFERENCES|USES_TYPE|EXTENDS|IMPLEMENTS)$/.test(type),
  );
  const references = sum(uses.map((degree) => degree.production + degree.tests));
  return {
    key: node.key,
    totals: { production, tests, references, unresolvedNamesakes: namesakes.production + namesakes.tests },
    callers: callers.map(callerOf),
    tests: testers.map((link) => ({ ...callerOf(link), distance: tests ? 1 : 2 })),
  };
}

export function reachText({ key, totals, callers, tests }: NearRadius): string {
  const row = (caller: Caller): string =>
    `${oneLine(caller.key)}  ${placeOf(caller)}${caller.through ? '  [through an interface or base method]' : ''}`;
  const counts = [
    `callers ${tally(totals.production, totals.tests)}`,
    totals.references && `other uses ${totals.references}`,
    totals.unresolvedNamesakes && `unresolved sites with its name ${totals.unresolvedNamesakes}`,
  ];
  return [
    `${oneLine(key)}  ${counts.filter(Boolean).join('; ')}`,
    ...callers.map((caller) => `  ← ${row(caller)}`),
    ...tests.map((test) => `  ← ${row(test)}  [test${test.distance > 1 ? ', of a caller' : ''}]`),
  ].join('\n');
}
