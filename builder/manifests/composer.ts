import { posix } from 'node:path';
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { Problem, Tree } from '../source/tree.ts';
import { SourceText } from '../syntax/syntax.ts';
import { asTable, asText, asTexts, readEach } from './each.ts';
import type { Manifest } from './manifest.ts';

export interface ComposerPackage extends Manifest {
  /** Where classes are loaded from. A prefix is spelled as a path, such as `App/`, and is cut from a class's name. */
  roots: { prefix: string; folder: string }[];
  /** The files that are always loaded. */
  files: string[];
}

const SCOPES = { require: 'runtime', 'require-dev': 'dev' } as const;

function composerPackage(text: string, file: string): ComposerPackage {
  const document = asTable(JSON.parse(text));
  const [root, source] = [parseTree(text), new SourceText(text)];
  const dependencies = Object.entries(SCOPES).flatMap(([section, scope]) =>
    Object.entries(asTable(document[section]))
      // A name with no vendor, such as `php` or `ext-json`, is a demand on the platform and no package.
      .filter(([name]) => name.includes('/'))
      .map(([name, version]) => {
        const line = source.lineAt((root && findNodeAtLocation(root, [section, name]))?.offset ?? 0);
        return { name: name.toLowerCase(), version: asText(version) ?? null, scope, line };
      }),
  );
  const inTree = (path: string): string => posix.join(posix.dirname(file), path);
  const autoloads = [asTable(document.autoload), asTable(document['autoload-dev'])];
  const roots = autoloads.flatMap((autoload) =>
    ['psr-4', 'psr-0'].flatMap((standard) =>
      Object.entries(asTable(autoload[standard])).flatMap(([namespace, folders]) => {
        const prefix = standard === 'psr-4' ? namespace.replaceAll('\\', '/') : '';
        return asTexts(folders).map((folder) => ({ prefix, folder: inTree(folder) }));
      }),
    ),
  );
  const files = autoloads.flatMap((autoload) => asTexts(autoload.files).map(inTree));
  const [name, version] = [asText(document.name)?.toLowerCase() ?? null, asText(document.version) ?? null];
  return { file, ecosystem: 'composer', name, version, dependencies, roots, files };
}

/** What each composer.json publishes, depends on and loads. */
export const readComposer = (tree: Tree, report: (problem: Problem) => void): ComposerPackage[] => [
  ...readEach(tree, /(?:^|\/)composer\.json$/, composerPackage, report).values(),
];
