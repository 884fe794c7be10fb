import { FactsBuilder } from '../../facts/builder.ts';
import { readConditions } from '../conditions.ts';
import type { FrontEnd } from '../language.ts';
import { loadParser, Source } from '../syntax.ts';
import { Descent } from '../walk.ts';
import { budgetFor } from './expansion.ts';
import { readModule } from './items.ts';

export async function loadFrontEnd(): Promise<FrontEnd> {
  const parse = await loadParser('rust');
  return (text) => {
    const { root, error } = parse(text);
    const b = new FactsBuilder(text);
    const source = new Source(text);
    const budget = budgetFor(text);
    const file = { b, source, lines: source, descent: new Descent(b), parse, macros: new Map(), budget };
    readModule(root, { file, scope: b.top, owner: b.module, module: b.module, shift: 0, nesting: 0 });
    file.descent.finish();
    readConditions(root, b);
    return { ...b.facts, partial: error };
  };
}
