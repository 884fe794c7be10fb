// Shows a doc comment as prose. The tags of Javadoc, JSDoc, C# and reStructuredText are first put as Markdown. Only the
// parser's tokens are used, so whatever else looks like HTML stays text.
import { Lexer, type MarkedToken, type Token } from 'marked';
import type { ComponentChildren, JSX } from 'preact';

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', nbsp: ' ' };

const REWRITES: [pattern: RegExp, replacement: string][] = [
  [/<pre>\s*(?:\{@code\s([\s\S]*?)\}|(?:<code>)?([\s\S]*?)(?:<\/code>)?)\s*<\/pre>/g, '\n\n```\n$1$2\n```\n\n'],
  [/\{@(?:link(?:code|plain)?|code|literal|value)\s+#?([^{}|]*?)(?:\|[^{}]*)?\}/g, '`$1`'],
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
  [/^\s*@(param|throws|exception)\s+(?:\{[^{}\n]*\}\s+)?(\S+)/gm, '\n**$1** `$2`'],
  [/^\s*:(param|raises|type)\s+([^:\n]+):/gm, '\n**$1** `$2`'],
  [/^\s*(?:@(\w+)|:(returns?|rtype):)/gm, '\n**$1$2**'],
];

const plain = (text: string): string => text.replace(/&(\w+);/g, (whole, name) => ENTITIES[name] ?? whole);

const shown = (tokens: readonly Token[]): ComponentChildren => (tokens as MarkedToken[]).map(elementOf);

function elementOf(token: MarkedToken): ComponentChildren {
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
    case 'list':
      return <ul>{shown(token.items)}</ul>;
    case 'list_item':
      return <li>{shown(token.tokens)}</li>;
    case 'link':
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
