// Expands one invocation of a `macro_rules!`. Each rule's pattern is matched against the argument tokens, and the first
// that fits has its template written out with what was captured:
//
//     ($($name:ident),*) => { $(fn $name() {})* }    with `a, b` gives    fn a() {} fn b() {}
//
// A fragment such as `$e:expr` is not parsed: it runs to the first token that Rust allows to follow it.
import type { Token } from './tokens.ts';

type Capture = Token[] | { each: Capture[] };
type Captures = Map<string, Capture>;

type Part =
  | { variable: string; kind: string }
  | { repeated: Part[]; separator: Token | undefined; times: string }
  | { token: Token; inner: Part[] | undefined };

/** The work that a file may still spend on its macros, in tokens read or written. It stops runaway expansions. */
export interface Budget {
  steps: number;
}

export const budgetFor = (text: string): Budget => ({ steps: 20_000 + 4 * text.length });

/** What it costs to parse an expansion, however short. */
const OVERHEAD = 50;
const AFTER_EXPRESSION = /^(?:[,;]|=>)$/;
const AFTER_TYPE = /^(?:[,;=|:>{]|=>|as|where)$/;
const FOLLOWERS: Readonly<Record<string, RegExp>> = {
  ty: AFTER_TYPE,
  path: /^(?:[,;=|:>{[]|=>|as|where)$/,
  pat: /^(?:[,=]|=>|if|in)$/,
};

function parseParts(tokens: readonly Token[], isPattern: boolean): Part[] {
  const parts: Part[] = [];
  for (let i = 0; i < tokens.length; i++) {
    const [token, next] = [tokens[i] as Token, tokens[i + 1]];
    if (token.text !== '$' || !next) parts.push({ token, inner: token.inner && parseParts(token.inner, isPattern) });
    else if (next.inner) {
      const separator = /^[*+?]$/.test(tokens[i + 2]?.text ?? '') ? undefined : tokens[i + 2];
      i += separator ? 3 : 2;
      parts.push({ repeated: parseParts(next.inner, isPattern), separator, times: tokens[i]?.text ?? '*' });
    } else {
      i += isPattern ? 3 : 1;
      parts.push({ variable: next.text, kind: tokens[i]?.text ?? '' });
    }
  }
  return parts;
}

const variablesIn = (parts: readonly Part[]): string[] =>
  parts.flatMap((part) =>
    'variable' in part ? part.variable : variablesIn('repeated' in part ? part.repeated : (part.inner ?? [])),
  );

/** Where a fragment that starts at `start` ends. */
function endOf(kind: string, tokens: readonly Token[], start: number): number | undefined {
  const text = (i: number): string => tokens[i]?.text ?? '';
  const one = (pattern: RegExp, at = start): number | undefined => (pattern.test(text(at)) ? at + 1 : undefined);
  if (kind === 'tt') return one(/./);
  if (kind === 'ident') return one(/^[\p{ID_Start}_][\p{ID_Continue}#]*$/u);
  if (kind === 'lifetime') return one(/^'\w+$/);
  if (kind === 'block') return one(/^\{/);
  if (kind === 'literal') return one(/^\d|["'#]$|^(?:true|false)$/, text(start) === '-' ? start + 1 : start);
  if (kind === 'vis') return text(start) === 'pub' ? (one(/^\(/, start + 1) ?? start + 1) : start;
  const follower = kind === 'item' ? /^[;{]$/ : (FOLLOWERS[kind] ?? AFTER_EXPRESSION);
  let [end, angles, inBars] = [start, 0, false];
  for (; end < tokens.length && (angles > 0 || inBars || !follower.test(text(end))); end++) {
    const opens = kind !== 'expr' || angles > 0 || end === start || text(end - 1) === '::';
    if (text(end) === '<' && opens) angles++;
    else if (text(end) === '>' && angles > 0) angles--;
    else if (text(end) === '|' && kind === 'expr') inBars = end === start || text(end - 1) === 'move';
  }
  if (kind === 'item') return end < tokens.length ? end + 1 : undefined;
  return end > start ? end : undefined;
}

class Expansion {
  constructor(private readonly budget: Budget) {}

  /**
   * Matches pattern parts against the tokens from `start`. Returns the index after the match, or undefined if it fails.
   */
  match(parts: readonly Part[], tokens: readonly Token[], start: number, captures: Captures): number | undefined {
    let at: number | undefined = start;
    for (const part of parts) {
      if (at === undefined || this.budget.steps-- < 0) return undefined;
      if ('repeated' in part) at = this.repeat(part, tokens, at, captures);
      else if ('variable' in part) {
        const end = endOf(part.kind, tokens, at);
        const taken = tokens.slice(at, end ?? at);
        this.budget.steps -= taken.length;
        // An expression is put in brackets, so that operators beside it in the template do not split it.
        captures.set(part.variable, part.kind === 'expr' && taken.length > 1 ? [{ text: '(', inner: taken }] : taken);
        at = end;
      } else {
        const { text, inner = [] } = tokens[at] ?? { text: '' };
        const fits = text === part.token.text && this.match(part.inner ?? [], inner, 0, captures) === inner.length;
        at = fits ? at + 1 : undefined;
      }
    }
    return at;
  }

  write(parts: readonly Part[], captures: Captures): Token[] {
    return parts.flatMap((part): Token[] => {
      if (this.budget.steps-- < 0) return [];
      if ('token' in part) return [{ text: part.token.text, inner: part.inner && this.write(part.inner, captures) }];
      if ('variable' in part) {
        const taken = captures.get(part.variable);
        if (!Array.isArray(taken)) return [{ text: part.variable === 'crate' ? 'crate' : `$${part.variable}` }];
        this.budget.steps -= sizeOf(taken);
        return taken;
      }
      const lists = variablesIn(part.repeated).flatMap((name) => {
        const taken = captures.get(name);
        return taken && !Array.isArray(taken) ? [{ name, each: taken.each }] : [];
      });
      return (lists[0]?.each ?? []).flatMap((_, i) => {
        const round = new Map(captures);
        for (const { name, each } of lists) round.set(name, each[i] ?? []);
        return [...(i > 0 && part.separator ? [part.separator] : []), ...this.write(part.repeated, round)];
      });
    });
  }

  private repeat(
    { repeated, separator, times }: Extract<Part, { repeated: Part[] }>,
    tokens: readonly Token[],
    start: number,
    captures: Captures,
  ): number | undefined {
    const rounds: Captures[] = [];
    let at = start;
    while (times !== '?' || rounds.length === 0) {
      const gap = rounds.length && separator ? 1 : 0;
      const round: Captures = new Map();
      const end =
        gap && tokens[at]?.text !== separator?.text ? undefined : this.match(repeated, tokens, at + gap, round);
      if (end === undefined || end === at) break;
      rounds.push(round);
      at = end;
    }
    for (const name of variablesIn(repeated))
      captures.set(name, { each: rounds.map((round) => round.get(name) ?? []) });
    return times === '+' && rounds.length === 0 ? undefined : at;
  }
}

const sizeOf = (tokens: readonly Token[]): number =>
  tokens.reduce((size, { text, inner }) => size + 1 + (text.length >> 3) + (inner ? sizeOf(inner) : 0), 0);

export interface MacroRule {
  pattern: Part[];
  template: Part[];
}

/** Parses the rules of a `macro_rules!`, given the tokens inside its outer brackets. */
export const rulesOf = (definition: readonly Token[]): MacroRule[] =>
  definition.flatMap(({ text }, i) => {
    const [pattern, template] = [definition[i - 1]?.inner, definition[i + 1]?.inner];
    return text === '=>' && pattern && template
      ? { pattern: parseParts(pattern, true), template: parseParts(template, false) }
      : [];
  });

/** Expands an invocation. Undefined if no rule fits, or the budget ran out. */
export function expand(rules: readonly MacroRule[], args: readonly Token[], budget: Budget): Token[] | undefined {
  budget.steps -= OVERHEAD;
  const expansion = new Expansion(budget);
  for (const { pattern, template } of rules) {
    const captures: Captures = new Map();
    if (expansion.match(pattern, args, 0, captures) !== args.length) continue;
    const written = expansion.write(template, captures);
    return budget.steps < 0 ? undefined : written;
  }
  return undefined;
}
