// The front end for TypeScript and JavaScript. It parses with oxc, and uses tree-sitter only to get past syntax errors.
import { type FileFacts, NONE } from '../../../facts/facts.ts';
import type { FrontEnd } from '../../../link/api.ts';
import { loadParser } from '../../../syntax/syntax.ts';
import { componentFacts } from './component.ts';
import { File } from './file.ts';
import { docImports, markExported } from './modules.ts';
import { hasNoTree, type Parse, parse } from './parse.ts';
import { recover } from './recover.ts';
import { markLocals } from './references.ts';
import { statements } from './statements.ts';
import { COMPONENT_FILE } from './vocabulary.ts';

/**
 * Adds key suffixes that tell declarations of one name apart. The ordinary value keeps the plain key, whatever the
 * order.
 */
function addSuffixes({ decls }: FileFacts): void {
  for (const decl of decls) {
    const { label, parent } = decl;
    if (label === 'Interface' || label === 'TypeAlias') decl.suffix = '(type)';
    else if (label === 'Namespace') decl.suffix = '(namespace)';
    else if (label && decl.static) decl.suffix = '(static)';
    else if (label && decls[parent]?.kind === 'function') decl.suffix = '(local)';
  }
}

function complete(file: File): void {
  file.descent.finish();
  for (const finish of file.afterwards) finish();
  markLocals(file);
  markExported(file);
  addSuffixes(file.facts);
  if (!file.isModule) file.note(file.module, { script: file.top });
}

function factsOf(text: string, extension: string, { program, comments }: Parse): File {
  const file = new File(text, extension.includes('ts'), comments);
  statements(file, program.body, { scope: file.top, hoist: file.top, owner: file.module, self: NONE });
  if (!file.typed) for (const { value } of comments) docImports(file, value);
  complete(file);
  return file;
}

export async function loadFrontEnd(): Promise<FrontEnd> {
  // This grammar only suggests what to blank around an error, so it does not matter that it cannot read `<T>x` casts.
  const tolerant = await loadParser('tsx');
  const readScript = (code: string, extension: string): Parse => {
    const first = parse(code, extension);
    return hasNoTree(first) ? { ...recover(code, extension, first, tolerant), errorAt: first.errorAt } : first;
  };
  return (text, extension): FileFacts => {
    if (COMPONENT_FILE.test(`.${extension}`)) return componentFacts(text, extension, readScript, complete);
    const first = parse(text, extension);
    const parsed = hasNoTree(first) ? recover(text, extension, first, tolerant) : first;
    const { facts, source } = factsOf(text, extension, parsed);
    if (first.errorAt === undefined) return facts;
    const recovered = parsed === first ? '' : '; broken statements were left out';
    const outcome = hasNoTree(parsed) ? '; nothing was read' : recovered;
    return { ...facts, partial: `syntax error at line ${source.lineAt(first.errorAt)}${outcome}` };
  };
}
