import { append, remembered } from '../../../../src/common/collections.ts';
import type { Linker, Relation, Sym, Unit } from '../../../link/api.ts';
import { MARK } from '../front/vocabulary.ts';

type RulesByMark = Map<string, { rule: Sym; needs: string[] }[]>;

function rulesOf(sheet: Unit): RulesByMark {
  const rules: RulesByMark = new Map();
  for (const [id, { extra }] of sheet.facts.decls.entries()) {
    for (const [needs, subject] of extra?.selectors ?? []) {
      for (const mark of subject) append(rules, mark, { rule: sheet.symbol(id), needs });
    }
  }
  return rules;
}

/** A file and the style sheets that it links or imports, directly or not. */
export function sheetsOf(linker: Linker, start: Unit): Set<Unit> {
  const sheets = new Set([start]);
  for (const unit of sheets) {
    for (const [kind, term] of unit.facts.sites) {
      const value = kind === 'IMPORTS' ? linker.denote(unit, term) : undefined;
      const sheet = value?.kind === 'module' ? value.parts[0]?.unit : undefined;
      if (sheet?.language.name === 'css') sheets.add(sheet);
    }
  }
  return sheets;
}

/**
 * Links each class and id of a page to the rules for it in that page's sheets, unless a rule needs a mark that the page
 * lacks.
 */
export function* stylings(linker: Linker, pages: readonly Unit[]): Generator<Relation> {
  const known = new Map<Unit, RulesByMark>();
  for (const page of pages) {
    const sheets = [...sheetsOf(linker, page)].map((sheet) => remembered(known, sheet, () => rulesOf(sheet)));
    const marked = page.facts.sites.flatMap(([, id, owner, line]) => {
      const term = page.facts.terms[id];
      return term?.[0] === 'op' && term[1] === MARK ? { mark: term[3] ?? '', owner, line } : [];
    });
    const [present, done] = [new Set(marked.map(({ mark }) => mark)), new Set<string>()];
    for (const { mark, owner, line } of marked) {
      if (done.size === done.add(`${owner} ${mark}`).size) continue;
      for (const { rule, needs } of sheets.flatMap((rules) => rules.get(mark) ?? [])) {
        if (needs.every((each) => present.has(each)))
          yield { type: 'REFERENCES', from: page.symbol(owner), to: rule, by: 'selector', line, ref: mark };
      }
    }
  }
}
