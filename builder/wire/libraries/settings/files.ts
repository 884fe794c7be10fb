// What the readers of configuration files share.
import { type Document, parseAllDocuments } from 'yaml';
import { variableNamed, withDefault } from '../../../flow/defaults.ts';
import { text, type Val } from '../../../flow/values.ts';

/** A file's values by dotted key, each key as `relaxed` spells it. */
export type Keys = Map<string, string>;

/** Frameworks read `context-path`, `contextPath` and `context_path` alike, and .NET joins keys with a colon. */
export const relaxed = (key: string): string =>
  key
    .toLowerCase()
    .replace(/:|\[(?=\d)/g, '.')
    .replace(/[-_\]]/g, '');

function flatten(value: unknown, key: string, into: Keys, depth = 0): Keys {
  if (typeof value === 'string') into.set(relaxed(key), value);
  else if (value && typeof value === 'object' && depth < 12) {
    for (const [name, inner] of Object.entries(value)) flatten(inner, key ? `${key}.${name}` : name, into, depth + 1);
  }
  return into;
}

/** Nothing, for a document whose aliases expand without bound. */
function plain(document: Document): unknown {
  try {
    return document.toJS();
  } catch {
    return undefined;
  }
}

export const yamlKeys = (source: string): Keys[] =>
  parseAllDocuments(source, { schema: 'failsafe', uniqueKeys: false }).map((document) =>
    flatten(document.errors.length ? undefined : plain(document), '', new Map()),
  );

export const keysOf = (value: unknown): Keys => flatten(value, '', new Map());

const LOCAL = /(^|[/@])(localhost|127\.0\.0\.1)\b/;

/** Of the values that a key has in several profiles, those for a developer's machine count only if there is no other. */
export function deployedOf(values: readonly string[]): string[] {
  const remote = values.filter((value) => value !== '' && !LOCAL.test(value));
  return [...new Set(remote.length ? remote : values)];
}

/** A key of a framework's configuration. An environment variable of the same name outranks what the files say. */
export const settingOf = (key: string, stated: Val): Val =>
  withDefault(variableNamed(text(key.toLowerCase().replace(/\[(\d+)\]/g, '.$1'))), () =>
    stated.length ? stated : [{ kind: 'none' }],
  );
