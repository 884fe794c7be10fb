// Chooses what the picture of a radius shows, and names its boxes.
import { groupBy } from '../../common/collections.ts';
import { linkWithin } from '../common/address.ts';
import type { Impact } from '../common/types.ts';
import { shortName } from '../common/words.ts';
import type { Drawing, GraphNode } from '../parts/graph.tsx';
import { idOf, type Listed } from './symbols.tsx';

const MAX_BOXES = { ring: 10, tests: 3, elsewhere: 6 };

/** A symbol that reaches the changed one. `to` is the id of what it leads to, and `plane` is set for one of another plane. */
export type Reacher = Listed & { to: string; type: string; distance: number };

/** Other planes' symbols come after all of this plane's. */
const ELSEWHERE = 100;

/** All that reaches the symbol: production code before tests, and the nearest first. */
export function reachersOf({ plane: home, symbol, reached, routes, across }: Impact): Reacher[] {
  const inside = new Set(reached.map(({ key }) => key));
  const abroad = (plane: string | undefined): string | undefined => (plane === home ? undefined : plane);
  // What is neither the symbol nor in its radius is one of its members.
  const targetOf = (key: string, via?: string): string =>
    idOf(via || inside.has(key) ? { plane: abroad(via), key } : symbol);
  const beyond = (across?.planes ?? []).flatMap(({ plane, dependents, requests }) =>
    [
      ...dependents,
      ...requests.map((row) => {
        const handler = row.via ? undefined : routes.find(({ route }) => route === row.route)?.key;
        return { ...row, type: 'CALLS', lines: row.line ? [row.line] : [], reaches: handler ?? row.reaches };
      }),
    ].map(
      (row): Reacher => ({
        ...row,
        plane: abroad(plane),
        to: targetOf(row.reaches, row.via),
        distance: ELSEWHERE + (row.distance ?? 0),
      }),
    ),
  );
  const isImport = ({ type }: Reacher): number => Number(type === 'IMPORTS');
  return [...reached.map((row) => ({ ...row, to: targetOf(row.target) })), ...beyond].sort(
    (a, b) => Number(a.test) - Number(b.test) || a.distance - b.distance || isImport(a) - isImport(b),
  );
}

const briefPlace = ({ file, line, lines }: Listed): string =>
  file ? `${file.split('/').at(-1)}:${lines?.[0] ?? line ?? 1}` : 'outside this repository';

/** Boxes that would have one title, as modules named `index` would, are titled by their files' folders and names. */
function titlesOf(rows: readonly Listed[]): Map<Listed, string> {
  const groups = [...groupBy(rows, ({ key, file }) => shortName(key, file))];
  const byPlace = (row: Listed): string => row.file?.split('/').slice(-2).join('/') ?? row.key;
  return new Map(
    groups.flatMap(([name, same]) => {
      const areApart = new Set(same.map(byPlace)).size === same.length;
      const titleOf = (row: Listed): string =>
        same.length === 1 ? name : areApart && row.label === 'Module' ? byPlace(row) : `${name} ${briefPlace(row)}`;
      return same.map((row) => [row, titleOf(row)] as const);
    }),
  );
}

/** The nearest of `reachers`. A box is drawn only with the one that it leads to. */
export function drawingOf({ plane, symbol, reached, routes }: Impact, reachers: readonly Reacher[]): Drawing {
  const calling = new Set(reached.flatMap(({ file, type }) => (type === 'IMPORTS' ? [] : file)));
  const drawn = new Map<string, Listed>([[idOf(symbol), symbol]]);
  const edges = new Map<string, Drawing['edges'][number]>();
  const used = new Map<string, number>();
  for (const row of reachers) {
    const { to } = row;
    const ring = row.plane ? 'elsewhere' : row.test ? 'tests' : 'ring';
    const count = used.get(`${ring} ${row.distance}`) ?? 0;
    // A module that only imports the symbol says little beside the callers in it.
    const isRedundant = !row.plane && row.type === 'IMPORTS' && calling.has(row.file ?? '');
    const isNew = !drawn.has(idOf(row));
    if (!drawn.has(to) || isRedundant || (isNew && count >= MAX_BOXES[ring])) continue;
    if (isNew) {
      drawn.set(idOf(row), row);
      used.set(`${ring} ${row.distance}`, count + 1);
    }
    edges.set(`${idOf(row)} ${to}`, { from: idOf(row), to, tone: row.type === 'CALLS' ? undefined : 'muted' });
  }
  const titles = titlesOf([...drawn.values()]);
  const nodes = [...drawn].map(([id, row]): GraphNode => {
    const title = titles.get(row) ?? '';
    if (row === symbol) return { id, title, detail: briefPlace(row), tone: 'accent' };
    const href = linkWithin({ plane: row.plane ?? plane, symbol: row.key, line: row.lines?.[0] });
    if (row.plane) return { id, title, detail: `in ${row.plane}`, tone: 'good', href };
    const served = routes.filter(({ key }) => key === row.key);
    const detail = served.length === 1 ? (served[0]?.route ?? '') : briefPlace(row);
    return { id, title, detail, tone: row.test ? 'muted' : undefined, href };
  });
  return { nodes, edges: [...edges.values()] };
}
