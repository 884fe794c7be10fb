import { FactsBuilder } from '../../../facts/builder.ts';
import type { FrontEnd } from '../../../link/api.ts';
import { readConditions } from '../../../syntax/conditions.ts';
import { loadParser, SourceText, type Syntax } from '../../../syntax/syntax.ts';
import { Descent } from '../../../syntax/walk.ts';
import { budgetFor } from './expansion.ts';
import { readModule } from './items.ts';

const ATTRIBUTE = /#\[(?:[^#[\]]|\[[^#[\]]*\])*\]/g;

/**
 * Blanks the attributes in broken parameter lists. The grammar allows a parameter only one, but rstest stacks several.
 */
function withoutParameterAttributes(root: Syntax, text: string): string {
  let [result, done] = ['', 0];
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node.type === 'parameters' && node.child('ERROR')) {
      result += text.slice(done, node.start) + node.text.replace(ATTRIBUTE, (found) => found.replace(/[^\n]/g, ' '));
      done = node.end;
    } else for (const child of node.children.toReversed()) stack.push(child);
  }
  return result + text.slice(done);
}

export async function loadFrontEnd(): Promise<FrontEnd> {
  const parse = await loadParser('rust');
  return (text) => {
    const first = parse(text);
    const { root, error } = first.error ? parse(withoutParameterAttributes(first.root, text), text) : first;
    const b = new FactsBuilder(text);
    const source = new SourceText(text);
    const budget = budgetFor(text);
    const file = { b, source, lines: source, descent: new Descent(b), parse, macros: new Map(), budget };
    readModule(root, { file, scope: b.top, owner: b.module, module: b.module, shift: 0, nesting: 0 });
    file.descent.finish();
    readConditions(root, b);
    return { ...b.facts, partial: error };
  };
}
