import type { JSX } from 'preact';
import { linkWith } from '../common/address.ts';
import type { SymbolJson } from '../common/types.ts';
import { placeOf, shortName } from '../common/words.ts';
import { useFirst } from '../parts/controls.tsx';

/** Links to symbols of the plane that is shown. */
export function Symbols({
  plane,
  symbols,
  chosen,
  first = 8,
}: {
  plane: string;
  symbols: readonly SymbolJson[];
  chosen?: string;
  first?: number;
}): JSX.Element {
  const [shown, more] = useFirst([...new Map(symbols.map((symbol) => [symbol.key, symbol])).values()], first);
  return (
    <>
      <ul class="rows">
        {shown.map((symbol) => (
          <li key={symbol.key}>
            <a href={linkWith({ plane, symbol: symbol.key })} title={symbol.key} aria-current={symbol.key === chosen}>
              <span>
                <code>{shortName(symbol.key)}</code>
                <small>{placeOf(symbol)}</small>
              </span>
              <small>{symbol.test ? 'Test' : symbol.external ? 'External' : symbol.label}</small>
            </a>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
