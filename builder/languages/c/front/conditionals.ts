// Reads the `#if` groups of a file, and decides which of their branches the grammar is given.
import type { Draft } from './draft.ts';
import { isName } from './editor.ts';
import { type Directive, isWord, type Lexed, type Token } from './tokens.ts';
import type { Condition } from './vocabulary.ts';

interface Branch {
  opener: Directive;
  closer: Directive;
}

interface Group {
  opener: Directive;
  start: number;
  /** The tests of the conditional's branches so far. */
  tests: string[];
  /** The present branch is an include guard, or is the same in every build. */
  certain: boolean;
  /** The branches before the present one that some build compiles. */
  live: Branch[];
  dead: boolean;
  /** An earlier branch is always taken, or the whole group is dead. */
  taken: boolean;
  /** Some build leaves the present branch out. An include guard does not count. */
  varies: boolean;
}

export interface LiveDirective extends Directive {
  varies: boolean;
  /** Whether a `#define` stands under `#ifndef` of its own name, and so gives way to an earlier one. */
  yields: boolean;
}

export interface Selected {
  code: Token[];
  directives: LiveDirective[];
  conditions: Condition[];
  /** The offset of the first branch that holds an unread call and had to be left out. */
  lost: number | undefined;
}

function testOf({ name, args }: Directive): string {
  const test = args.flatMap(({ text }) => (/^(?:defined|[()])$/.test(text) ? [] : text)).join('');
  return name.endsWith('ndef') ? `!${test}` : test;
}

const negated = (test: string): string => (/^!\w+$/.test(test) ? test.slice(1) : `!${test}`);

/** Decides a test such as `#if 0`, which is the same in every build. Any other test stays open. */
function truthOf({ name, args }: Directive, isCpp: boolean): boolean | undefined {
  if (name === 'else') return true;
  const test = args.map(({ text }) => text).join('');
  if (test === '0' || test === '1') return test === '1';
  const [asked, not] = /^(!?)(?:defined)?\(?__cplusplus\)?(?:\|\|defined\(?c_plusplus\)?)?$/.exec(test) ?? [];
  return asked ? isCpp !== (not === '!' || name.endsWith('ndef')) : undefined;
}

function definesAbsent({ args, name }: Directive, inner: Directive): boolean {
  const tested = name === 'ifndef' || args[0]?.text === '!' ? args.findLast(({ text }) => isWord(text)) : undefined;
  return tested !== undefined && inner.name === 'define' && inner.args[0]?.text === tested.text;
}

const isGuard = (opener: Directive, next: Directive | undefined): boolean =>
  !!next && definesAbsent(opener, next) && next.args.length < 3;

/** Whether a branch is whole declarations, statements or items, so that another can follow it. */
function standsAlone(tokens: readonly Token[]): boolean {
  let depth = 0;
  for (const { text } of tokens) {
    if (text === '{' || text === '(') depth++;
    else if ((text === '}' || text === ')') && --depth < 0) return false;
  }
  return depth === 0 && tokens[0]?.text !== 'else' && /^[;},:]$/.test(tokens.at(-1)?.text ?? ';');
}

const hasCall = (tokens: readonly Token[], read: ReadonlySet<Token>): boolean =>
  tokens.some((token, i) => tokens[i + 1]?.text === '(' && isName(token.text) && !read.has(token));

/**
 * Blanks the directives, and keeps every branch of each conditional where they can be read one after another.
 * Where they cannot, as with two heads for one body, one stands: the first, or on a later pass the first with a call
 * that is not among the tokens already `read`.
 */
export function selectBranches(
  draft: Draft,
  { code, directives }: Lexed,
  isCpp: boolean,
  read: ReadonlySet<Token>,
): Selected {
  const dropped = new Uint8Array(code.length);
  const selected: Selected = { code, directives: [], conditions: [], lost: undefined };
  const groups: Group[] = [];
  const tokensOf = ({ opener, closer }: Branch): Token[] =>
    code.slice(opener.index, closer.index).filter((_, i) => !dropped[opener.index + i]);
  const drop = ({ opener, closer }: Branch): void => {
    dropped.fill(1, opener.index, closer.index);
    draft.blank(opener.start, closer.start);
  };
  const enter = (group: Group, opener: Directive, next: Directive | undefined): void => {
    const truth = truthOf(opener, isCpp);
    group.opener = opener;
    group.dead = group.taken || truth === false;
    group.taken ||= truth === true;
    group.certain = group.live.length === 0 && (truth !== undefined || isGuard(opener, next));
    group.varies ||= !group.certain;
  };
  const reconcile = (live: Branch[]): void => {
    const [first, last] = [live[0]?.opener, live.at(-1)?.closer];
    if (!first || !last || live.length < 2) return;
    if (live.every((branch) => standsAlone(tokensOf(branch)))) {
      // Where only one statement may stand, they become a block.
      const [before, after] = [code[first.index - 1]?.text, code[last.index]?.text];
      if (before !== 'do' && (before !== ')' || after !== 'else')) return;
      draft.overwrite(first.start, '{');
      draft.overwrite(last.start, '}');
      return;
    }
    const written = live.filter((each) => tokensOf(each).length);
    const kept = (read.size > 0 && written.find((each) => hasCall(tokensOf(each), read))) || written[0];
    for (const branch of written.filter((each) => each !== kept)) {
      if (hasCall(tokensOf(branch), read)) selected.lost ??= branch.opener.start;
      drop(branch);
    }
  };

  directives.forEach((directive, i) => {
    draft.blank(directive.start, directive.end);
    const group = groups.at(-1);
    if (directive.name.startsWith('if')) {
      const inherited = { taken: !!group?.dead, varies: !!group?.varies };
      const opening = { opener: directive, start: directive.start };
      const inner = { ...opening, ...inherited, tests: [], certain: true, live: [], dead: false };
      groups.push(inner);
      enter(inner, directive, directives[i + 1]);
    } else if (group && /^(?:el|endif$)/.test(directive.name)) {
      const branch = { opener: group.opener, closer: directive };
      if (group.dead) drop(branch);
      else group.live.push(branch);
      const own = testOf(group.opener);
      const test = [...group.tests.slice(-4).map(negated), ...(own ? [own] : [])].join('&&');
      group.tests.push(own);
      if (!group.dead && !group.certain)
        selected.conditions.push({ start: group.opener.start, end: directive.start, group: group.start, test });
      if (directive.name !== 'endif') enter(group, directive, undefined);
      else reconcile(groups.pop()?.live ?? []);
    } else if (!group?.dead) {
      const yields = groups.some(({ opener }) => definesAbsent(opener, directive));
      selected.directives.push({ ...directive, varies: !!group?.varies, yields });
    }
  });
  return { ...selected, code: code.filter((_, i) => !dropped[i]) };
}
