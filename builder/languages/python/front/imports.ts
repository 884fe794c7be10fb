// Reads `import` statements and `__all__`.
import type { TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { importedName } from './locals.ts';
import { stringValue } from './strings.ts';
import type { Walk } from './walk.ts';

const dotted = (node: Syntax | undefined): string => node?.text.replace(/[\s\\]/g, '') ?? '';

const canonical = (module: string): string => (module === 'typing_extensions' ? 'typing' : module);

function bindImport(walk: Walk, name: string, term: TermId, origin: string): void {
  (walk.frame.escapes?.get(name) === 'global' ? walk.top : walk.frame).bind(name, term);
  walk.origins.set(name, origin);
}

/** Marks the names of a module's path and an alias, which the import's own edge accounts for. */
function explain({ facts }: Walk, path: Syntax | undefined, alias?: Syntax): void {
  for (const name of (path?.child('dotted_name') ?? path)?.children ?? []) facts.local(name.start);
  if (alias) facts.local(alias.start);
}

export function importModules(walk: Walk, node: Syntax): void {
  for (const item of node.fields('name')) {
    const path = item.field('name') ?? item;
    const specifier = dotted(path);
    const name = importedName(item)?.text ?? specifier;
    const bound = item === path ? name : specifier;
    walk.site('IMPORTS', walk.facts.import(specifier), path, specifier);
    explain(walk, path, item.field('alias'));
    bindImport(walk, name, walk.facts.import(bound), canonical(bound));
  }
}

export function importFrom(walk: Walk, node: Syntax): void {
  const { facts } = walk;
  const path = node.field('module_name');
  if (!path) return;
  const specifier = dotted(path);
  const module = facts.import(specifier);
  walk.site('IMPORTS', module, path, specifier);
  explain(walk, path);
  if (node.child('wildcard_import')) facts.open(facts.top, module);
  for (const item of node.fields('name')) {
    const original = item.field('name') ?? item;
    const name = dotted(original);
    const member = facts.member(module, name);
    walk.site('IMPORTS', member, original, name);
    explain(walk, undefined, item.field('alias'));
    bindImport(walk, importedName(item)?.text ?? name, member, `${canonical(specifier)}.${name}`);
  }
}

/** Adds to `__all__`. Where a part of it is computed, wildcard imports fall back on the public names as well. */
export function addExports(walk: Walk, value: Syntax | undefined): void {
  const { facts } = walk;
  const module = facts.decl(facts.module);
  module.extra ??= {};
  const all = module.extra.all ?? [];
  module.extra.all = all;
  const pending = value ? [value] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const name = stringValue(node);
    if (name !== undefined) {
      all.push(facts.string(name));
      walk.site('REFERENCES', facts.name(facts.top, name), node.child('string_content') ?? node, name);
    } else if (
      /^(?:list|tuple|expression_list|binary_operator|parenthesized_expression|argument_list)$/.test(node.type)
    )
      for (const child of node.children) pending.push(child);
    else if (node.type !== 'comment') module.extra.computedAll = true;
  }
}
