import type { JSX } from 'preact';
import { linkWith, symbolLink } from '../common/address.ts';
import { useLoad, useSession } from '../common/session.ts';
import type { Impact } from '../common/types.ts';
import { counted, listed, number, placeOf, shortName } from '../common/words.ts';
import { type Drawing, type GraphNode, Picture } from '../parts/graph.tsx';
import { Loaded, Notes } from '../parts/states.tsx';

const DEPTHS = [1, 2, 3, 4];
const MAX_BOXES = { ring: 10, elsewhere: 6 };

/** The nearest of what reaches the symbol, and how many are left out. A box is drawn only with the one that it leads to. */
function drawingOf(plane: string, { symbol, reached, routes, totals, across }: Impact): Drawing & { left: number } {
  const nodes = new Map<string, GraphNode>([
    [symbol.key, { id: symbol.key, title: shortName(symbol.key), detail: placeOf(symbol), tone: 'accent' }],
  ]);
  const edges: Drawing['edges'] = [];
  const inside = new Set(reached.map(({ key }) => key));
  const rings: number[] = [];
  // What is neither the symbol nor in its radius is one of its members.
  const boxOf = (key: string): string | undefined => (nodes.has(key) ? key : inside.has(key) ? undefined : symbol.key);
  // A module that only imports the symbol says little beside the callers in it.
  for (const row of reached.toSorted(
    (a, b) => a.distance - b.distance || Number(a.type === 'IMPORTS') - Number(b.type === 'IMPORTS'),
  )) {
    const [to, count] = [boxOf(row.target), rings[row.distance] ?? 0];
    const redundant =
      row.type === 'IMPORTS' && reached.some(({ file, type }) => file === row.file && type !== 'IMPORTS');
    if (!to || redundant || count >= MAX_BOXES.ring || nodes.has(row.key)) continue;
    rings[row.distance] = count + 1;
    const detail = routes.find(({ key }) => key === row.key)?.route ?? placeOf(row);
    nodes.set(row.key, {
      id: row.key,
      title: shortName(row.key),
      detail,
      tone: row.test ? 'muted' : undefined,
      href: linkWith({ plane, symbol: row.key }),
    });
    edges.push({ from: row.key, to, tone: row.type === 'CALLS' ? undefined : 'muted' });
  }
  const left = totals.production + totals.tests - (nodes.size - 1);
  const beyond = (across?.planes ?? []).flatMap(({ plane: other, dependents, requests }) => [
    ...dependents.map(({ key, reaches }) => ({ other, key, to: boxOf(reaches) })),
    ...requests.map(({ key, route }) => ({
      other,
      key,
      to: routes.find((each) => each.route === route && nodes.has(each.key))?.key,
    })),
  ]);
  const joined = beyond.filter(({ to }) => to).slice(0, MAX_BOXES.elsewhere);
  for (const { other, key, to = '' } of joined) {
    const id = `${other}\n${key}`;
    nodes.set(id, { id, title: shortName(key), detail: `in ${other}`, tone: 'good', href: symbolLink(other, key) });
    if (!edges.some((edge) => edge.from === id && edge.to === to)) edges.push({ from: id, to });
  }
  return { nodes: [...nodes.values()], edges, left: left + beyond.length - joined.length };
}

function Reach({ plane, impact }: { plane: string; impact: Impact }): JSX.Element {
  const drawing = drawingOf(plane, impact);
  const { production, tests } = impact.totals;
  const elsewhere = (impact.across?.planes ?? []).flatMap(({ plane: other, dependents, requests }) => {
    const { size } = new Set([...dependents, ...requests].map(({ key }) => key));
    return size ? `${number(size)} in ${other}` : [];
  });
  const here = `${counted(production + tests, 'symbol')} in ${plane}${tests ? ` (${number(tests)} in tests)` : ''}`;
  return (
    <>
      {drawing.edges.length > 0 && <Picture drawing={drawing} label="What reaches this symbol" start={1} />}
      <figcaption>
        {drawing.edges.length ? `Reached by ${listed([here, ...elsewhere])}.` : 'No recorded edge reaches this symbol.'}
        {!!impact.unexplained.total &&
          ` Its name also stands on ${counted(impact.unexplained.total, 'unexplained line')}.`}
        {drawing.left > 0 && ` The picture leaves out ${number(drawing.left)}.`}
        <Notes notes={impact.notes} />
      </figcaption>
    </>
  );
}

export function Radius({ plane, symbol, depth = '3' }: { plane: string; symbol: string; depth?: string }): JSX.Element {
  const { api } = useSession();
  const load = useLoad(
    () => api.ask<Impact>(plane, 'impact', { name: symbol, depth, across: 'attached' }),
    [plane, symbol, depth],
  );
  return (
    <figure class="card">
      <header>
        <h3>What a change would reach</h3>
        <nav class="choices" aria-label="Depth">
          <span>Depth</span>
          {DEPTHS.map((each) => (
            <a key={each} href={linkWith({ depth: each })} aria-current={String(each) === depth}>
              {each}
            </a>
          ))}
        </nav>
      </header>
      <Loaded load={load}>
        {(impact) =>
          impact.status === 'ok' ? <Reach plane={plane} impact={impact} /> : <Notes notes={impact.notes} />
        }
      </Loaded>
    </figure>
  );
}
