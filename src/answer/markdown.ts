import { type Answer, DEFAULT_BUDGET, NO_COMMIT, type Section } from './answer.ts';
import { oneLine } from './rows.ts';
import { cutLine, largest } from './text.ts';

const longestTicks = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

/** Text as a code span, in which nothing is a link, a mention or a tag. It is not for table cells, which `|` ends. */
export function codeSpan(text: string): string {
  const line = oneLine(text) || ' ';
  const fence = '`'.repeat(longestTicks(line) + 1);
  const padding = /^[` ]|[` ]$/.test(line) ? ' ' : '';
  return `${fence}${padding}${line}${padding}${fence}`;
}

/** Text as a fenced block that no line of it can close. */
export function codeBlock(text: string): string {
  const fence = '`'.repeat(Math.max(3, longestTicks(text) + 1));
  return `${fence}text\n${text.trimEnd()}\n${fence}`;
}

/** A word that no renderer turns into anything else. */
const PLAIN_WORD = /^\(?[a-z\d']+\)?[,:;.]?$/i;

/** A sentence that may hold users' text. Each word that is not plain becomes a code span. */
export const prose = (text: string): string =>
  oneLine(text)
    .trim()
    .replace(/\S+/g, (word) =>
      PLAIN_WORD.test(word) ? word : word.replace(/^(.+?)([,:;.]?)$/, (_, core, end) => codeSpan(core) + end),
    );

/** A list with more rows than this is folded into a `<details>` element. */
const OPEN_ROWS = 12;

function blockOf(section: Section, cap: number): string[] {
  const items = section.items.slice(0, cap);
  const lines = [...items, ...cutLine(section, items.length)];
  const title = section.title === undefined ? [] : [`#### ${prose(section.title)}`];
  if (lines.length === 0) return title;
  const block = codeBlock(lines.join('\n'));
  return [...title, lines.length > OPEN_ROWS ? `<details><summary>Show</summary>\n\n${block}\n\n</details>` : block];
}

/** Text for a quoted label in Mermaid, with each character that could be syntax or markup as an entity. */
export const mermaidText = (text: string): string =>
  text.replace(/[^\p{L}\p{N} /-]/gu, (char) => `#${char.codePointAt(0)};`);

/** Mermaid refuses a chart of more than 500 edges, and well before that nobody can read one. */
const DRAWN = 300;

function chartOf(diagram: readonly string[], cap: number): string[] {
  const lines = diagram.slice(0, Math.min(cap, DRAWN));
  const chart = lines.length
    ? [['```mermaid', 'flowchart LR', ...lines.map((line) => `  ${line}`), '```'].join('\n')]
    : [];
  return lines.length < diagram.length
    ? [...chart, `The chart shows ${lines.length} of its ${diagram.length} lines.`]
    : chart;
}

/** GitHub's Markdown, within the budget. Nothing that came from a repository is ever read as markup. */
export function renderMarkdown({
  verb,
  commit,
  plane,
  ref,
  sections,
  diagram = [],
  notes,
  budget = DEFAULT_BUDGET,
}: Answer): string {
  const render = (cap: number): string =>
    [
      `### Edgeplane: ${verb}`,
      commit === NO_COMMIT
        ? 'Each plane at its default ref'
        : `Commit ${codeSpan(commit.slice(0, 12))} of ${codeSpan(plane)}, ref ${codeSpan(ref)}`,
      ...chartOf(diagram, cap),
      ...sections.flatMap((section) => blockOf(section, cap)),
      notes.map((note) => `- ${prose(note)}`).join('\n'),
    ]
      .join('\n\n')
      .trimEnd();
  const longest = Math.max(diagram.length, ...sections.map(({ items }) => items.length));
  return render(largest(0, longest, (cap) => render(cap).length < budget));
}
