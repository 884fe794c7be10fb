import type { JSX } from 'preact';
import { sum } from '../../common/collections.ts';
import { EVERYWHERE } from '../common/address.ts';
import { type Pages, usePages } from '../common/pages.ts';
import { useLoad, useSession } from '../common/session.ts';
import type { Context, Search } from '../common/types.ts';
import { counted, number } from '../common/words.ts';
import { Empty, Loaded, More, Notes } from '../parts/states.tsx';
import { ByName, nearIn, Open, SymbolList } from './named.tsx';
import type { Shown } from './symbol.tsx';
import { type Listed, Symbols } from './symbols.tsx';

const RESULTS = { plane: 50, each: 8, named: 200 };

/** The best first. An answer gives its planes' results one plane after another. */
const resultsOf = ({ value = [] }: Pages<Search>): Listed[] =>
  value.flatMap(({ results }) => results ?? []).sort((a, b) => (b.score ?? 0) - (a.score ?? 0));

/** Misspellings are sought a plane at a time, so in this many at most. */
const NEAR_PLANES = 10;

/** The names near one that no plane declares. The planes of the `likely` symbols are asked first. */
function Near({ name, likely }: { name: string; likely: readonly Listed[] }): JSX.Element {
  const { api, planes } = useSession();
  const all = new Set([...likely.flatMap(({ plane }) => plane ?? []), ...planes.map((each) => each.name)]);
  const asked = [...all].slice(0, NEAR_PLANES);
  const load = useLoad(
    () => Promise.allSettled(asked.map((plane) => api.ask<Context>(plane, 'context', { name }))),
    [name, asked],
  );
  const list = (outcomes: PromiseSettledResult<Context>[]): JSX.Element => {
    const answers = outcomes.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
    const near = answers.flatMap((answer) => nearIn(answer).map((symbol) => ({ ...symbol, plane: answer.plane })));
    const note = `Near names were sought in ${number(answers.length)} of ${counted(all.size, 'plane')}. Choose a plane to look there.`;
    return (
      <>
        {near.length > 0 && <SymbolList title="Near names" symbols={near} />}
        <Notes notes={answers.length < all.size ? [note] : []} />
      </>
    );
  };
  return <Loaded load={load}>{list}</Loaded>;
}

/** The declarations of a name in all planes. `matches` are the best matches of the same text, once they are known. */
function Everywhere({ name, matches }: { name: string; matches?: readonly Listed[] }): JSX.Element {
  const pages = usePages<Search>(EVERYWHERE, 'search', { query: name, exact: 'true', k: RESULTS.named });
  const symbols = resultsOf(pages);
  const page = (all: Search[]): JSX.Element => {
    const isWhole = !pages.more && all.every(({ unread }) => !unread?.length);
    if (isWhole && symbols[0] && symbols.length === 1) return <Open plane={EVERYWHERE} symbol={symbols[0]} />;
    const total = sum(all.flatMap(({ totals }) => Object.values(totals ?? {})));
    const title = `${isWhole ? '' : 'At least '}${counted(total, 'symbol')} ${total === 1 ? 'is' : 'are'} called ${name}`;
    return (
      <div class="symbol">
        {symbols.length ? (
          <SymbolList title={title} symbols={symbols} />
        ) : (
          <Empty title="No such symbol">
            No plane {!isWhole && 'that was read '}declares <code>{name}</code>.
          </Empty>
        )}
        {symbols.length === 0 && matches && <Near name={name} likely={matches} />}
        <More pages={pages} label="Look in more planes" />
        {!isWhole && <Notes notes={all.at(-1)?.notes ?? []} />}
      </div>
    );
  };
  return <Loaded load={pages}>{page}</Loaded>;
}

/** `over` is the plane that is searched, or all. `chosen` is the page of the result that was opened. */
type Props = { over: string; query: string; isChosen(symbol: Listed): boolean; chosen?: JSX.Element; shown: Shown };

/** A query of several words opens its best match. One word is a name, and opens only the symbol that bears it. */
export function Searched({ over, query, isChosen, chosen, shown }: Props): JSX.Element {
  const isAll = over === EVERYWHERE;
  const pages = usePages<Search>(over, 'search', { query, k: isAll ? RESULTS.each : RESULTS.plane });
  const results = resultsOf(pages);
  const isName = !/\s/.test(query);
  const named = isAll ? (
    <Everywhere name={query} matches={pages.value && results} />
  ) : (
    <ByName plane={over} name={query} isKey={false} shown={shown} />
  );
  const best = results[0] ? (
    <Open key={query} plane={over} symbol={results[0]} />
  ) : (
    pages.value && <Empty title="No symbol matches">Try other words{!isAll && ', or all planes'}.</Empty>
  );
  const isListed = !pages.value || results.length > 0;
  return (
    <div class={isListed ? 'split' : undefined}>
      {isListed && (
        <Loaded load={pages}>
          {() => (
            <nav class="card results" aria-label="Results">
              <header>
                <h3>Best matches</h3>
              </header>
              <Symbols plane={over} symbols={results} isChosen={isChosen} first={results.length + RESULTS.named} />
              <More pages={pages} label="More planes" />
            </nav>
          )}
        </Loaded>
      )}
      {chosen ?? (isName ? named : best)}
    </div>
  );
}
