// Turns a C or C++ file into facts. No preprocessor runs: branches of `#if` are chosen, what the grammar cannot read is
// rewritten in place, and the result is parsed and walked.
import { type FileFacts, NONE } from '../../../facts/facts.ts';
import type { FrontEnd } from '../../../link/api.ts';
import { loadParser, type Parsed } from '../../../syntax/syntax.ts';
import { type Alternative, alternativesIn } from './branches.ts';
import { type LiveDirective, type Selected, selectBranches } from './conditionals.ts';
import { Draft } from './draft.ts';
import { type MacroHead, rewriteForGrammar } from './macro-uses.ts';
import { readAlternatives, statement } from './statements.ts';
import { isWord, type Lexed, type Token, tokenize } from './tokens.ts';
import { Walk } from './walk.ts';

/** How often a file is parsed, where the branches of its conditionals cannot be read together. */
const MAX_PASSES = 4;

const looksLikeCpp = (code: readonly Token[]): boolean =>
  code.some(({ text }, i) => {
    const next = code[i + 1]?.text;
    if (text === '::') return isWord(next) && isWord(code[i - 1]?.text);
    return text === 'template' ? next === '<' : /^(?:class|namespace|virtual|using)$/.test(text) && isWord(next);
  });

function readIncludes({ facts, source }: Walk, directives: readonly LiveDirective[]): number[] {
  return directives.flatMap(({ name, args: [first], end }) => {
    if (!first || !/^(?:include|import$)/.test(name)) return [];
    const written = /^(?:"[^"]+"|<[^>]+>)/.exec(source.text.slice(first.start, end))?.[0];
    const term = written ? facts.import(written) : NONE;
    const ref = written?.slice(1, -1) ?? first.text;
    facts.site('IMPORTS', term, facts.module, source.lineAt(first.start), first.start, ref);
    return written ? term : [];
  });
}

function read(text: string, lexed: Lexed, isCpp: boolean, parse: (text: string) => Parsed): FileFacts {
  const seen = new Set<Token>();
  const pass = (): Selected & Parsed & { heads: Map<number, MacroHead> } => {
    const draft = new Draft(text);
    const selected = selectBranches(draft, lexed, isCpp, seen);
    const heads = rewriteForGrammar(draft, selected, isCpp);
    return { ...selected, ...parse(draft.toString()), heads };
  };
  let last = pass();
  const { root, error, directives, conditions, heads } = last;
  const alternatives: Alternative[] = [];
  for (let passes = 1; last.lost !== undefined && passes < MAX_PASSES; passes++) {
    for (const token of last.code) seen.add(token);
    last = pass();
    alternatives.push(...alternativesIn(last.root, last.code, seen));
    for (const [start, head] of last.heads) heads.set(start, head);
  }
  const { lost } = last;
  alternatives.sort((a, b) => b.start - a.start);
  const walk = new Walk(text, isCpp, heads, alternatives);
  const { facts } = walk;
  const { module, top } = facts;
  facts.decl(module).extra = { namespace: '', isCpp, includes: readIncludes(walk, directives), conditions };
  walk.macros.read(directives);
  walk.macros.readTests(lexed.directives);
  const home = { decl: module, members: top };
  const place = { walk, home, members: top, parent: module, owner: module, namespace: '', path: '' };
  const outermost = { ...place, locals: undefined, scope: NONE };
  statement(root, outermost);
  readAlternatives(text.length, outermost);
  walk.descent.finish();
  const partial = error ?? (lost && `the conditional branch at line ${walk.source.lineAt(lost)} is not read`);
  if (partial) facts.facts.partial = partial;
  return facts.facts;
}

export async function loadFrontEnd(): Promise<FrontEnd> {
  const [c, cpp] = [await loadParser('c'), await loadParser('cpp')];
  return (text, extension) => {
    const lexed = tokenize(text);
    if (extension !== 'c' && (extension !== 'h' || looksLikeCpp(lexed.code))) return read(text, lexed, true, cpp);
    const facts = read(text, lexed, false, c);
    if (extension === 'c' || !facts.partial) return facts;
    const other = read(text, lexed, true, cpp);
    return other.partial ? facts : other;
  };
}
