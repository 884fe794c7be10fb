import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { MAX_LINES } from '../../answer/answer.ts';
import { groupBy, inTurns } from '../../common/collections.ts';
import { linkWithin } from '../common/address.ts';
import type { Api } from '../common/api.ts';
import { useLoad, useSession } from '../common/session.ts';
import type { Snippet } from '../common/types.ts';
import { number } from '../common/words.ts';
import { Loaded, Notes } from '../parts/states.tsx';
import { SourceLine } from './line.tsx';
import { tokensOf } from './tokens.ts';

const PAGES_AT_ONCE = 4;

export interface Span {
  plane: string;
  path: string;
  from?: number;
  to?: number;
  /** The line to mark and scroll to. */
  marked?: number;
}

const askPage = (api: Api, { plane, path, to = Infinity }: Span, start: number, ref?: string): Promise<Snippet> =>
  api.ask(plane, 'snippet', { name: `${path}:${start}-${Math.min(start + MAX_LINES - 1, to)}`, links: 'true', ref });

/** The pages from the start through the marked line, all of one commit. Colours depend on all that comes before a line. */
async function loadPages(api: Api, span: Span): Promise<Snippet[]> {
  const { from = 1, to = Infinity, marked = from } = span;
  const first = await askPage(api, span, from);
  if (!first.lines) return [first];
  const last = Math.min(marked + MAX_LINES / 4, to, first.totalLines);
  const starts = Array.from({ length: Math.floor((last - from) / MAX_LINES) }, (_, i) => from + (i + 1) * MAX_LINES);
  return [first, ...(await inTurns(starts, PAGES_AT_ONCE, (start) => askPage(api, span, start, first.commit)))];
}

function Lines({ span, loaded }: { span: Span; loaded: Snippet[] }): JSX.Element {
  const { api } = useSession();
  const [pages, setPages] = useState(loaded);
  const [failure, setFailure] = useState<string>();
  const [frame, end] = [useRef<HTMLPreElement>(null), useRef<HTMLButtonElement>(null)];
  const { path, start, totalLines, commit, notes: caveats } = loaded[0] as Snippet;
  const isPastEnd = (span.marked ?? 0) > totalLines;
  const notes = isPastEnd ? [`There is no line ${span.marked}: the file ends at ${totalLines}.`, ...caveats] : caveats;
  const lines = useMemo(
    () =>
      tokensOf(
        path,
        pages.flatMap((page) => page.lines),
      ),
    [pages],
  );
  const links = useMemo(
    () =>
      groupBy(
        pages.flatMap((page) => page.links ?? []),
        ({ line }) => line,
      ),
    [pages],
  );
  const next = start + lines.length;
  const left = Math.min(span.to ?? Infinity, totalLines) - next + 1;
  const goOn = (): void =>
    void askPage(api, span, next, commit).then(
      (page) => setPages((now) => (now === pages ? [...pages, page] : now)),
      (error: Error) => setFailure(error.message),
    );
  useEffect(() => {
    const watcher = new IntersectionObserver((seen) => seen.some(({ isIntersecting }) => isIntersecting) && goOn(), {
      root: frame.current,
      rootMargin: '400px',
    });
    if (end.current) watcher.observe(end.current);
    return () => watcher.disconnect();
  }, [pages]);
  useLayoutEffect(() => {
    const [box, line] = [frame.current, frame.current?.querySelector<HTMLElement>('[aria-current]')];
    if (!box || !line) return;
    box.scrollTop = line.offsetTop - box.clientHeight / 3;
    if (line.getBoundingClientRect().bottom > innerHeight) box.parentElement?.scrollIntoView();
  }, []);
  return (
    <>
      <pre ref={frame} class="source">
        {lines.map((tokens, i) => (
          <SourceLine
            key={start + i}
            plane={span.plane}
            number={start + i}
            tokens={tokens}
            links={links.get(start + i) ?? []}
            marked={start + i === span.marked}
          />
        ))}
        {left > 0 && (
          <button ref={end} type="button" onClick={goOn}>
            {failure ? `${failure} Try again` : `Show more (${number(left)} left)`}
          </button>
        )}
      </pre>
      {notes.length > 0 && (
        <figcaption>
          <Notes notes={notes} />
        </figcaption>
      )}
    </>
  );
}

/** Some lines of a file, or all of it. More are read as the reader scrolls. */
export function Source(span: Span): JSX.Element {
  const { api } = useSession();
  const { plane, path, from, marked } = span;
  const load = useLoad(() => loadPages(api, span), [span]);
  const isPart = from !== undefined;
  return (
    <figure class={isPart ? 'card' : 'card whole-file'}>
      <header>
        <h3>Source</h3>
        {isPart && (
          <a href={linkWithin({ plane, file: path, line: marked ?? from })} title="Show the whole file">
            <code>{path}</code>
          </a>
        )}
      </header>
      <Loaded load={load}>
        {(pages) =>
          pages[0]?.lines ? (
            <Lines key={JSON.stringify(span)} span={span} loaded={pages} />
          ) : (
            <p class="aside">{pages[0]?.reason ?? `${plane} has no file ${path}.`}</p>
          )
        }
      </Loaded>
    </figure>
  );
}
