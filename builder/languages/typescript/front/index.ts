import { type FileFacts, NONE } from '../../../facts/facts.ts';
import type { FrontEnd } from '../../../link/api.ts';
import { loadParser } from '../../../syntax/syntax.ts';
import { componentFacts } from './component.ts';
import { File } from './file.ts';
import { docImports, markExported } from './modules.ts';
import { isEmptied, type Parse, parse } from './parse.ts';
import { recover } from './recover.ts';
import { dropLocalReferences } from './references.ts';
import { statements } from './statements.ts';
import { COMPONENT_FILE } from './vocabulary.ts';

/** Among namesakes, the value that its container exposes keeps the plain key, whichever is written first. */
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
  dropLocalReferences(file);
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
  // The JSX grammar reads all but TypeScript's angle-bracket casts, and it only proposes what to blank.
  const tolerant = await loadParser('tsx');
  const readScript = (code: string, extension: string): Parse => {
    const first = parse(code, extension);
    return isEmptied(first) ? { ...recover(code, extension, first, tolerant), errorAt: first.errorAt } : first;
  };
  return (text, extension): FileFacts => {
    if (COMPONENT_FILE.test(`.${extension}`)) return componentFacts(text, extension, readScript, complete);
    const first = parse(text, extension);
    const parsed = isEmptied(first) ? recover(text, extension, first, tolerant) : first;
    const { facts, source } = factsOf(text, extension, parsed);
    if (first.errorAt === undefined) return facts;
    const outcome = isEmptied(parsed)
      ? '; nothing was read'
      : parsed === first
        ? ''
        : '; broken statements were left out';
    return { ...facts, partial: `syntax error at line ${source.lineAt(first.errorAt)}${outcome}` };
  };
}
