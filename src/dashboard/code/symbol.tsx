import type { JSX } from 'preact';
import { linkTo } from '../common/address.ts';
import { useLoad, useSession } from '../common/session.ts';
import type { Context, Snippet } from '../common/types.ts';
import { counted, number, placeOf, shortName } from '../common/words.ts';
import { Empty, Loaded, Notes } from '../parts/states.tsx';
import { Pill, Sha } from '../parts/text.tsx';
import { Radius } from './radius.tsx';
import { Symbols } from './symbols.tsx';

function Source({ plane, symbol }: { plane: string; symbol: string }): JSX.Element {
  const { api } = useSession();
  const load = useLoad(() => api.ask<Snippet>(plane, 'snippet', { name: symbol }), [plane, symbol]);
  return (
    <figure class="card">
      <header>
        <h3>Source</h3>
        <code class="faint">{load.value?.path}</code>
      </header>
      <Loaded load={load}>
        {({ lines, start, next, notes }) => (
          <>
            {lines && (
              <pre class="source">
                {lines.map((line, i) => (
                  <span key={start + i} data-line={start + i}>{`${line}\n`}</span>
                ))}
              </pre>
            )}
            {(!lines || next || notes.length > 0) && (
              <figcaption>
                {lines ? next && `It goes on at ${next}.` : 'No source is stored for it.'}
                <Notes notes={notes} />
              </figcaption>
            )}
          </>
        )}
      </Loaded>
    </figure>
  );
}

function Found({ plane, context, depth }: { plane: string; context: Context; depth?: string }): JSX.Element {
  const { symbol, signature, doc, serves, requests, callers, callees, members, totals, cursor } = context;
  const routes = [...serves.map((route) => ['Serves', route]), ...requests.map((route) => ['Requests', route])];
  const lists = Object.entries({ Callers: callers, Calls: callees, ...(members.length > 0 && { Members: members }) });
  return (
    <article class="symbol">
      <header>
        <h2>
          <code>{shortName(symbol.key)}</code> <Pill tone="accent">{symbol.label}</Pill>
        </h2>
        <p class="faint">
          {symbol.key} · {placeOf(symbol)} · at <Sha sha={context.commit} />
        </p>
        {signature && <pre class="signature">{signature}</pre>}
        {doc && <p class="doc">{doc}</p>}
        {routes.map(([verb, route]) => (
          <p key={`${verb} ${route}`}>
            {verb}{' '}
            <a href={linkTo('routes', { plane, q: route?.replace(/^\* /, '') })}>
              <code>{route}</code>
            </a>
          </p>
        ))}
      </header>
      <Radius plane={plane} symbol={symbol.key} depth={depth} />
      {!symbol.external && <Source plane={plane} symbol={symbol.key} />}
      <div class="columns">
        {lists.map(([title, symbols]) => (
          <section key={title} class="card">
            <header>
              <h3>{title}</h3>
              <span class="faint">
                {number(new Set(symbols.map(({ key }) => key)).size)}
                {cursor && ' or more'}
              </span>
            </header>
            {symbols.length ? <Symbols plane={plane} symbols={symbols} /> : <p class="aside">None recorded.</p>}
          </section>
        ))}
      </div>
      <Notes
        notes={[
          ...(totals.unresolved ? [`${counted(totals.unresolved, 'call')} in its body could not be resolved.`] : []),
          ...context.notes,
        ]}
      />
    </article>
  );
}

export function SymbolPage({ plane, name, depth }: { plane: string; name: string; depth?: string }): JSX.Element {
  const { api } = useSession();
  const load = useLoad(() => api.ask<Context>(plane, 'context', { name }), [plane, name]);
  const page = (context: Context): JSX.Element => {
    if (context.candidates) {
      return (
        <section class="card">
          <header>
            <h3>Several symbols have that name</h3>
          </header>
          <Symbols plane={plane} symbols={context.candidates} first={50} />
        </section>
      );
    }
    // `context` also answers for a workload, which has no callers.
    if (context.status === 'ok' && context.callers) return <Found plane={plane} context={context} depth={depth} />;
    return (
      <Empty title="No such symbol">
        {plane} declares nothing called <code>{name}</code>. It may have been renamed since this link was made.
      </Empty>
    );
  };
  return <Loaded load={load}>{page}</Loaded>;
}
