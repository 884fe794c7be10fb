// Shows what a name means in one plane: its symbol, all those that share it, or that there is none. It never guesses.
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { go, linkWithin } from '../common/address.ts';
import { useLoad, useSession } from '../common/session.ts';
import type { Context, SymbolJson } from '../common/types.ts';
import { counted } from '../common/words.ts';
import { Empty, Loaded, Notes } from '../parts/states.tsx';
import { type Shown, SymbolPage } from './symbol.tsx';
import { type Listed, Symbols } from './symbols.tsx';

const FIRST_NAMESAKES = 100;

export function SymbolList({
  title,
  plane,
  symbols,
}: {
  title: string;
  plane?: string;
  symbols: Listed[];
}): JSX.Element {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h3>{title}</h3>
      </header>
      <Symbols plane={plane} symbols={symbols} first={FIRST_NAMESAKES} />
    </section>
  );
}

/** Puts the symbol in the address, so that a copy of the link shows it whatever is published later. */
export function Open({ plane, symbol }: { plane: string; symbol: Listed }): null {
  useLayoutEffect(() => go(linkWithin({ plane: symbol.plane ?? plane, symbol: symbol.key }), true), []);
  return null;
}

/** The symbols that an answer offers for a name. `context` also answers for a workload, which has no callers. */
const fittingIn = (context: Context): SymbolJson[] => context.candidates ?? (context.callers ? [context.symbol] : []);

export const nearIn = (context: Context): SymbolJson[] => context.near ?? fittingIn(context);

/** `isKey` says that the name comes from a link, which means that very symbol and not one whose key ends alike. */
type Props = { plane: string; name: string; isKey: boolean; shown: Shown };

export function ByName({ plane, name, isKey, shown }: Props): JSX.Element {
  const { api } = useSession();
  const load = useLoad(() => api.ask<Context>(plane, 'context', { name }), [plane, name]);
  const page = (context: Context): JSX.Element => {
    const fitting = fittingIn(context);
    const isMeant = !context.loose && (!isKey || !/[.:#/]/.test(name) || fitting.some(({ key }) => key === name));
    if (isMeant && context.candidates) {
      const title = `${context.atLeast ? 'At least ' : ''}${counted(context.total ?? 0, 'symbol')} are called ${name}`;
      return <SymbolList title={title} plane={plane} symbols={fitting} />;
    }
    if (isMeant && fitting.length)
      return isKey ? <SymbolPage context={context} shown={shown} /> : <Open plane={plane} symbol={context.symbol} />;
    const near = nearIn(context);
    return (
      <div class="symbol">
        <Empty title="No such symbol">
          {plane} declares nothing called <code>{name}</code>.
          {isKey && ' It may have been renamed since this link was made.'}
        </Empty>
        {near.length > 0 && <SymbolList title="Near names" plane={plane} symbols={near} />}
        {context.status === 'not-found' && <Notes notes={context.notes} />}
      </div>
    );
  };
  return <Loaded load={load}>{page}</Loaded>;
}
