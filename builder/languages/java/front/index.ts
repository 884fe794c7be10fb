// Java's front end: reads a file's package and imports, and then its types.
import { docOf, FactsBuilder } from '../../../facts/builder.ts';
import { type FileFacts, NONE, type ScopeId, Space } from '../../../facts/facts.ts';
import type { FrontEnd } from '../../../link/api.ts';
import { readConditions } from '../../../syntax/conditions.ts';
import { loadParser, type Parsed, type Syntax } from '../../../syntax/syntax.ts';
import { Descent } from '../../../syntax/walk.ts';
import { anonymousClass, declareType, TYPE_LABELS } from './classes.ts';
import { expression } from './expressions.ts';
import { annotationsWithin } from './modifiers.ts';
import { importQualifiers } from './names.ts';
import { type ClassReader, type Place, partsOf, use } from './place.ts';
import { segmentsOf } from './types.ts';

/** Valid Java that the grammar refuses: an annotation before `...`, and a NUL in a string. */
const UNPARSED = /@[\w.]{0,80}\w(?= *\.\.\.)|\0/g;

const dottedName = (declaration: Syntax | undefined): Syntax[] => {
  const name = partsOf(declaration).find(({ type }) => type.endsWith('identifier'));
  return name ? segmentsOf(name) : [];
};

const joined = (segments: readonly Syntax[]): string => segments.map(({ text }) => text).join('.');

function readImport(node: Syntax, singles: ScopeId, wildcards: ScopeId, at: Place): void {
  const { b, imports } = at.file;
  const segments = dottedName(node);
  const [first, last] = [segments[0], segments.at(-1)];
  if (!first || !last) return;
  const isWildcard = node.child('asterisk') !== undefined;
  const isStatic = node.hasToken('static');
  const name = joined(segments) + (isWildcard && !isStatic ? '.*' : '');
  imports.push(name);
  const source = b.import(isStatic && !isWildcard ? joined(segments.slice(0, -1)) : name);
  const path = isStatic && !isWildcard ? segments.slice(0, -1) : segments;
  // A package is no node, and the types that the file takes from it have edges of their own.
  const imported = isStatic || !isWildcard ? path.at(-1) : undefined;
  importQualifiers(imported ? path.slice(0, -1) : path, at);
  if (imported) use('IMPORTS', source, imported, first, at);
  if (isWildcard) b.open(wildcards, source);
  else if (!isStatic) b.bind(singles, last.text, source, Space.type);
  else {
    const spaces = [Space.value, Space.method, ...(/^\p{Lu}.*\p{Ll}/u.test(last.text) ? [Space.type] : [])];
    for (const space of spaces) b.bind(singles, last.text, b.member(source, last.text, space), space);
    use('REFERENCES', b.member(source, last.text), last, first, at);
  }
}

function factsOf(text: string, { root, error }: Parsed, readers: readonly ClassReader[]): FileFacts {
  const b = new FactsBuilder(text);
  const declaration = root.child('package_declaration');
  const name = joined(dottedName(declaration));
  const comment = declaration?.previous?.text;
  // A name is looked up in the file's own types, then its single imports, its package, and last its wildcard imports.
  const wildcards = b.scope(NONE);
  const siblings = b.scope(wildcards);
  const singles = b.scope(siblings);
  b.open(siblings, b.import(`${name}.`));
  const at: Place = { file: { b, text, descent: new Descent(b), imports: [], readers }, scope: b.top, owner: b.module };
  Object.assign(b.facts.scopes[b.top] ?? {}, { parent: singles });
  b.decl(b.module).extra = { package: name };
  for (const { start } of dottedName(declaration)) b.local(start);
  if (comment?.startsWith('/**') && root.children.at(-1) === declaration) b.decl(b.module).doc = docOf(comment);

  // A compact source file is the body of a class with no name.
  const isCompact = root.child('method_declaration') !== undefined;
  for (const node of partsOf(root)) {
    if (node.type === 'import_declaration') readImport(node, singles, wildcards, at);
    else if (node === declaration) annotationsWithin(node, at);
    else if (isCompact || node.type === 'module_declaration') continue;
    else if (TYPE_LABELS[node.type]) declareType(node, b.top, at);
    else expression(node, at);
  }
  if (isCompact) anonymousClass(root, b.type(b.import('java.lang.Object')), at);
  at.file.descent.finish();
  readConditions(root, b);
  return { ...b.facts, partial: error };
}

export async function loadFrontEnd(readers: readonly ClassReader[]): Promise<FrontEnd> {
  const parse = await loadParser('java');
  return (text) => factsOf(text, parse(text.replace(UNPARSED, (found) => ' '.repeat(found.length))), readers);
}
