// Names a file's declarations without linking, which is how history finds them in past versions of the file.
import type { FileFacts } from './facts.ts';

export interface OutlineEntry {
  /** The dotted name within the file, as a node's `_local`. */
  local: string;
  label: string;
  line: number;
  endLine: number;
}

/** Each declaration's dotted name within its file. Nodes that would share one are told apart by their suffix. */
export function localNames({ decls }: FileFacts): string[] {
  const paths: string[] = [];
  const counts = new Map<string, number>();
  for (const { name, parent, label } of decls) {
    const above = paths[parent] ?? '';
    const path = above && name ? `${above}.${name}` : above || name;
    paths.push(path);
    if (label) counts.set(path, (counts.get(path) ?? 0) + 1);
  }
  const seen = new Map<string, number>();
  return paths.map((path, id) => {
    if (!decls[id]?.label || counts.get(path) === 1) return path;
    const suffixed = path + (decls[id].suffix ?? '');
    const nth = (seen.get(suffixed) ?? 0) + 1;
    seen.set(suffixed, nth);
    return nth === 1 ? suffixed : `${suffixed}~${nth}`;
  });
}

/** The nodes that a file declares, its own module aside. */
export function outline(facts: FileFacts): OutlineEntry[] {
  const names = localNames(facts);
  return facts.decls.flatMap(({ label, line = 1, startLine = line, endLine = line }, id) =>
    id > 0 && label ? [{ local: names[id] ?? '', label, line: startLine, endLine }] : [],
  );
}
