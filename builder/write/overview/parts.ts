// Cuts a folder into the parts that a reader would name. It starts from the folder's children, and goes on opening the
// largest part while that holds much of the whole. So `src/main/java/com/shop/{web,model}` gives `web` and `model`, and
// a repository of twenty services stays twenty parts.
import { compareText, groupBy } from '../../../src/common/collections.ts';
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import type { Few, Part } from '../../../src/format/code/overview.ts';
import type { CodeFile } from '../code/codebase.ts';
import type { Dependencies } from './dependencies.ts';
import { languagesOf, sizeOf } from './languages.ts';
import { commonest } from './lists.ts';
import type { Readmes } from './readme.ts';

const MAX_PARTS = 60;
/** With this many parts, one is opened only if it is most of the whole. */
const ENOUGH_PARTS = 10;
const [LARGE, MOST] = [0.3, 0.6];
const DOMAIN = /\/(?:java|kotlin)\/(?:[a-z]{2,3}|androidx?)$/;

interface Group {
  path: string;
  files: readonly CodeFile[];
  weight: number;
}

interface Known {
  /** The folders that have a manifest. */
  projects: ReadonlySet<string>;
  dependencies: Dependencies;
  readmes: Readmes;
}

/** Styles, markup and data run long and say little of how a program is divided, so their lines count for less. */
const weightOf = ({ lines, declared, language }: CodeFile): number =>
  Math.min(lines, 2_000) * (declared.length && !['html', 'css', 'sql'].includes(language ?? '') ? 1 : 0.1);

const groupOf = (path: string, files: readonly CodeFile[]): Group => ({
  path,
  files,
  weight: files.reduce((total, file) => total + weightOf(file), 0),
});

/** The deepest folder that holds all of some files, which are in path order. */
function sharedFolder(files: readonly CodeFile[]): string {
  const folders = upFrom(folderOf(files[0]?.path ?? ''));
  // In that order, what the first and the last share is shared by all.
  return folders.find((folder) => files.at(-1)?.path.startsWith(`${folder}/`)) ?? '';
}

/** The folders below the one that all of some files share, and the files directly in it: as one group, if there are both. */
function opened(files: readonly CodeFile[]): Group[] {
  const folder = sharedFolder(files);
  const start = folder ? folder.length + 1 : 0;
  const children = groupBy(files, ({ path }) => path.slice(0, Math.max(0, path.indexOf('/', start))));
  if (children.size === 1) return files.map((file) => groupOf(file.path, [file]));
  return [...children].map(([child, own]) => {
    const loose = own.length === 1 ? (own[0] as CodeFile).path : `${folder || '.'}/*`;
    // A package of the JVM starts with a domain, such as `org`, which says nothing alone.
    return groupOf(DOMAIN.test(child) ? sharedFolder(own) : child || loose, own);
  });
}

/** Whether a folder, such as `libs`, is only where a few projects are kept. */
function holdsOnlyProjects(folder: string, files: readonly CodeFile[], projects: ReadonlySet<string>): boolean {
  if (projects.has(folder) || sharedFolder(files) !== folder) return false;
  const children = opened(files);
  return children.length <= ENOUGH_PARTS && children.every(({ path }) => projects.has(path));
}

function groupsOf(files: readonly CodeFile[], projects: ReadonlySet<string>): Group[] {
  const whole = groupOf('', files).weight;
  const groups = opened(files);
  for (;;) {
    groups.sort((a, b) => b.weight - a.weight || compareText(a.path, b.path));
    const isMany = groups.filter(({ weight }) => weight > whole / 100).length >= ENOUGH_PARTS;
    const at = groups.findIndex(({ path, files: own, weight }) => {
      if (holdsOnlyProjects(path, own, projects)) return true;
      if (own.length < 2 || weight <= whole * LARGE) return false;
      const isFlat = own.every((file) => folderOf(file.path) === folderOf(own[0]?.path ?? ''));
      return weight > whole * (isMany || isFlat || projects.has(path) ? MOST : LARGE);
    });
    if (at < 0) return groups;
    groups.splice(at, 1, ...opened((groups[at] as Group).files));
  }
}

export function partsOf(files: readonly CodeFile[], { projects, dependencies, readmes }: Known): Few<Part> {
  const groups = groupsOf(files, projects);
  const partOf = new Map(groups.flatMap(({ path, files: own }) => own.map((file) => [file, path])));
  const first = groups.slice(0, MAX_PARTS).map(({ path, files: own }): Part => {
    const languages = languagesOf(own);
    const used: string[] = [];
    for (const file of own) {
      for (const other of dependencies.usedBy(file)) {
        const part = partOf.get(other);
        if (part !== undefined) used.push(part);
      }
    }
    return {
      path,
      ...sizeOf(own),
      languages: languages
        .filter(({ lines }) => lines >= (languages[0]?.lines ?? 0) / 3)
        .map(({ language }) => language),
      about: readmes.sentenceOn(path),
      uses: commonest(used).flatMap(([part, links]) => (part === path ? [] : { part, links })),
      symbols: dependencies.symbolsOf(own),
    };
  });
  return { total: groups.length, first };
}
