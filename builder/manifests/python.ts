import { posix } from 'node:path';
import type { Problem, Tree } from '../source/tree.ts';
import type { Manifest } from './manifest.ts';
import { readPyproject, readPytestToml } from './pyproject.ts';
import { readRequirements } from './requirements.ts';
import { readPytestIni, readSetupCfg } from './setup-cfg.ts';

export interface PythonProject {
  /** The package that the file describes. Undefined for a file that only configures tools. */
  manifest?: Manifest;
  /** The folders that the file puts on the import path. */
  roots: string[];
}

/** A project with the folder that its file lies in, which is '' at the top. */
export type PlacedProject = PythonProject & { folder: string };

type Reader = (file: string, text: string, report: (reason: string) => void) => PythonProject;

const READERS: [RegExp, Reader][] = [
  [/(?:^|\/)pyproject\.toml$/, readPyproject],
  [/(?:^|\/)setup\.cfg$/, readSetupCfg],
  [/(?:^|\/)(?:\.?pytest|tox)\.ini$/, readPytestIni],
  [/(?:^|\/)\.?pytest\.toml$/, readPytestToml],
  [/(?:^|\/)(?:(?:[^/]*[-_.])?requirements[^/]*|requirements\/[^/]+)\.txt$/, readRequirements],
];

/** Reads every Python manifest of the tree. A broken one is reported, and the others are still read. */
export function readPythonProjects(tree: Tree, report: (problem: Problem) => void): PlacedProject[] {
  return tree.paths.flatMap((path) => {
    const read = READERS.find(([pattern]) => pattern.test(path))?.[1];
    if (!read) return [];
    const text = (tree.text(path) ?? '').replace(/\r\n?/g, '\n');
    const { manifest, roots } = read(path, text, (reason) => report({ path, reason }));
    const folder = posix.dirname(path).replace(/^\.$/, '');
    return [{ manifest, folder, roots: roots.map((root) => posix.join(folder, root)) }];
  });
}
