// Reads `use` and `extern crate`, and binds names according to their visibility.
import { type ScopeId, Space, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { conditioned, conditionOf } from './conditions.ts';
import { lineAt, nameOf, offsetAt, PATH, type Place, partsOf, use } from './place.ts';
import { pathOf } from './types.ts';

/**
 * The scopes that a module's or block's items are bound in. `scope` gets all of them, `exports` those that are not
 * private, and `public` those that are plain `pub`.
 */
export interface ItemScopes {
  scope: ScopeId;
  exports?: ScopeId;
  public?: ScopeId;
}

const MAX_SEGMENTS = 64;

function scopesFor(item: Syntax, home: ItemScopes): ScopeId[] {
  const visibility = item.child('visibility_modifier')?.text;
  return [home.scope, visibility && home.exports, visibility === 'pub' && home.public].filter(
    (scope) => typeof scope === 'number',
  );
}

export function bindItem(item: Syntax, name: string, term: TermId, space: number, home: ItemScopes, at: Place): void {
  for (const scope of scopesFor(item, home)) at.file.b.bind(scope, name, term, space);
}

interface Leaf {
  path: Syntax[];
  alias?: Syntax;
  isGlob?: boolean;
}

function segmentsOf(path: Syntax | undefined): Syntax[] {
  const segments: Syntax[] = [];
  let rest = path;
  while (rest?.type === 'scoped_identifier' && rest.field('path') && segments.length < MAX_SEGMENTS) {
    segments.unshift(rest.field('name') ?? rest);
    rest = rest.field('path');
  }
  return rest ? [rest, ...segments] : segments;
}

/** Lists the paths that a `use` names: `a::{b, c}` gives `a::b` and `a::c`. */
function leavesOf(argument: Syntax): Leaf[] {
  const leaves: Leaf[] = [];
  const pending: [Syntax, Syntax[]][] = [[argument, []]];
  for (const [node, prefix] of pending) {
    const below = (path: Syntax | undefined): Syntax[] =>
      path?.type === 'self' && prefix.length ? prefix : [...prefix, ...segmentsOf(path)].slice(0, MAX_SEGMENTS);
    if (node.type === 'use_list' || node.type === 'scoped_use_list') {
      for (const item of partsOf(node.field('list') ?? node)) pending.push([item, below(node.field('path'))]);
    } else if (node.type === 'use_wildcard') leaves.push({ path: below(partsOf(node)[0]), isGlob: true });
    else if (node.type === 'use_as_clause')
      leaves.push({ path: below(node.field('path')), alias: node.field('alias') });
    else leaves.push({ path: below(node) });
  }
  return leaves;
}

/** Reads the `use` declarations of a module or block, once its items are bound. */
export function readUses(declarations: readonly Syntax[], home: ItemScopes, at: Place): void {
  const { b } = at.file;
  const declared = new Map<string, number>();
  for (const [name, space] of b.facts.scopes[home.scope]?.bindings ?? [])
    declared.set(name, (declared.get(name) ?? 0) | space);
  for (const declaration of declarations) {
    const cfg = conditionOf(declaration) ?? at.cfg;
    for (const { path, alias, isGlob } of leavesOf(declaration.field('argument') ?? declaration)) {
      const [first, ...rest] = path;
      const last = path.at(-1);
      if (!first || !last) continue;
      const name = nameOf(alias ?? last.field('name') ?? last);
      // In `use log::log`, the first `log` is the crate and not what is being imported.
      const isCrate =
        first.type === 'identifier' && first.text === name && !((declared.get(name) ?? 0) & Space.type) && !isGlob;
      const termIn = (space: number): TermId =>
        rest.reduce(
          (of, segment) => b.member(of, nameOf(segment), segment === last ? space : Space.type),
          isCrate ? b.import(`::${name}`) : pathOf(first, at, rest.length ? Space.type : space),
        );
      const imported = termIn(isGlob || !rest.length ? Space.type : Space.any);
      const written = path.map(({ text }) => text).join('::');
      b.site('IMPORTS', imported, at.owner, lineAt(last.start, at), offsetAt(last.start, at), written);
      const holder = path.at(-2);
      if (holder && /^\p{Lu}/u.test(holder.text)) {
        const term = b.facts.terms[imported];
        if (term?.[0] === 'member') use('USES_TYPE', term[1], holder, holder, at);
      }
      if (isGlob) {
        for (const scope of scopesFor(declaration, home)) b.open(scope, conditioned(termIn(Space.type), cfg, at));
        continue;
      }
      for (const space of [Space.type, PATH, Space.macro]) {
        // An item hides an import of its name, unless a condition or a macro may leave just one of them.
        const isFree = cfg !== undefined || at.nesting > 0 || !((declared.get(name) ?? 0) & space);
        if (isFree && (rest.length || alias || space === Space.type))
          bindItem(declaration, name, conditioned(termIn(space), cfg, at), space, home, at);
      }
    }
  }
}

export function readExternCrate(node: Syntax, home: ItemScopes, at: Place): void {
  const name = node.field('name');
  if (!name) return;
  const specifier = name.text === 'self' ? 'crate' : `extern:${name.text}`;
  const crate = use('IMPORTS', at.file.b.import(specifier), name, name, at);
  bindItem(node, nameOf(node.field('alias') ?? name), crate, Space.type, home, at);
}
