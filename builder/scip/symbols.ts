/** A SCIP symbol that is not local to one document. */
export interface GlobalSymbol {
  /** Its package's manager and name, without the version. */
  package: string;
  /** The names of its descriptors, outermost first. */
  names: string[];
  /** A `member` is a type, a term, a method or a macro: what source spells by its last name. */
  kind: 'member' | 'module' | 'other';
}

/** A space within one of the first four parts is doubled. */
const HEAD = /^(?:[^ ]| {2})+ ((?:[^ ]| {2})+ (?:[^ ]| {2})+) (?:[^ ]| {2})+ (.+)$/s;
const DESCRIPTOR = /([[(])?(`(?:[^`]|``)+`|[^`/#.:!()[\]]+)(\([^)]*\)\.|[/#.:!\])])/gy;

export function parseSymbol(symbol: string): GlobalSymbol | undefined {
  const [, origin, descriptors = ''] = (!symbol.startsWith('local ') && HEAD.exec(symbol)) || [];
  const parts = [...descriptors.matchAll(DESCRIPTOR)];
  const [, opened, , suffix] = parts.at(-1) ?? [];
  if (!origin || !suffix) return undefined;
  const names = parts.map(([, , name = '']) => (name.startsWith('`') ? name.slice(1, -1).replaceAll('``', '`') : name));
  const isModule = suffix === '/' || (suffix === ':' && names.at(-1) === '__init__');
  return { package: origin, names, kind: isModule ? 'module' : opened || suffix === ':' ? 'other' : 'member' };
}
