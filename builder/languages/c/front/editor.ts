import type { Draft } from './draft.ts';
import { closers, isWord, type Token } from './tokens.ts';
import { KEYWORDS } from './vocabulary.ts';

/** How macros are usually spelled: in capitals, or with the underscores that compilers reserve. */
export const MACRO = /^(?:_*[A-Z][A-Z\d_]{2,}|__[a-z]\w*|_[A-Z]\w*_)$/;

export const isName = (text = ''): boolean => isWord(text) && !KEYWORDS.has(text);

/** Edits a draft by token. Reads go on seeing the tokens as they were, and `edited` gives them as they have become. */
export class Editor {
  private readonly closers: Map<number, number>;
  /** The new text of each changed token, by its index. It is empty for one that was blanked. */
  private readonly changes = new Map<number, string>();

  constructor(
    readonly draft: Draft,
    readonly code: readonly Token[],
  ) {
    this.closers = closers(code);
  }

  at(i: number): string {
    return this.code[i]?.text ?? '';
  }

  /** The index of the bracket that closes the one at `i`. */
  closer(i: number): number | undefined {
    return this.closers.get(i);
  }

  /** The index after a name and its arguments. */
  after(i: number): number {
    return ((this.at(i + 1) === '(' && this.closer(i + 1)) || i) + 1;
  }

  /** The commas directly within the bracket at `open`. */
  commas(open: number): number[] {
    const found: number[] = [];
    for (let i = open + 1; i < (this.closer(open) ?? 0); i = (this.closer(i) ?? i) + 1)
      if (this.at(i) === ',') found.push(i);
    return found;
  }

  isChanged(i: number): boolean {
    return this.changes.has(i);
  }

  /** Replaces tokens with spaces. Returns `to`, the index after the last of them. */
  blank(from: number, to = from + 1): number {
    for (const [i, { start, text }] of this.code.slice(from, to).entries()) {
      this.draft.blank(start, start + text.length);
      this.changes.set(from + i, '');
    }
    return to;
  }

  /** Writes `text` over a token. It must be no longer than the token, so that no offset moves. */
  replace(i: number, text: string): void {
    this.blank(i);
    this.draft.overwrite((this.code[i] as Token).start, text);
    this.changes.set(i, text);
  }

  edited(): readonly Token[] {
    if (this.changes.size === 0) return this.code;
    return this.code.flatMap((token, i) => {
      const text = this.changes.get(i);
      return text === undefined ? token : text ? { ...token, text } : [];
    });
  }
}
