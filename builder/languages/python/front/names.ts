// Records the names that a call's arguments spell: keywords, which may set fields, and attributes named by strings.
import { NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { stringValue } from './strings.ts';
import type { Walk } from './walk.ts';

/** Functions that copy their first argument, and set the fields that their keywords name. */
const COPIES = /^(?:(?:dataclasses|copy)\.replace|attrs?\.evolve)$/;
/** Functions whose first two arguments are an object and the name of its attribute. */
const READS_ATTRIBUTE = /^builtins\.(?:get|has)attr$/;
const WRITES_ATTRIBUTE =
  /^(?:builtins\.(?:set|del)attr|monkeypatch\.setattr|(?:unittest\.)?mock(?:er)?\.patch\.object)$/;
/** Functions that replace what a dotted path names. */
const PATCHES = /^(?:(?:unittest\.)?mock(?:er)?\.patch|monkeypatch\.setattr)$/;

export function recordKeywords(walk: Walk, origin: string, callee: TermId, args: readonly Syntax[]): void {
  const { facts } = walk;
  for (const arg of args) {
    const name = arg.type === 'keyword_argument' ? arg.field('name') : undefined;
    if (!name) continue;
    const taker = COPIES.test(origin) ? facts.op('class', args[0]?.term ?? NONE) : callee;
    const method = facts.facts.terms[callee];
    const kind = method?.[0] === 'member' && method[2].startsWith('filter') ? 'REFERENCES' : 'WRITES';
    walk.site(kind, facts.term(['op', 'keyword', [taker], name.text]), name, name.text);
  }
}

export function recordNamesInStrings(walk: Walk, origin: string, [first, second]: readonly Syntax[]): void {
  const { facts } = walk;
  if (first?.type === 'string') {
    const path = (PATCHES.test(origin) && stringValue(first)) || '';
    if (!/^\w+(?:\.\w+)+$/.test(path)) return;
    const [top = '', ...names] = path.split('.');
    let [term, written] = [facts.import(top), top];
    for (const [i, name] of names.entries()) {
      const offset = written.length + 1;
      [term, written] = [facts.member(term, name), `${written}.${name}`];
      const kind = i === names.length - 1 ? 'WRITES' : 'REFERENCES';
      walk.siteWithin(kind, term, first.child('string_content') ?? first, offset, written);
    }
  } else if (first && second?.type === 'string') {
    const kind = READS_ATTRIBUTE.test(origin) ? 'REFERENCES' : WRITES_ATTRIBUTE.test(origin) && 'WRITES';
    const name = kind && stringValue(second);
    if (name) walk.site(kind, facts.member(first.term, name), second.child('string_content') ?? second, name);
  }
}
