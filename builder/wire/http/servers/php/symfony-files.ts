// Reads Symfony's YAML files of routes: the routes that they state, and the prefixes that they give to what they import.
import { posix } from 'node:path';
import { parseDocument } from 'yaml';
import { asTable, asText, asTexts } from '../../../../manifests/each.ts';
import type { Tree } from '../../../../source/tree.ts';

const FILE = /^(.*?\/)??(?:app\/)?config\/(?:routes(?:\/[^/]+)?|routing)\.ya?ml$/;
const MAX_NESTING = 8;

/** A route as any of Symfony's formats states it. */
export interface Stated {
  methods: string[];
  /** The parameters that have a default, and those whose pattern takes slashes. */
  optional: string[];
  rest: string[];
}

export interface RouteFiles {
  /** `root` is the folder of the application, with its closing slash. */
  routes: (Stated & { root: string; path: string; controller?: string })[];
  /** The prefixes of the attributes' routes in the files whose paths start with `under`. */
  imports: { under: string; prefixes: string[] }[];
}

export const takesSlashes = (pattern: string): boolean => /^\.[*+]$/.test(pattern);

/** A path or a prefix may be given once for each locale. */
const localised = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(asTable(value)).flatMap(asTexts);

function entriesIn(source: string): unknown[] {
  try {
    const document = parseDocument(source, { schema: 'failsafe', uniqueKeys: false });
    const { 'when@prod': deployed, ...all } = asTable(document.errors.length ? undefined : document.toJS());
    return [...Object.values(all), ...Object.values(asTable(deployed))];
  } catch {
    // Its aliases expand without bound.
    return [];
  }
}

export function readRouteFiles(tree: Tree): RouteFiles {
  const found: RouteFiles = { routes: [], imports: [] };
  const imported = new Set<string>();

  function locate(resource: string, file: string, root: string): string | undefined {
    const [, bundle, inner] = /^@(\w+)\/(.*)/.exec(resource) ?? [];
    if (!bundle) return resource === 'routing.controllers' ? root : posix.join(posix.dirname(file), resource);
    const own = tree.paths.find((path) => path.startsWith(root) && path.endsWith(`/${bundle}.php`));
    return own && posix.join(posix.dirname(own), inner ?? '');
  }

  function read(
    file: string,
    root: string,
    above: readonly string[],
    within: readonly string[],
    into: RouteFiles,
  ): void {
    for (const entry of entriesIn(tree.text(file) ?? '').map(asTable)) {
      const under = (own: string[]): string[] => above.flatMap((prefix) => own.map((each) => prefix + each));
      const resource = asText(entry.resource) ?? asText(asTable(entry.resource).path);
      const target = resource === undefined ? undefined : locate(resource, file, root);
      const prefixes = under(entry.prefix ? localised(entry.prefix).map((each) => `/${each}`) : ['']);
      if (target !== undefined && !/\.ya?ml$/.test(target))
        into.imports.push({ under: target.replace(/[*{].*/, ''), prefixes });
      else if (target && !within.includes(target) && within.length < MAX_NESTING) {
        imported.add(target);
        read(target, root, prefixes, [...within, file], into);
      }
      const defaults = asTable(entry.defaults);
      const stated = {
        methods: asTexts(entry.methods).flatMap((each) => each.split('|')),
        optional: Object.keys(defaults),
        rest: Object.entries(asTable(entry.requirements)).flatMap(([name, pattern]) =>
          takesSlashes(asText(pattern) ?? '') ? name : [],
        ),
        controller: asText(entry.controller ?? defaults._controller),
      };
      for (const path of under(localised(entry.path).map((each) => `/${each}`)))
        into.routes.push({ ...stated, root, path });
    }
  }

  const starts = tree.paths.flatMap((file) => {
    const match = FILE.exec(file);
    const own: RouteFiles = { routes: [], imports: [] };
    if (match) read(file, match[1] ?? '', [''], [], own);
    return match ? { file, own } : [];
  });
  // A file that another imports is meant to be served under that one's prefix.
  for (const { own } of starts.filter(({ file }) => !imported.has(file))) {
    found.routes.push(...own.routes);
    found.imports.push(...own.imports);
  }
  return found;
}
