// Renders an answer as plain text, cut to fit its budget of characters.
import { type Answer, DEFAULT_BUDGET, NO_COMMIT, type Section } from './answer.ts';

export function cutLine({ items, total = items.length, atLeast, more }: Section, shown: number): string[] {
  if (shown >= total && !atLeast) return [];
  const next = more ? `; continue: ${more(shown)}` : shown < items.length ? '; a larger budget shows more' : '';
  return [`… ${shown} of ${atLeast ? 'at least ' : ''}${total} shown${next}`];
}

function linesOf(section: Section, cap: number, width: number): string[] {
  const clip = (item: string): string =>
    item.length > width ? `${item.slice(0, width).replace(/[\ud800-\udbff]$/, '')}… (cut to fit the budget)` : item;
  const items = section.items.slice(0, cap).map(clip);
  const lines = [...(section.folded && items.length ? [items.join(', ')] : items), ...cutLine(section, items.length)];
  if (section.title === undefined) return lines;
  return [section.title, ...lines.map((line) => `  ${line.replaceAll('\n', '\n  ')}`)];
}

/** The largest number up to `most` that fits, or `least`. */
export function largest(least: number, most: number, fits: (n: number) => boolean): number {
  let [low, high] = [least, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Fits the budget by lowering one cap on all sections, so the longest lists give way first. No newline ends it. */
export function renderText({ commit, plane, ref, sections, notes, budget = DEFAULT_BUDGET }: Answer): string {
  const render = (cap: number, width: number): string =>
    [
      commit === NO_COMMIT
        ? 'synced: each plane at its default ref'
        : `synced: commit ${commit.slice(0, 12)}  plane ${plane}  ref ${ref}`,
      ...sections.flatMap((section) => linesOf(section, cap, width)),
      ...notes.map((note) => `note: ${note}`),
    ].join('\n');
  // The newline that a terminal adds counts too.
  const fits = (cap: number, width: number): boolean => render(cap, width).length < budget;
  const longest = Math.max(0, ...sections.map(({ items }) => items.length));
  const whole = render(longest, budget);
  if (whole.length < budget) return whole;
  // A list that showed nothing could never be continued, so a first item is clipped before it is dropped.
  const mostItems = (): number => largest(1, longest, (cap) => fits(cap, budget));
  const mostWidth = (): number => largest(80, budget, (width) => fits(1, width));
  if (fits(1, budget)) return render(mostItems(), budget);
  return fits(1, 80) ? render(1, mostWidth()) : render(0, 0);
}
