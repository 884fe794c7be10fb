// Keeps a reader's place while they move about: each view's last address, and each page's scroll position and focus.
import { type Address, EVERYWHERE, go, here, linkTo, type Params } from './address.ts';

interface Place {
  /** How far the window is scrolled, and then each part that scrolls within itself. */
  offsets: [left: number, top: number][];
  focus: string | undefined;
}

/** These parameters make another page of a view. Any other filters the page, or opens a drawer over it. */
const PAGE_PARAMS = ['symbol', 'file', 'line', 'folder', 'commit', 'around', 'group'];
/** The views that show one plane, which stays chosen from one of them to the next. */
const OF_ONE_PLANE = ['routes', 'code'];
const FOCUSABLE = 'main :is(a[href], input, select, button)';

const places = new Map<string, Place>();
const lastParams = new Map<string, Params>();
let lastPlane: string | undefined;
let [before, shown]: [Address | undefined, Address] = [undefined, here()];
let restoring: MutationObserver | undefined;

const linkOf = ({ view, params }: Address): string => linkTo(view, params);

const pageOf = ({ view, params }: Address): string =>
  JSON.stringify([view, OF_ONE_PLANE.includes(view) && params.plane, PAGE_PARAMS.map((name) => params[name])]);

const scrollers = (): Element[] => [
  document.documentElement,
  ...document.querySelectorAll('main :is(.scroll, .source)'),
];

const nameOf = (element: Element): string =>
  element.getAttribute('href') ?? element.getAttribute('aria-label') ?? element.textContent;

function currentPlace(): Place {
  const focused = document.activeElement;
  return {
    offsets: scrollers().map(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]),
    focus: focused?.matches(FOCUSABLE) ? nameOf(focused) : undefined,
  };
}

/** A page loads piece by piece, so its place is sought again after each piece, until the reader takes over. */
function restore({ offsets, focus }: Place): void {
  restoring = new MutationObserver(() => {
    const wanted = [...document.querySelectorAll<HTMLElement>(FOCUSABLE)].find((each) => nameOf(each) === focus);
    wanted?.focus({ preventScroll: true });
    for (const [i, scroller] of scrollers().entries()) scroller.scrollTo(...(offsets[i] ?? [0, 0]));
  });
  restoring.observe(document.body, { childList: true, subtree: true });
}

function note({ view, params }: Address): void {
  lastParams.set(view, params);
  if (OF_ONE_PLANE.includes(view) && params.plane !== EVERYWHERE) lastPlane = params.plane ?? lastPlane;
}

/** Marks the current entry of the history, and tells whether it had the mark, as one reached by Back or Forward has. */
function markEntry(): boolean {
  const wasMarked = history.state !== null;
  history.replaceState(true, '');
  return wasMarked;
}

/** Call it before the first render, so that it sees each page before the next one replaces it. */
export function keepPlaces(): void {
  history.scrollRestoration = 'manual';
  note(shown);
  markEntry();
  for (const type of ['wheel', 'pointerdown', 'keydown']) addEventListener(type, () => restoring?.disconnect(), true);
  addEventListener('hashchange', (event) => {
    const [left, next] = [shown, here()];
    shown = next;
    note(next);
    if (!(event instanceof CustomEvent && event.detail.replace)) before = left;
    if (pageOf(left) === pageOf(next)) return;
    const isReturn = markEntry();
    restoring?.disconnect();
    places.set(pageOf(left), currentPlace());
    scrollTo(0, 0);
    const place = places.get(pageOf(next));
    // A link to a line shows that line, wherever the page was left before.
    if (place && (isReturn || !next.params.line)) restore(place);
  });
}

/** The link to a view as it was left. If another plane has been chosen since, it starts afresh on that one. */
export function returnTo(view: string): string {
  const params = lastParams.get(view) ?? {};
  const isStale = OF_ONE_PLANE.includes(view) && params.plane !== lastPlane && params.plane !== EVERYWHERE;
  return linkTo(view, isStale ? { plane: lastPlane } : params);
}

/** Leaves a drawer for the page behind it, so that Back does not open it again. */
export function leaveFor(link: string): void {
  if (before && linkOf(before) === link) history.back();
  else go(link, true);
}
