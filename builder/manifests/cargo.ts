import { posix } from 'node:path';
import { parse } from 'smol-toml';
import type { Problem, Tree } from '../source/tree.ts';
import { asTable, asText, asTexts, foldersAbove, readEach, type Table } from './each.ts';
import type { Dependency, Manifest } from './manifest.ts';

const TABLES: Readonly<Record<string, Dependency['scope']>> = {
  dependencies: 'runtime',
  'dev-dependencies': 'dev',
  'build-dependencies': 'build',
};

export interface CargoDependency extends Dependency {
  /** The name that the source writes, where the manifest renames it. */
  alias: string | undefined;
  /** The dependency's folder, if it lies in the tree. */
  folder: string | undefined;
}

export interface CargoManifest extends Manifest {
  dependencies: CargoDependency[];
  edition: string;
  /** The features that `default` turns on, directly or not. */
  defaultFeatures: string[];
  library: { name: string; path: string };
  /** The root files that the manifest states for binaries, examples, tests, benchmarks and the build script. */
  targets: string[];
}

interface Workspace {
  folder: string;
  root: Table;
}

export const crateName = (name: string): string => name.replaceAll('-', '_');

/** Finds the line of a dependency, which the TOML parser does not give: the first to name `key` under such a table. */
function lineOf(lines: readonly string[], table: string, key: string): number {
  let inside = false;
  const found = lines.findIndex((line) => {
    const words: string[] = line.replace(/#.*/s, '').match(/[^\s"'.=[\]]+/g) ?? [];
    if (!/^\s*\[/.test(line)) return inside && words[0] === key;
    const at = words.findIndex((word) => crateName(word) === crateName(table));
    inside = at >= 0 && at === words.length - 1 && words[0] !== 'workspace';
    return at >= 0 && words[at + 1] === key;
  });
  return Math.max(found, 0) + 1;
}

function dependenciesOf(document: Table, file: string, text: string, { folder, root }: Workspace): CargoDependency[] {
  const lines = text.split('\n');
  const patches = asTable(asTable(root.patch)['crates-io']);
  const read = (table: string, scope: Dependency['scope'], key: string, written: unknown): CargoDependency => {
    const inherits = asTable(written).workspace === true;
    const entry = inherits ? asTable(asTable(root.workspace).dependencies)[key] : written;
    const { version, path, package: real } = asTable(entry);
    const name = asText(real) ?? key;
    const [own, patched] = [asText(path), asText(asTable(patches[name]).path)];
    return {
      name,
      version: asText(entry) ?? asText(version) ?? null,
      scope: scope === 'runtime' && asTable(written).optional === true ? 'optional' : scope,
      line: lineOf(lines, table, key),
      alias: real === undefined ? undefined : crateName(key),
      folder: own ? posix.join(inherits ? folder : posix.dirname(file), own) : patched && posix.join(folder, patched),
    };
  };
  return [document, ...Object.values(asTable(document.target)).map(asTable)].flatMap((holder) =>
    Object.entries(TABLES).flatMap(([table, scope]) =>
      Object.entries(asTable(holder[table] ?? holder[crateName(table)])).map(([key, written]) =>
        read(table, scope, key, written),
      ),
    ),
  );
}

function defaultFeatures(features: Table): string[] {
  const found = new Set(['default']);
  for (const name of found) for (const next of asTexts(features[name])) found.add(next);
  return [...found];
}

/** Reads every Cargo.toml, with what it inherits from its workspace. */
export function readCargo(tree: Tree, report: (problem: Problem) => void): CargoManifest[] {
  const documents = readEach<Table>(tree, /(?:^|\/)Cargo\.toml$/, (text) => parse(text), report);
  const at = (folder: string): Table => documents.get(posix.join(folder, 'Cargo.toml')) ?? {};
  return [...documents].flatMap(([file, document]) => {
    const folder = posix.dirname(file);
    const own = asTable(document.package ?? document.project);
    const name = asText(own.name);
    if (!name) {
      if (!document.workspace)
        report({ path: file, reason: 'not read as a manifest: it has no [workspace] and no name under [package]' });
      return [];
    }
    const stated = asText(own.workspace);
    const home = stated
      ? posix.join(folder, stated)
      : (foldersAbove(file).find((above) => at(above).workspace) ?? folder);
    const workspace = { folder: home, root: at(home) };
    const setting = (key: string): string | undefined =>
      asText(asTable(own[key]).workspace ? asTable(asTable(workspace.root.workspace).package)[key] : own[key]);
    const lib = asTable(document.lib);
    const targets = ['bin', 'example', 'test', 'bench'].flatMap((kind) =>
      [document[kind]].flat().map((target) => asTable(target).path),
    );
    return {
      file,
      ecosystem: 'cargo' as const,
      name,
      version: setting('version') ?? null,
      dependencies: dependenciesOf(document, file, tree.text(file) ?? '', workspace),
      edition: setting('edition') ?? '2015',
      defaultFeatures: defaultFeatures(asTable(document.features)),
      library: {
        name: asText(lib.name) ?? crateName(name),
        path: posix.join(folder, asText(lib.path) ?? 'src/lib.rs'),
      },
      targets: [...targets, own.build].flatMap((path) => (typeof path === 'string' ? [posix.join(folder, path)] : [])),
    };
  });
}
