import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { SourceText } from '../syntax/syntax.ts';
import type { Dependency, Manifest } from './manifest.ts';

const SCOPES = {
  dependencies: 'runtime',
  devDependencies: 'dev',
  peerDependencies: 'peer',
  optionalDependencies: 'optional',
} as const;

/** `"money": "npm:@shop/money@^3"` depends on `@shop/money`. */
function coordinate(name: string, version: string | null): Pick<Dependency, 'name' | 'version'> {
  const alias = /^npm:(@?[^@]+)(?:@(.*))?$/.exec(version ?? '');
  return alias?.[1] ? { name: alias[1], version: alias[2] || null } : { name, version };
}

const textOf = (value: unknown): string | null => (typeof value === 'string' && value ? value : null);

/** What a package.json publishes and depends on. */
export function npmManifest(file: string, text: string): Manifest {
  const root = parseTree(text);
  const source = new SourceText(text);
  const field = (name: string): Node | undefined => root && findNodeAtLocation(root, [name]);
  const dependencies = Object.entries(SCOPES).flatMap(([section, scope]) => {
    const node = field(section);
    return (node?.type === 'object' ? (node.children ?? []) : []).flatMap(({ children = [], offset }) => {
      const name = textOf(children[0]?.value);
      return name ? [{ ...coordinate(name, textOf(children[1]?.value)), scope, line: source.lineAt(offset) }] : [];
    });
  });
  const [name, version] = [textOf(field('name')?.value), textOf(field('version')?.value)];
  return { file, ecosystem: 'npm', name, version, dependencies };
}
