// Takes what a folder says of itself from its README, in Markdown, reStructuredText or plain text.
import { remembered } from '../../../src/common/collections.ts';
import { folderOf } from '../../../src/common/paths.ts';
import type { FolderSummary } from '../../../src/format/code/overview.ts';
import type { Codebase } from '../code/codebase.ts';
import { textOf } from '../code/numbering.ts';

type Readme = FolderSummary['readme'];

const [READ, TEXT, SENTENCE] = [20_000, 450, 110];
const README = /(?:^|\/)readme(?:\.(?:md|markdown|mdx|rst|adoc|txt))?$/i;
const HEADING = /^(?:#{1,6} |=+ )(.+)$|^(.+)\n(?:={3,}|-{3,}|~{3,})$|<h[1-6][^>]*>(.*)<\/h[1-6]>/m;
/** Lists, tables, quotes, directives, definitions of links and indented code. */
const NO_PROSE = /^(?:\s*(?:[-*+] |\d+\. |[|>:]|\.\. |\[[^\]]+\]: )| {4}(?!\s*<)|\t)/;
/** Past one of these headings a README tells how to use the thing, and no longer what it is. */
const INSTRUCTIONS =
  /install|usage|get(?:ting)? started|set ?up|quick ?start|prerequisite|requirement|build|running|licen[cs]e|contribut|sponsor|local|docker/i;

/** After a short opening, only a section with such a heading goes on to say what the thing is. */
const DESCRIBES = /about|description|overview|introduction|what|why|summary/i;
/** A pointer to the README's translations, or what a generator says of itself. */
const ASIDE = /\bother languages\b|\btranslations?:|^This \w+ was (?:generated|bootstrapped) with\b/i;

/** A last sentence that only opens a list or a block of code. */
const LEAD_IN = /(?:^|(?<=\. ))[^.]*:$/;
const LINK = /\[([^[\]]*)\](?:\([^()]*\)|\[[^[\]]*\])/g;

const plain = (markup: string): string =>
  markup
    .replace(/!\[[^[\]]*\](?:\([^()]*\)|\[[^[\]]*\])?|<[^<>]*>|&\w+;|\|[\w -]+\|/g, '')
    .replace(LINK, '$1')
    .replace(/\*\*|`_|`/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** A row of links or badges has few words of its own. */
const isProse = (block: string): boolean =>
  !NO_PROSE.test(block) &&
  plain(
    block
      .replace(/<a\b[^<>]*>[^<>]*<\/a>/g, '')
      .replace(LINK, '')
      .replace(LINK, ''),
  )
    .split(/ |[\u3000-\u9fff]/)
    .filter((word) => word.length !== 1).length > 3;

function clipped(text: string, most: number): string {
  if (text.length <= most) return text;
  const end = text.lastIndexOf('. ', most);
  return end > most / 2 ? text.slice(0, end + 1) : `${text.slice(0, most).replace(/ \S*$|[\ud800-\udbff]$/, '')}…`;
}

/** Leaves out an announcement that stands above the title in a smaller heading, and is a sentence where a title is a name. */
function fromTitle(markup: string): string {
  const headings = [...markup.matchAll(/^(#{1,6}) .*|<h([1-6])\b.*/gm)].slice(0, 4);
  const levels = headings.map(([, marks, digit]) => marks?.length ?? Number(digit));
  const title = headings.find((_, i) => (levels[i] as number) < (levels[0] as number));
  return title && plain(headings[0]?.[0] ?? '').split(' ').length > 8 ? markup.slice(title.index) : markup;
}

function read(path: string, whole: string): Readme {
  const markup = whole
    .slice(0, READ)
    .replace(/\r\n?/g, '\n')
    .replace(/^---\n.*?\n---\n|<!--.*?(?:-->|$)|```.*?(?:```|$)/gs, '\n\n')
    .replace(/^#{1,6} .*$/gm, '\n$&\n');
  let [title, text, isOffTopic] = ['', '', false];
  for (const block of fromTitle(markup)
    .split(/\n\s*\n/)
    .map((each) => each.replace(/^\n+/, ''))) {
    const heading = HEADING.exec(block);
    const words = plain(heading?.slice(1).find(Boolean) ?? '');
    if (heading && (text.length > 60 || (title && INSTRUCTIONS.test(words)))) break;
    if (heading && text) isOffTopic = !DESCRIBES.test(words);
    if (isOffTopic) continue;
    if (!text) title ||= words;
    const rest = heading ? block.replace(heading[0], '') : block;
    if (isProse(rest) && !ASIDE.test(plain(rest)))
      text = `${text.replace(/(?<=\w)$/, '.')} ${plain(rest).replace(LEAD_IN, '')}`.trim();
    if (text.length > TEXT / 2) break;
  }
  return { path, title: clipped(title, SENTENCE), text: clipped(text, TEXT) };
}

export class Readmes {
  private readonly paths = new Map<string, string>();
  private readonly readmes = new Map<string, Readme>();

  constructor(private readonly codebase: Codebase) {
    for (const { path, kind } of codebase.files.values())
      if (kind === 'text' && README.test(path) && !this.paths.has(folderOf(path))) this.paths.set(folderOf(path), path);
  }

  of(folder: string): Readme {
    const path = this.paths.get(folder) ?? (folder ? undefined : (this.paths.get('.github') ?? this.paths.get('docs')));
    return path === undefined ? null : remembered(this.readmes, path, () => read(path, this.codebase.text(path)));
  }

  /** The first sentence of a folder's README, or of the doc comment of its package. */
  sentenceOn(folder: string): string | undefined {
    const docs = ['__init__.py', 'doc.go', 'mod.rs'].map((name) => {
      const module = this.codebase.files.get(`${folder}/${name}`)?.declared.find(({ label }) => label === 'Module');
      return textOf(module?.properties.doc_comment)
        ?.slice(0, TEXT)
        .trim()
        .split(/\n\s*\n|\n[=-]{3}/)[0];
    });
    const text = [this.of(folder)?.text, ...docs].find(Boolean);
    return text && clipped(plain(text).replace(/(?<=\w{2}[.!?]) .*/, ''), SENTENCE);
  }
}
