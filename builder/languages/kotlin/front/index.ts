// Kotlin's front end: reads a file's package and imports, and then its declarations.
import { FactsBuilder } from '../../../facts/builder.ts';
import { type FileFacts, NONE, type ScopeId, Space } from '../../../facts/facts.ts';
import type { FrontEnd } from '../../../link/api.ts';
import { readConditions } from '../../../syntax/conditions.ts';
import { use } from '../../../syntax/place.ts';
import { loadParser, type Syntax } from '../../../syntax/syntax.ts';
import { Descent } from '../../../syntax/walk.ts';
import { importQualifiers } from '../../java/front/names.ts';
import { addInvokedVariables } from './calls.ts';
import { declare } from './classes.ts';
import { expression } from './expressions.ts';
import { annotationsBefore } from './heads.ts';
import { declareProperty } from './members.ts';
import { nameOf, type Place } from './place.ts';
import { parseKotlin } from './simplify.ts';
import { NO_TYPE, ONLY_TYPE } from './vocabulary.ts';

const FILE_CLASS = /^@file:\s*(?:kotlin\.jvm\.)?JvmName\("(\w+)"\)/m;

const dottedName = (node: Syntax | undefined): Syntax[] => node?.child('qualified_identifier')?.children ?? [];

function readImport(node: Syntax, singles: ScopeId, wildcards: ScopeId, at: Place): void {
  const { b } = at.file;
  const segments = dottedName(node);
  const [first, last] = [segments[0], segments.at(-1)];
  if (!first || !last) return;
  const name = segments.map(nameOf).join('.');
  importQualifiers(node.hasToken('*') ? segments : segments.slice(0, -1), at);
  if (node.hasToken('*')) {
    b.open(wildcards, b.import(`${name}.*`));
    return;
  }
  const alias = nameOf(node.child('identifier') ?? last);
  use('IMPORTS', b.import(name), last, first, at);
  b.bind(singles, alias, b.import(name + ONLY_TYPE), Space.type);
  b.bind(singles, alias, b.import(name + NO_TYPE), Space.value | Space.method);
}

function factsOf(text: string, { root, error, preambles }: ReturnType<typeof parseKotlin>): FileFacts {
  const b = new FactsBuilder(text);
  const header = root.child('package_header');
  const name = dottedName(header).map(nameOf).join('.');
  // A name is looked up in the single imports, then the package (which has this file's declarations), then wildcards.
  const wildcards = b.scope(NONE);
  const siblings = b.scope(wildcards);
  const singles = b.scope(siblings);
  b.open(siblings, b.import(`${name}.`));
  const members = b.scope(NONE);
  const facade = b.declare({ kind: 'type', name: '', parent: b.module, partOf: b.module, members });
  b.decl(b.module).extra = { package: name, singles, facade, facadeName: FILE_CLASS.exec(text)?.[1] ?? '' };
  const file = { b, text, descent: new Descent(b), preambles, annotationsRead: new Set<Syntax>(), facade: members };
  const at: Place = { file, scope: singles, owner: b.module };
  annotationsBefore(header, at);
  for (const { start } of dottedName(header)) b.local(start);
  // The parser's error recovery may leave whole declarations inside an ERROR node.
  for (const node of root.children.flatMap((part) => (part.type === 'ERROR' ? part.children : part))) {
    if (node.type === 'import') readImport(node, singles, wildcards, at);
    else if (node.type === 'property_declaration') declareProperty(node, b.top, at);
    else if (node !== header && !declare(node, b.top, at)) expression(node, { ...at });
  }
  file.descent.finish();
  addInvokedVariables(b);
  readConditions(root, b);
  return { ...b.facts, partial: error };
}

export async function loadFrontEnd(): Promise<FrontEnd> {
  const parse = await loadParser('kotlin');
  return (text) => factsOf(text, parseKotlin(parse, text));
}
