import { type FileFacts, NONE } from '../../../facts/facts.ts';
import type { FrontEnd } from '../../language.ts';
import { loadParser, type Parsed } from '../../syntax.ts';
import { type LiveDirective, selectBranches } from '../source/conditionals.ts';
import { removeDisguises } from '../source/disguises.ts';
import { Draft } from '../source/draft.ts';
import { isWord, type Token, tokenize } from '../source/tokens.ts';
import { statement } from './statements.ts';
import { Walk } from './walk.ts';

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

function read(
  text: string,
  lexed: ReturnType<typeof tokenize>,
  isCpp: boolean,
  parse: (text: string) => Parsed,
): FileFacts {
  const draft = new Draft(text);
  const selected = selectBranches(draft, lexed.code, lexed.directives, isCpp);
  const { directives, lost } = selected;
  const walk = new Walk(text, isCpp, removeDisguises(draft, selected));
  const { facts } = walk;
  const { root, error } = parse(draft.toString());
  const { module, top } = facts;
  facts.decl(module).extra = { namespace: '', isCpp, includes: readIncludes(walk, directives) };
  walk.macros.read(directives);
  const home = { decl: module, members: top };
  const place = { walk, home, members: top, parent: module, owner: module, namespace: '', path: '' };
  statement(root, { ...place, locals: undefined, scope: NONE });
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
