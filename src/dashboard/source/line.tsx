import type { ComponentChildren, JSX } from 'preact';
import type { NameLink } from '../../verbs/snippet/links.ts';
import { linkWithin } from '../common/address.ts';
import type { Token } from './tokens.ts';

const WORD = /([\p{L}\p{N}_]+[?!]?(?![=.:])|[\p{L}\p{N}_]+)/u;
const PROSE = new Set(['comment', 'string', 'doctag', 'regexp']);

type Props = { plane: string; number: number; tokens: readonly Token[]; links: readonly NameLink[]; marked: boolean };

/** An edge has a line and no column, so a name is a link only where it stands once in the line's code. */
export function SourceLine({ plane, number, tokens, links, marked }: Props): JSX.Element {
  const cut = tokens.map(({ text, kind }) => (links.length && !PROSE.has(kind) ? text.split(WORD) : [text]));
  const words = cut.flatMap((pieces) => pieces.filter((_, i) => i % 2));
  const linkOf = (word: string): NameLink | undefined =>
    links.find(({ name }) => name === word) ?? links.find(({ name }) => name === word.replace(/[?!]$/, ''));
  const show = (piece: string, i: number): ComponentChildren => {
    const link = i % 2 ? linkOf(piece) : undefined;
    if (!link || words.filter((word) => linkOf(word) === link).length > 1) return piece;
    return (
      <a href={linkWithin({ plane, symbol: link.key })} title={link.key}>
        {piece}
      </a>
    );
  };
  return (
    <span data-line={number} aria-current={marked ? 'location' : undefined}>
      {tokens.map(({ kind }, i) =>
        kind ? (
          <span key={i} data-token={kind}>
            {cut[i]?.map(show)}
          </span>
        ) : (
          cut[i]?.map(show)
        ),
      )}
      {'\n'}
    </span>
  );
}
