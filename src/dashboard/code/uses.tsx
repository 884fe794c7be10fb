import type { JSX } from 'preact';
import { groupBy, sum } from '../../common/collections.ts';
import { linkWithin } from '../common/address.ts';
import { usePages } from '../common/pages.ts';
import type { Uses } from '../common/types.ts';
import { number } from '../common/words.ts';
import { useFirst } from '../parts/controls.tsx';
import { Loaded, More, Notes } from '../parts/states.tsx';
import { Pill } from '../parts/text.tsx';

const FIRST_LINES = 12;
const DOUBTS: Record<string, string> = { unresolved: 'May mean it', text: 'Text only' };

function Rows({ plane, pages, more }: { plane: string; pages: Uses[]; more: JSX.Element }): JSX.Element {
  const rows = pages.flatMap((page) => page.rows ?? []);
  const [shown, rest] = useFirst(rows, FIRST_LINES);
  return (
    <>
      {rows.length === 0 && !pages.at(-1)?.cursor && <p class="aside">No line uses it by name.</p>}
      {[...groupBy(shown, ({ evidence, file }) => `${evidence} ${file}`)].map(([id, own]) => (
        <div key={id} class="use-lines">
          <small>{own[0]?.file}</small>
          {own.map(({ file, line, text, kind, evidence }) => (
            <a key={line} href={linkWithin({ plane, file, line })}>
              <span class="faint">{line}</span> <code>{text.trim()}</code>
              {DOUBTS[evidence] && <Pill tone="muted">{DOUBTS[evidence]}</Pill>}
              {kind === 'write' && <Pill tone="warn">Writes</Pill>}
            </a>
          ))}
        </div>
      ))}
      {rest || more}
      {!!pages[0]?.notes.length && (
        <figcaption>
          <Notes notes={pages[0].notes} />
        </figcaption>
      )}
    </>
  );
}

/** Every line that uses a symbol: first those that are bound to it, then those that may mean it. */
export function UsesOf({ plane, symbol }: { plane: string; symbol: string }): JSX.Element {
  const pages = usePages<Uses>(plane, 'uses', { name: symbol });
  const [first] = pages.value ?? [];
  return (
    <figure class="card" aria-label="Uses">
      <header>
        <h3>Uses</h3>
        {first?.status === 'ok' && (
          <span class="faint">
            {number(sum(Object.values(first.totals)))}
            {first.atLeast && ' or more'}
          </span>
        )}
      </header>
      <Loaded load={pages}>{(all) => <Rows plane={plane} pages={all} more={<More pages={pages} />} />}</Loaded>
    </figure>
  );
}
