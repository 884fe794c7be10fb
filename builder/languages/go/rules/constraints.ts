// Evaluates build constraints: `//go:build` lines, and file names such as `poll_linux.go`.

import { remembered } from '../../../../src/common/collections.ts';
import type { Unit } from '../../../link/api.ts';
import { words } from '../../../syntax/words.ts';

const UNIX = 'linux darwin freebsd netbsd openbsd dragonfly solaris illumos aix android ios hurd'.split(' ');
const SYSTEMS = ['linux', 'windows', ...UNIX.slice(1), 'js', 'wasip1', 'plan9', 'zos', 'nacl'];
const PROCESSORS = [
  ...words('amd64 arm64 386 arm wasm loong64 mips mipsle mips64 mips64le ppc64 ppc64le riscv64 s390x'),
];
const ALSO: Record<string, string | undefined> = { android: 'linux', ios: 'darwin', illumos: 'solaris' };
const MAX_FREE_TAGS = 4;
const MAX_TOKENS = 400;

/** One way to build the code: a platform, and the tags that differ from their usual state. */
export interface Build {
  key: string;
  has(tag: string): boolean;
}

function buildOf(system: string, processor: string, flipped: readonly string[]): Build {
  const set = new Set([system, processor, ALSO[system], 'gc', 'cgo', UNIX.includes(system) && 'unix']);
  const usual = (tag: string): boolean => set.has(tag) || tag.startsWith('go1.');
  return { key: [system, processor, ...flipped].join(), has: (tag) => usual(tag) !== flipped.includes(tag) };
}

const USUAL_BUILD = buildOf('linux', 'amd64', []);

/** What a file's name and its `//go:build` line ask for, as the tokens of one expression. */
function tokensOf({ path, module }: Unit): string[] {
  const parts = path
    .replace(/.*\/|(?:_test)?\.go$/g, '')
    .split('_')
    .slice(1);
  const processor = PROCESSORS.includes(parts.at(-1) ?? '') ? parts.pop() : undefined;
  const system = SYSTEMS.includes(parts.at(-1) ?? '') ? parts.pop() : undefined;
  const stated = module.decl.extra?.constraint;
  const all = [system, processor, stated && `(${stated})`].filter(Boolean).join('&&');
  return (all.match(/[\w.]+|&&|\|\||[!()]/g) ?? []).slice(0, MAX_TOKENS);
}

function holds(tokens: readonly string[], build: Build): boolean {
  let at = 0;
  const chain = (operator: string, operand: () => boolean): boolean[] => {
    const values = [operand()];
    while (tokens[at] === operator && ++at) values.push(operand());
    return values;
  };
  const either = (): boolean => chain('||', () => !chain('&&', single).includes(false)).includes(true);
  const single = (): boolean => {
    const token = tokens[at++] ?? '';
    if (token === '!') return !single();
    if (token !== '(') return build.has(token);
    const inner = either();
    at++;
    return inner;
  };
  return tokens.length === 0 || either();
}

function nearestBuild(tokens: readonly string[]): Build {
  const isPlatform = (tag: string): boolean => tag === 'unix' || SYSTEMS.includes(tag) || PROCESSORS.includes(tag);
  const free = [...new Set(tokens)].filter((tag) => /^\w/.test(tag) && !isPlatform(tag)).slice(0, MAX_FREE_TAGS);
  for (let mask = 0; mask < 2 ** free.length; mask++) {
    const flipped = free.filter((_, i) => mask & (1 << i));
    for (const processor of PROCESSORS) {
      const build = SYSTEMS.map((system) => buildOf(system, processor, flipped)).find((each) => holds(tokens, each));
      if (build) return build;
    }
  }
  return USUAL_BUILD;
}

/** Which files are compiled together. Each file is read as part of the build nearest linux/amd64 that includes it. */
export class Constraints {
  private readonly files = new Map<Unit, { tokens: string[]; build: Build }>();
  private readonly builds = new Map<string, Build>();

  buildOf(unit: Unit): Build {
    return this.read(unit).build;
  }

  isUsual(unit: Unit): boolean {
    return this.includes(USUAL_BUILD, unit);
  }

  includes(build: Build, unit: Unit): boolean {
    return holds(this.read(unit).tokens, build);
  }

  private read(unit: Unit): { tokens: string[]; build: Build } {
    return remembered(this.files, unit, () => {
      const tokens = tokensOf(unit);
      return { tokens, build: remembered(this.builds, tokens.join(' '), () => nearestBuild(tokens)) };
    });
  }
}
