import type { JSX } from 'preact';
import { inPlace, linkWith } from '../common/address.ts';
import { type Load, useLoad, useSession } from '../common/session.ts';
import type { Impact } from '../common/types.ts';
import { counted, listed, number } from '../common/words.ts';
import { Picture } from '../parts/graph.tsx';
import { Loaded, Notes } from '../parts/states.tsx';
import { drawingOf, reachersOf } from './reach.ts';
import { idOf, Symbols } from './symbols.tsx';

const DEPTHS = [1, 2, 3, 4];
const FIRST_LEFT_OUT = 20;
const MANY_PLANES = 20;

const LEGEND = [
  ['box accent', 'This symbol'],
  ['box', 'Production code'],
  ['box muted', 'A test'],
  ['box good', 'In another plane'],
  ['line', 'Calls'],
  ['line muted', 'Uses in another way'],
];

function Reach({ plane, impact }: { plane: string; impact: Impact }): JSX.Element {
  const reachers = reachersOf(impact);
  const drawing = drawingOf(impact, reachers);
  const drawn = new Set(drawing.nodes.map(({ id }) => id));
  const left = reachers.filter((row) => !drawn.has(idOf(row)));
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
        {drawing.edges.length > 0 && (
          <ul class="legend" aria-label="Legend">
            {LEGEND.map(([look, meaning]) => (
              <li key={look}>
                <i class={look} /> {meaning}
              </li>
            ))}
          </ul>
        )}
        {reachers.length ? `Reached by ${listed([here, ...elsewhere])}.` : 'No recorded edge reaches this symbol.'}
        {!!impact.unexplained.total &&
          ` Its name also stands on ${counted(impact.unexplained.total, 'unexplained line')}.`}
        <Notes notes={impact.notes} />
      </figcaption>
      {left.length > 0 && (
        <details>
          <summary>The {number(new Set(left.map(idOf)).size)} that the picture leaves out</summary>
          <Symbols plane={plane} symbols={left} first={FIRST_LEFT_OUT} />
        </details>
      )}
    </>
  );
}

export function Radius({ plane, symbol, depth = '3' }: { plane: string; symbol: string; depth?: string }): JSX.Element {
  const { api, planes } = useSession();
  const ask = (across?: string): Promise<Impact> => api.ask(plane, 'impact', { name: symbol, depth, across });
  // Among many planes the whole answer is slow, so this plane's part is shown until it comes.
  const own = useLoad(async () => (planes.length > MANY_PLANES ? ask() : undefined), [plane, symbol, depth]);
  const whole = useLoad(() => ask('all'), [plane, symbol, depth]);
  const isPart = !whole.value && !!own.value;
  const load = isPart ? (own as Load<Impact>) : whole;
  return (
    <figure class="card">
      <header>
        <h3>What a change would reach</h3>
        <nav class="choices" aria-label="Depth">
          <span>Depth</span>
          {DEPTHS.map((each) => (
            <a key={each} href={linkWith({ depth: each })} onClick={inPlace} aria-current={String(each) === depth}>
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
      {isPart && (
        <p class="aside" role="status">
          {whole.error ? `Other planes are not counted. ${whole.error.message}` : 'Other planes are still being asked.'}
        </p>
      )}
    </figure>
  );
}
