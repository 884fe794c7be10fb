// PHP's front end: one pass over a file. HTML around the PHP tags is skipped.
import { FactsBuilder } from '../../../facts/builder.ts';
import type { FrontEnd } from '../../../link/api.ts';
import { readConditions } from '../../../syntax/conditions.ts';
import { loadParser, SourceText } from '../../../syntax/syntax.ts';
import { Descent } from '../../../syntax/walk.ts';
import { namesIn } from './names.ts';
import type { Reader } from './place.ts';
import { statement } from './statements.ts';
import { Variables } from './variables.ts';

/** The grammar allows a promoted parameter only one word of visibility, so `public private(set)` loses its second. */
const forGrammar = (text: string): string =>
  text.replace(/\b(public|protected|private)[ \t]+\w+\(set\)/gi, (both, first: string) => first.padEnd(both.length));

export async function loadFrontEnd(readers: readonly Reader[]): Promise<FrontEnd> {
  const parse = await loadParser('php');
  return (text) => {
    const { root, error } = parse(forGrammar(text), text);
    const b = new FactsBuilder(text);
    const file = { b, text, source: new SourceText(text), descent: new Descent(b), readers };
    const variables = new Variables(b);
    statement(root, { file, scope: b.top, owner: b.module, names: namesIn(''), docTypes: new Map(), variables });
    variables.end();
    file.descent.finish();
    readConditions(root, b);
    if (error) b.facts.partial = error;
    return b.facts;
  };
}
