import type { Extra, TermId } from '../../../facts/facts.ts';
import type { FrontEnd } from '../../../link/api.ts';
import { readConditions } from '../../../syntax/conditions.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { reassign, specsOf } from './declarations.ts';
import { docAbove } from './nodes.ts';
import { loadGoParser } from './parse.ts';
import { statement } from './statements.ts';
import { Walk } from './walk.ts';

/** The file's build constraint as one expression, from `//go:build` or the older `// +build` lines. */
function constraintOf(root: Syntax): string | undefined {
  const start = root.child('package_clause')?.start ?? 0;
  const comments = root.children.filter((node) => node.end <= start).map(({ text }) => text.trim());
  const stated = comments.find((text) => text.startsWith('//go:build '))?.slice('//go:build '.length);
  const lines = comments.flatMap((text) => /^\/\/\s*\+build\s+(.+)/.exec(text)?.[1] ?? []);
  const older = lines.map((line) => `(${line.replace(/\s+/g, '||').replaceAll(',', '&&')})`).join('&&');
  return stated ?? (older || undefined);
}

/** Binds the imports that state a name, and returns the others: only the imported package knows what it is called. */
function readImports(walk: Walk, root: Syntax): TermId[] {
  const { facts } = walk;
  const unnamed: TermId[] = [];
  for (const spec of root.children.filter(({ type }) => type === 'import_declaration').flatMap(specsOf)) {
    const [literal, name] = [spec.field('path'), spec.field('name')?.text];
    if (!literal) continue;
    const path = literal.text.slice(1, -1);
    const term = facts.import(path);
    walk.declares(spec.field('name'));
    walk.site('IMPORTS', term, literal, path);
    walk.imports.set(name ?? path.slice(path.lastIndexOf('/') + 1), path);
    if (name === undefined) unnamed.push(term);
    else if (name === '.') facts.open(walk.fileScope, term);
    else if (name !== '_') facts.bind(walk.fileScope, name, term);
  }
  return unnamed;
}

function noteTopNames(walk: Walk, root: Syntax): void {
  for (const node of root.children) {
    const declared =
      node.type === 'function_declaration' ? [node] : /^(?:var|const|type)_decl/.test(node.type) ? specsOf(node) : [];
    for (const name of declared.flatMap((spec) => spec.fields('name'))) walk.topNames.add(name.text);
  }
}

function applyTopWrites(walk: Walk): void {
  const { facts } = walk;
  const variables = new Map(facts.facts.scopes[facts.top]?.bindings.map(([name, , term]) => [name, term]));
  for (const [name, value] of walk.topWrites) reassign(walk, variables.get(name), value);
}

export async function loadFrontEnd(): Promise<FrontEnd> {
  const parse = await loadGoParser();
  return (text) => {
    const { root, error } = parse(text);
    const walk = new Walk(text);
    const { facts } = walk;
    const clause = root.child('package_clause');
    const constraint = constraintOf(root);
    const extra: Extra = { package: clause?.child('package_identifier')?.text ?? '', imports: readImports(walk, root) };
    if (constraint) extra.constraint = constraint;
    Object.assign(facts.decl(facts.module), { doc: clause && docAbove(clause), extra });
    walk.declares(clause?.child('package_identifier'));
    noteTopNames(walk, root);
    for (const node of root.children) statement(walk, node);
    for (let next = walk.deferred.pop(); next; next = walk.deferred.pop()) walk.within(next.context, next.read);
    applyTopWrites(walk);
    readConditions(root, facts);
    if (error) facts.facts.partial = error;
    return facts.facts;
  };
}
