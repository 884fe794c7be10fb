import type { JSX } from 'preact';
import { linkWith } from '../common/address.ts';
import type { SymbolJson } from '../common/types.ts';
import { placeOf, shortName } from '../common/words.ts';
import { useFirst } from '../parts/controls.tsx';
import { Named } from '../parts/text.tsx';

type Props = { plane: string; symbols: readonly SymbolJson[]; chosen?: string; first?: number };

/** Links to symbols of the plane that is shown. */
export function Symbols({ plane, symbols, chosen, first = 8 }: Props): JSX.Element {
  const [shown, more] = useFirst([...new Map(symbols.map((symbol) => [symbol.key, symbol])).values()], first);
  return (
    <>
      <ul class="rows">
        {shown.map((symbol) => (
          <li key={symbol.key}>
            <a href={linkWith({ plane, symbol: symbol.key })} title={symbol.key} aria-current={symbol.key === chosen}>
              <Named name={shortName(symbol.key)} detail={placeOf(symbol)} />
              <small>{symbol.test ? 'Test' : symbol.external ? 'External' : symbol.label}</small>
            </a>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
