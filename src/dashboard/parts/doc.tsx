// Shows a doc comment as prose. The tags of Javadoc, JSDoc, C# and reStructuredText are first put as Markdown. Only the
// parser's tokens are used, so whatever else looks like HTML stays text.
import { Lexer, type MarkedToken, type Token } from 'marked';
import type { ComponentChildren, JSX } from 'preact';

const ENTITIES = new Map(Object.entries({ lt: '<', gt: '>', amp: '&', quot: '"', nbsp: ' ' }));

const REWRITES: [pattern: RegExp, replacement: string][] = [
  [/<pre>\s*(?:\{@code\s([\s\S]*?)\}|(?:<code>)?([\s\S]*?)(?:<\/code>)?)\s*<\/pre>/g, '\n\n```\n$1$2\n```\n\n'],
  [/^>>>.*(?:\n(?!\n|```).*)*/gm, '\n```\n$&\n```\n'],
  [/^@example[ \t]*\n(?!\s*```)((?:(?!@\w).*\n?)+)/gm, '\n**example**\n```\n$1\n```\n'],
  [/\{@link(?:code|plain)?\s+[^\s{}|(]+(?:\([^(){}]*\))?[\s|]+([^\s{}|][^{}]*)\}/g, '$1'],
  [/\{@(?:link(?:code|plain)?\s+#?|(?:code|literal|value)\s+)((?:[^{}]|\{[^{}]*\})*)\}/g, '`$1`'],
  [/\{@inheritDoc\}/g, ''],
  // Go links a name by putting it in brackets, which elsewhere is plain text unless the name has a package.
  [/(?<=^|[\s(])\[(\*?\w+(?:[./]\w+)+)\](?=$|[\s.,;)])/g, '`$1`'],
  [/<(?:see|seealso|paramref|typeparamref)\s+\w+="(?:\w:)?([^"]*)"\s*\/>/g, '`$1`'],
  [/<(?:param|typeparam|exception)\s+\w+="([^"]*)">/g, '\n\n`$1` '],
  [/<returns>/g, '\n\n**returns** '],
  [/<\/?(?:code|c|tt)>/g, '`'],
  [/<\/?(?:b|strong)>/g, '**'],
  [/<\/?(?:i|em)>/g, '*'],
  [/<li>|<item>/g, '\n- '],
  [/<\/?(?:p|br|ul|ol|h\d|para|list|summary|remarks|example|value|blockquote)\s*\/?>/g, '\n\n'],
  [/<\/(?:a|li|item|see|param|typeparam|exception|returns)>|<(?:a|see)\s[^<>]*>|<inheritdoc\s*\/>/g, ''],
  [/(?::\w+)?:\w+:`[~.]?([^`]+)`/g, '`$1`'],
  [/^\.\. ([\w-]+)::/gm, '**$1**'],
  [/::$/gm, ':'],
  [/^\s*@(param|throws|exception)\s+(?:\{[^{}\n]*\}\s+)?(\S+)/gm, '\n**$1** `$2`'],
  [/^(@\w+) +\{([^{}\n]*)\}/gm, '$1 `$2`'],
  [/^\s*:(param|raises|type)\s+([^:\n]+):/gm, '\n**$1** `$2`'],
  [/^\s*(?:@([a-z]\w*)|:(returns?|rtype):)/gm, '\n**$1$2**'],
  // A short line, or one before `name:`, was ended on purpose. Any other was only wrapped.
  [/^(.{1,50}|.+(?=\n\*{0,2}[\w-]+(?: \(.*\))?:\s))\n(?=.)/gm, '$1  \n'],
];

const plain = (text: string): string =>
  text.replace(/&(?:#(\d{1,5})|(\w+));/g, (whole, code, name) =>
    code ? String.fromCodePoint(Number(code)) : (ENTITIES.get(name) ?? whole),
  );

const shown = (tokens: readonly Token[]): ComponentChildren => (tokens as MarkedToken[]).map(elementOf);

function elementOf(token: MarkedToken, i: number, all: readonly MarkedToken[]): ComponentChildren {
  // The stars of `2*3*4` and `image/*, */*` are text.
  if (token.raw.startsWith('*') && /[\w/]$/.test(all[i - 1]?.raw ?? '') && token.type === 'em') return token.raw;
  switch (token.type) {
    case 'paragraph':
    case 'heading':
      return <p>{shown(token.tokens)}</p>;
    case 'code':
      return <pre>{plain(token.text)}</pre>;
    case 'codespan':
      return <code>{plain(token.text)}</code>;
    case 'strong':
      // Python's `__init__` is a name.
      return token.raw.startsWith('_') ? token.raw : <b>{shown(token.tokens)}</b>;
    case 'em':
      return <i>{shown(token.tokens)}</i>;
    case 'br':
      return <br />;
    case 'hr':
      return null;
    case 'table':
      return <pre>{token.raw}</pre>;
    case 'list':
      return token.ordered ? <ol start={token.start || 1}>{shown(token.items)}</ol> : <ul>{shown(token.items)}</ul>;
    case 'list_item':
      return <li>{shown(token.tokens)}</li>;
    case 'link':
      // `handlers[0](event)` is code, and has no address.
      return /^(?:\w+:|[./#])/.test(token.href) || !token.raw.endsWith(')') ? shown(token.tokens) : token.raw;
    case 'blockquote':
      return shown(token.tokens);
    case 'text':
      return token.tokens ? shown(token.tokens) : plain(token.raw);
    case 'escape':
      return token.text;
    default:
      return token.raw;
  }
}

/** Past this, the rest is read in the source. It also bounds the time that the patterns take. */
const MAX_LENGTH = 8_000;

export function Doc({ text }: { text: string }): JSX.Element {
  const kept = text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
  const markdown = REWRITES.reduce((so, [pattern, replacement]) => so.replace(pattern, replacement), kept);
  return <div class="doc">{shown(Lexer.lex(markdown))}</div>;
}
