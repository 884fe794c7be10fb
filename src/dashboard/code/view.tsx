import type { JSX } from 'preact';
import type { Params } from '../common/address.ts';
import { useLoad, useSession } from '../common/session.ts';
import type { Answer, SymbolJson } from '../common/types.ts';
import { Field, PlanePicker } from '../parts/controls.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { Heading } from '../parts/text.tsx';
import { SymbolPage } from './symbol.tsx';
import { Symbols } from './symbols.tsx';

const RESULTS = 20;

export function Code({ params }: { params: Params }): JSX.Element {
  const { api, planes } = useSession();
  const { plane = planes[0]?.name ?? '', q, depth } = params;
  const search = async (): Promise<SymbolJson[]> =>
    q ? (await api.ask<Answer & { results: SymbolJson[] }>(plane, 'search', { query: q, k: RESULTS })).results : [];
  const load = useLoad(search, [plane, q]);
  const symbol = params.symbol ?? load.value?.[0]?.key;
  return (
    <>
      <Heading title="Code" about="A symbol with its source, its callers, and all that a change to it would reach.">
        <PlanePicker view="code" plane={plane} label="Plane" />
        <Field param="q" value={q} clears="symbol" label="Search by name, or in words" submits main />
      </Heading>
      <div class={q && (symbol || load.value?.length !== 0) ? 'split' : undefined}>
        {q && (
          <Loaded load={load}>
            {(results) =>
              results.length ? (
                <nav class="card results" aria-label="Results">
                  <Symbols plane={plane} symbols={results} chosen={symbol} first={RESULTS} />
                </nav>
              ) : (
                <Empty title="No symbol matches">Try other words, or another plane.</Empty>
              )
            }
          </Loaded>
        )}
        {symbol && <SymbolPage plane={plane} name={symbol} depth={depth} />}
        {!q && !symbol && (
          <Empty title={`Search ${plane}`}>Type a name, or say what the code does, and press Enter.</Empty>
        )}
      </div>
    </>
  );
}
