import type { JSX } from 'preact';
import { linkTo } from '../common/address.ts';
import type { Context } from '../common/types.ts';
import { counted, number, placeOf, shortName } from '../common/words.ts';
import { Doc } from '../parts/doc.tsx';
import { Notes } from '../parts/states.tsx';
import { Owners, Pill, Sha } from '../parts/text.tsx';
import { Source } from '../source/source.tsx';
import { HistoryOf } from './history.tsx';
import { Radius } from './radius.tsx';
import { type Listed, Symbols } from './symbols.tsx';
import { UsesOf } from './uses.tsx';

/** `line` is the line that the reader followed. It lies in `file`, or else in the symbol's own. */
export type Shown = { depth?: string; file?: string; line?: string };

const FIRST_ROUTES = 4;

const declared = (symbols: readonly Listed[]): Listed[] => symbols.map((each) => ({ ...each, lines: undefined }));

export function SymbolPage({ context, shown }: { context: Context; shown: Shown }): JSX.Element {
  const { plane, symbol, signature, doc, serves, requests, callers, callees, members, totals, cursor } = context;
  const { key, file, line, endLine, label, external } = symbol;
  const routes = [...serves.map((route) => ['Serves', route]), ...requests.map((route) => ['Requests', route])];
  const lists = { Callers: callers, Calls: declared(callees), ...(members.length && { Members: declared(members) }) };
  const followed = (shown.file ?? file) === file ? Number(shown.line) || undefined : undefined;
  const span = line === null || label === 'Package' ? {} : { from: line, to: endLine ?? line };
  // A route's line may be that of a decorator above the declaration, or lie elsewhere in the file.
  const holds = !followed || (followed >= (span.from ?? 1) && followed <= (span.to ?? Infinity));
  const around = holds ? span : { from: Math.min(span.from ?? 1, followed), to: Math.max(span.to ?? 1, followed) };
  return (
    <article class="symbol">
      <header>
        <h2>
          <code>{shortName(key, file)}</code> <Pill tone="accent">{label}</Pill>
        </h2>
        <p class="faint">
          {key} · {placeOf(symbol)} · {plane} at <Sha sha={context.commit} />
        </p>
        <Owners rules={context.owners} />
        {signature && <pre class="signature">{signature}</pre>}
        {doc && <Doc text={doc} />}
        {routes.slice(0, FIRST_ROUTES).map(([verb, route = '']) => (
          <p key={`${verb} ${route}`}>
            {verb}{' '}
            <a href={linkTo('routes', { plane, q: route.replace(/^\* /, 'ANY ') })}>
              <code>{route.replace(/^\* /, 'ANY ')}</code>
            </a>
          </p>
        ))}
        {routes.length > FIRST_ROUTES && (
          <p>
            <a href={linkTo('routes', { plane, q: key })}>And {number(routes.length - FIRST_ROUTES)} more</a>
          </p>
        )}
      </header>
      {!external && file && <Source plane={plane} path={file} {...around} marked={followed} />}
      <Radius plane={plane} symbol={key} depth={shown.depth} />
      <UsesOf key={key} plane={plane} symbol={key} />
      <div class="columns">
        {Object.entries(lists).map(([title, symbols]: [string, Listed[]]) => (
          <section key={title} class="card">
            <header>
              <h3>{title}</h3>
              <span class="faint">
                {number(new Set(symbols.map((each) => each.key)).size)}
                {cursor && ' or more'}
              </span>
            </header>
            {symbols.length ? <Symbols plane={plane} symbols={symbols} /> : <p class="aside">None recorded.</p>}
          </section>
        ))}
      </div>
      {!external && <HistoryOf plane={plane} name={key} />}
      <Notes
        notes={[
          ...(totals.unresolved ? [`${counted(totals.unresolved, 'call')} in its body could not be resolved.`] : []),
          ...context.notes,
        ]}
      />
    </article>
  );
}
