import { type Edge, external, type Facts, type Node, unresolved } from 'edgeplane/sdk';
import type { ProtoFile } from './parse.ts';

/** The include path is not known, so an import means the one file whose path ends in it. */
function importer(files: ProtoFile[]): (path: string) => ProtoFile[] {
  const byEnd = new Map<string, ProtoFile[]>();
  for (const file of files) {
    const segments = file.path.split('/');
    for (const end of segments.map((_, i) => segments.slice(i).join('/')))
      byEnd.set(end, [...(byEnd.get(end) ?? []), file]);
  }
  return (path) => {
    const found = byEnd.get(path) ?? [];
    return found.some((file) => file.path === path) ? found.filter((file) => file.path === path) : found;
  };
}

/** The full names that a type's name may stand for, from the innermost scope outwards. */
function candidates(name: string, scope: string): string[] {
  if (name.startsWith('.')) return [name.slice(1)];
  const segments = scope ? scope.split('.') : [];
  return [...segments.map((_, i) => [...segments.slice(0, segments.length - i), name].join('.')), name];
}

export function link(files: ProtoFile[]): Facts {
  const imported = importer(files);
  const facts: Facts = { nodes: [], edges: [] };
  const isType = ({ label }: Node): boolean => label === 'Message' || label === 'Enum';
  const types = new Map(files.map((file) => [file, new Set(file.nodes.filter(isType).map(({ key }) => key))]));
  const declared = new Set<string>();
  const twins = new Set<string>();
  for (const { nodes } of files) for (const { key } of nodes) (declared.has(key) ? twins : declared).add(key);
  /** Two files may declare one name, when they are never compiled together. */
  const keyIn = ({ path }: ProtoFile, key: string): string => (twins.has(key) ? `${key}@${path}` : key);

  for (const file of files) {
    const add = (edge: Omit<Edge, 'dst'>, target: string | Node): void => {
      if (typeof target !== 'string') facts.nodes.push(target);
      facts.edges.push({ ...edge, dst: typeof target === 'string' ? target : target.key } as Edge);
    };
    for (const node of file.nodes)
      facts.nodes.push(
        twins.has(node.key) ? { ...node, key: keyIn(file, node.key), name: node.key.split('.').at(-1) } : node,
      );
    for (const edge of file.edges) add({ ...edge, src: keyIn(file, edge.src) }, keyIn(file, edge.dst));

    const visible = new Set([file]);
    for (const seen of visible) {
      for (const { path, isPublic } of seen.imports) {
        const [only, ...others] = imported(path);
        if (only && !others.length && (isPublic || seen === file)) visible.add(only);
      }
    }
    for (const { path, line } of file.imports) {
      const [only, ...others] = imported(path);
      const target = others.length
        ? unresolved(file.path, path, 'several files fit the import')
        : (only?.path ?? external(path));
      add({ src: file.path, type: 'IMPORTS', line, _ref: path }, target);
    }
    for (const { src, name, scope, line } of file.uses) {
      const [found] = candidates(name, scope).flatMap((key) =>
        [...visible].filter((home) => types.get(home)?.has(key)).map((home) => keyIn(home, key)),
      );
      const outside = /^\.?google\./.test(name) ? external(name.replace(/^\./, '')) : undefined;
      const target = found ?? outside ?? unresolved(file.path, name, 'no imported file of the tree declares it');
      add({ src: keyIn(file, src), type: 'USES_TYPE', line, _ref: name }, target);
    }
  }
  return facts;
}
