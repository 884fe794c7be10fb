import { posix } from 'node:path';
import type { Problem, Tree } from '../source/tree.ts';
import { words } from '../syntax/words.ts';
import type { Dependency, Manifest } from './manifest.ts';

/** A go.mod or a go.work. Its folders are paths in the tree, whose root is `.`. */
export interface GoModule {
  folder: string;
  isWorkspace: boolean;
  path: string | undefined;
  /** The modules that `replace` directives take from local folders. */
  replaces: [path: string, folder: string][];
  uses: string[];
  manifest: Manifest | undefined;
}

interface Directive {
  verb: string;
  args: string[];
  comment: string;
  line: number;
}

const VERBS = words('module go toolchain godebug require exclude replace retract tool ignore use');

/** Splits a file into directives. A line inside a block such as `require ( … )` gets that block's verb. */
function directivesOf(text: string, report: (reason: string) => void): Directive[] {
  const directives: Directive[] = [];
  let block: { verb: string; line: number } | undefined;
  for (const [i, raw] of text.split(/\r\n?|\n/).entries()) {
    const tokens: string[] = raw.match(/\/\/.*|"[^"]*"|`[^`]*`|[()]|(?:(?!\/\/)[^\s()])+/g) ?? [];
    const comment = tokens.at(-1)?.startsWith('//') ? (tokens.pop() ?? '') : '';
    const [first, ...rest] = tokens.map((token) => token.replace(/^(["`])(.*)\1$/, '$2'));
    if (first === undefined) continue;
    if (block && first === ')') block = undefined;
    else if (block) directives.push({ verb: block.verb, args: [first, ...rest], comment, line: i + 1 });
    else if (!VERBS.has(first)) report(`unknown directive at line ${i + 1}`);
    else if (rest[0] !== '(') directives.push({ verb: first, args: rest, comment, line: i + 1 });
    else if (rest[1] !== ')') block = { verb: first, line: i + 1 };
  }
  if (block) report(`the block at line ${block.line} is not closed`);
  return directives;
}

function readGoModule(file: string, text: string, report: (reason: string) => void): GoModule {
  const folder = posix.dirname(file);
  const isWorkspace = file.endsWith('.work');
  const module: GoModule = { folder, isWorkspace, path: undefined, replaces: [], uses: [], manifest: undefined };
  const placed = (path: string): string => posix.join(folder, path.replaceAll('\\', '/'), '.').replace(/\/$/, '');
  const dependencies: Dependency[] = [];
  for (const { verb, args, comment, line } of directivesOf(text, report)) {
    const [name = '', version = ''] = args;
    const replacement = args[args.indexOf('=>') + 1] ?? '';
    if (verb === 'module') module.path = name || undefined;
    else if (verb === 'use') module.uses.push(placed(name));
    else if (verb === 'replace' && /^\.\.?(?:[/\\]|$)/.test(replacement))
      module.replaces.push([name, placed(replacement)]);
    else if (verb === 'require' && args.length !== 2) report(`not a module and a version at line ${line}`);
    else if (verb === 'require')
      dependencies.push({ name, version, scope: /^\/\/\s*indirect\b/.test(comment) ? 'indirect' : 'runtime', line });
  }
  if (isWorkspace) return module;
  if (!module.path && text.trim()) report('no module directive');
  if (module.path) module.manifest = { file, ecosystem: 'go', name: module.path, version: null, dependencies };
  return module;
}

/** Reads every go.mod and go.work. The first fault of each is reported, and what can be read of it still counts. */
export function readGoModules(tree: Tree, report: (problem: Problem) => void): GoModule[] {
  return tree.paths
    .filter((path) => /(?:^|\/)go\.(?:mod|work)$/.test(path))
    .map((path) => {
      const faults: string[] = [];
      const module = readGoModule(path, tree.text(path) ?? '', (reason) => faults.push(reason));
      if (faults[0]) report({ path, reason: faults[0] });
      return module;
    });
}
