import type { JSX } from 'preact';
import { linkWithin } from '../common/address.ts';
import type { SymbolJson } from '../common/types.ts';
import { placeOf, shortName } from '../common/words.ts';
import { useFirst } from '../parts/controls.tsx';
import { Named } from '../parts/text.tsx';

/** `plane` is set on a row of another plane than the list's, and `lines` where it uses the symbol that is shown. */
export type Listed = Pick<SymbolJson, 'key'> & Partial<SymbolJson> & { plane?: string; lines?: number[] };

type Props = { plane?: string; symbols: readonly Listed[]; isChosen?(symbol: Listed): boolean; first?: number };

export const idOf = ({ plane = '', key }: Listed): string => `${plane}\n${key}`;

/** Links to symbols, each listed once. */
export function Symbols({ plane, symbols, isChosen, first = 8 }: Props): JSX.Element {
  const [shown, more] = useFirst([...new Map(symbols.map((symbol) => [idOf(symbol), symbol])).values()], first);
  return (
    <>
      <ul class="rows">
        {shown.map((symbol) => {
          const { key, file = null, lines: [used] = [] } = symbol;
          const place = placeOf({ file, line: used ?? symbol.line ?? null });
          return (
            <li key={idOf(symbol)}>
              <a
                href={linkWithin({ plane: symbol.plane ?? plane, symbol: key, line: used })}
                title={key}
                aria-current={isChosen?.(symbol)}
              >
                <Named name={shortName(key, file)} detail={symbol.plane ? `${symbol.plane} · ${place}` : place} />
                <small>{symbol.test ? 'Test' : symbol.external ? 'External' : symbol.label}</small>
              </a>
            </li>
          );
        })}
      </ul>
      {more}
    </>
  );
}
