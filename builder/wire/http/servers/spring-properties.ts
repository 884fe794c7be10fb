import { type Document, parseAllDocuments } from 'yaml';
import { remembered } from '../../../../src/common/collections.ts';
import { concat, each, slice, text, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Unit } from '../../../link/api.ts';
import type { Tree } from '../../../source/tree.ts';

/** Spring reads `context-path`, `contextPath` and `context_path` alike. */
const relaxed = (key: string): string => key.toLowerCase().replace(/[-_]/g, '');

function flatten(value: unknown, key: string, into: Map<string, string>, depth = 0): void {
  if (typeof value === 'string') into.set(relaxed(key), value);
  else if (value && typeof value === 'object' && depth < 12) {
    for (const [name, inner] of Object.entries(value)) flatten(inner, key ? `${key}.${name}` : name, into, depth + 1);
  }
}

/** Nothing, for a document whose aliases expand without bound. */
function plain(document: Document): unknown {
  try {
    return document.toJS();
  } catch {
    return undefined;
  }
}

function read(tree: Tree, folder: string): Map<string, string> {
  const properties = new Map<string, string>();
  for (const name of ['application.yaml', 'application.yml', 'config/application.yml']) {
    // Later documents belong to profiles.
    const [first] = parseAllDocuments(tree.text(folder + name) ?? '', { schema: 'failsafe' });
    if (first && first.errors.length === 0) flatten(plain(first), '', properties);
  }
  const lines = tree.text(`${folder}application.properties`) ?? '';
  for (const [, key = '', value = ''] of lines.matchAll(/^[ \t]*([\w.-]+)[ \t]*[=: ][ \t]*(.*?)[ \t]*$/gm))
    properties.set(relaxed(key), value);
  return properties;
}

/** The folder of the Maven or Gradle module that a file lies in. */
export const moduleOf = ({ path }: Unit): string => /^(.*?\/)??src\//.exec(path)?.[1] ?? '';

/** The default profile of each JVM module's application.properties or application.yml. */
export class Properties {
  private readonly modules = new Map<string, Map<string, string>>();

  constructor(private readonly tree: Tree) {}

  get(unit: Unit, key: string, depth = 0): Val | undefined {
    const folder = `${moduleOf(unit)}src/main/resources/`;
    const value = remembered(this.modules, folder, () => read(this.tree, folder)).get(relaxed(key));
    return value === undefined || depth > 4 ? undefined : this.fill(unit, text(value), depth + 1);
  }

  /** Replaces each `${key:default}`. An expression, `#{…}`, runs code and is unknown. */
  fill(unit: Unit, value: Val, depth = 0): Val {
    return each(value, (item) => {
      if (item.kind !== 'text') return [item];
      const found = /\$\{([^{}:]*)(?::((?:[^{}]|\{[^{}]*\})*))?\}|#\{(?:[^{}]|\{[^{}]*\})*\}/.exec(item.text);
      if (!found) return [item];
      const [whole, key = '', fallback] = found;
      const filled =
        this.get(unit, key, depth) ?? (fallback === undefined ? UNKNOWN : this.fill(unit, text(fallback), depth + 1));
      const rest = this.fill(unit, [slice(item, found.index + whole.length)], depth);
      return concat([slice(item, 0, found.index)], filled, rest);
    });
  }
}
