// The state that the blocks of a Rails routes file hand down. A resource's own path is added late, by `member`,
// `collection` or `nested`, so a `scope` inside `resources` puts its path before the resource's, as it does in Rails.
import { singularize } from 'inflection';
import type { Expr } from '../../../../flow/values.ts';

export interface Resource {
  path: string;
  /** The word that the names of its routes are made from. */
  name: string;
  isSingle: boolean;
  isShallow: boolean;
}

export interface Scope {
  path: string;
  /** The path of a shallow resource's members, which leaves out the resources around it. */
  shallowPath: string;
  /** The words that start the names of routes, and those of a shallow resource's members. */
  names: readonly string[];
  shallowNames: readonly string[];
  /** The folder of the controllers, such as `api/v1`. */
  module: string;
  level?: 'resource' | 'resources' | 'nested' | 'member' | 'collection' | 'new';
  resource?: Resource;
  controller?: string;
  isShallow?: boolean;
  /** Whether some resource around this place is shallow. */
  inShallow?: boolean;
  /** The options that each route or resource within takes, unless it states its own. */
  defaults: ReadonlyMap<string, Expr>;
  /** Other words for `new` and `edit`. */
  pathNames: ReadonlyMap<string, string>;
}

export const outermost = (path: string, module = ''): Scope => ({
  path,
  shallowPath: path,
  names: [],
  shallowNames: [],
  module,
  defaults: new Map(),
  pathNames: new Map(),
});

export const below = (path: string, more: string | undefined): string => (more ? `${path}/${more}` : path);

export const isInResource = ({ level }: Scope): boolean => level === 'resource' || level === 'resources';

/** The scope of `member`, `collection`, `new` or `nested` within a resource. */
export function within(scope: Scope, level: 'member' | 'collection' | 'new' | 'nested'): Scope {
  const { path = '', isSingle } = scope.resource ?? {};
  if (level === 'collection') return { ...scope, level, path: below(scope.path, path) };
  if (level === 'new')
    return { ...scope, level, path: `${below(scope.path, path)}/${scope.pathNames.get('new') ?? 'new'}` };
  const isShallow = scope.isShallow && !isSingle && (level === 'member' || scope.inShallow);
  const start = below(isShallow ? scope.shallowPath : scope.path, path);
  const outer = isShallow ? scope.shallowNames : scope.names;
  const names = level === 'nested' ? [...outer, memberName(scope)] : outer;
  return { ...scope, level, names, path: isSingle ? start : `${start}/:id` };
}

const memberName = ({ resource }: Scope): string =>
  !resource ? '' : resource.isSingle ? resource.name : singularize(resource.name);

/** The name of a route's helpers, such as `edit_admin_user`. `own` is the route's `as:`, or its action. */
export function routeName(scope: Scope, own: string): string {
  const { level, names, resource } = scope;
  const [word, one] = [own.replace(/^\/|\/$/g, '').replace(/[/-]/g, '_'), memberName(scope)];
  const many = resource && !resource.isSingle && one === resource.name ? `${one}_index` : resource?.name;
  const orders: Partial<Record<string, (string | undefined)[]>> = {
    nested: [...names, word],
    collection: [word, ...names, many],
    new: [word, 'new', ...names, one],
    member: [word, ...names, one],
  };
  return (orders[level ?? ''] ?? [...names, one, word]).filter(Boolean).join('_');
}

const MAX_SPELLINGS = 32;

/** Spells out a path's optional parts: `/top(/:length)` is `/top` and `/top/{}`. An optional format is left out. */
export function spellingsOf(written: string): string[] {
  const all = new Set([written.replaceAll('(.:format)', '')]);
  const group = /\(([^()]*)\)/;
  for (const path of all) {
    if (!group.test(path) || all.size > MAX_SPELLINGS) continue;
    all.delete(path);
    all.add(path.replace(group, '')).add(path.replace(group, '$1'));
  }
  return [...all].flatMap((path) => (group.test(path) ? [] : path.replace(/:\w+/g, '{}').replace(/\*\w+/g, '{*}')));
}
