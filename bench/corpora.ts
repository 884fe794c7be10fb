import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { cloneOf, type Pin } from './clones.ts';

interface Corpus {
  language: string;
  /** The compiler that its truth file came from. A corpus without one is for speed alone. */
  truth?: string;
  /** The git tree that the truth describes. */
  tree: string;
  /** The folder of the code that is no test, which is also scored alone. */
  library?: string;
  /** Unpacks it into a folder. */
  unpack(dir: string): void;
  /** What of that goes into the repository. A path that ends in `/` gives its contents. */
  take: string[];
}

const run = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();

const npm =
  (spec: string) =>
  (dir: string): void =>
    void run(dir, 'tar', '-xzf', run(dir, 'npm', 'pack', '--silent', spec));

/** Needs Debian 12's apt, after `apt-get update`. It installs nothing. */
const debian =
  (spec: string, after: string[] = []) =>
  (dir: string): void => {
    run(dir, 'apt-get', '-qq', '-o', `APT::Sandbox::User=${userInfo().username}`, 'download', spec);
    run(dir, 'dpkg', '-x', ...readdirSync(dir), '.');
    const [command, ...args] = after;
    if (command) run(dir, command, ...args);
  };

const cloned = (pin: Pin): Pick<Corpus, 'unpack' | 'take'> => ({
  unpack(dir) {
    git(dir, 'clone', '-q', '--shared', '--no-checkout', cloneOf(pin), 'files');
    git(join(dir, 'files'), 'checkout', '-q', pin[1]);
    rmSync(join(dir, 'files/.git'), { recursive: true });
  },
  take: ['files/'],
});

/** Those that come from a package registry, and so need no clone. */
export const packaged: Readonly<Record<string, Corpus>> = {
  rxjs: {
    language: 'TypeScript',
    truth: 'TypeScript 5.9',
    tree: '7982cd1cb2ed48793e6fc7929458a20423a8c6de',
    unpack: npm('rxjs@7.8.2'),
    take: ['src', 'package.json', 'tsconfig.json', 'LICENSE.txt'].map((name) => `package/${name}`),
  },
  goldmark: {
    language: 'Go',
    truth: 'go/types',
    tree: '5d42c3a0dc444401c6b91d62f35d1e1abe494e55',
    unpack: debian('golang-github-yuin-goldmark-dev=1.5.4-1'),
    take: ['usr/share/gocode/src/github.com/yuin/goldmark/'],
  },
  rich: {
    language: 'Python',
    truth: 'pyright',
    tree: '019f123361f56b46a558a1b3ae8f7344c9b33214',
    unpack: debian('python3-rich=13.3.1-1'),
    take: ['usr/lib/python3/dist-packages/rich', 'usr/share/doc/python3-rich/examples'],
  },
  'javafx-base': {
    language: 'Java',
    truth: 'javac 17',
    tree: '0a612c575e22b918dbb395b55bee2497f8c021bb',
    unpack: debian('openjfx-source=11.0.11+1-3', ['unzip', '-q', 'usr/share/openjfx/lib/src.zip', 'javafx.base/*']),
    take: ['javafx.base/'],
  },
  'regex-syntax': {
    language: 'Rust',
    truth: 'rust-analyzer',
    tree: '5f2119537a9ad3c2319afe48bd8afb05463fcb06',
    unpack: debian('librust-regex-syntax-dev=0.6.27-1'),
    take: ['src', 'Cargo.toml', 'LICENSE-MIT'].map((name) => `usr/share/cargo/registry/regex-syntax-0.6.27/${name}`),
  },
  effect: {
    language: 'TypeScript',
    tree: '1f96e99a6bb76d37b72301016b8c1efda0ed7771',
    unpack: npm('effect@3.10.0'),
    take: ['src', 'package.json', 'LICENSE'].map((name) => `package/${name}`),
  },
  sympy: {
    language: 'Python',
    tree: '8257e8da229c22ceeab667c124ce5f0531171bc9',
    unpack: debian('python3-sympy=1.11.1-1'),
    take: ['usr/lib/python3/dist-packages/sympy'],
  },
};

export const corpora: Readonly<Record<string, Corpus>> = {
  ...packaged,
  'nestjs-boilerplate': {
    language: 'TypeScript',
    truth: 'TypeScript 5.9',
    tree: '64452fb291246177f50d9749fd4a2c12f521a11e',
    ...cloned(['brocoders/nestjs-boilerplate', '9620f159eefe38f47747d02ab162852367c5472c']),
  },
  libuv: {
    language: 'C',
    truth: 'libclang',
    tree: '31a4bfa783e4e0e69e75c219a10b35b8ce0af438',
    ...cloned(['libuv/libuv', '6179e7af87413396d5853a1c3722c8b5749336c8']),
  },
  ninja: {
    language: 'C++',
    truth: 'libclang',
    tree: '5f29b216f4b719ba43130cac047d6762e8380ac8',
    ...cloned(['ninja-build/ninja', 'fc6bb98eee5a9710055cb9fe74375a6523831e28']),
  },
  markdig: {
    language: 'C#',
    truth: 'Roslyn',
    tree: 'd258132ea9a8abfa5cc3c6966ba08ee734037e8a',
    ...cloned(['xoofx/markdig', 'fc705234fa211d179ee1d5e7656b51ab99f70ca9']),
  },
  clikt: {
    language: 'Kotlin',
    truth: 'Kotlin 2.3 (K1)',
    tree: 'f764a4eb3ec43e994b45f9b92c3c024ed401c6aa',
    ...cloned(['ajalt/clikt', 'fa2e48c54995a88d492f05568a64889d99994877']),
  },
  rack: {
    language: 'Ruby',
    truth: 'its tests, by TracePoint',
    library: 'lib/',
    tree: 'd82c57d25df14eb4b878e592c655a50132414495',
    ...cloned(['rack/rack', '8bf4eb078498edc9105fb04add80d89c5340e60b']),
  },
  Twig: {
    language: 'PHP',
    truth: 'its tests, by probes',
    library: 'src/',
    tree: '5a5b45d391f775552c8e8a59b749c806598ee6a1',
    ...cloned(['twigphp/Twig', 'f3db1d1a0c5cc21fad255bd6690bbde16d378459']),
  },
};

/** Holds the corpora and the peer between runs. */
export const benchDir = (): string => resolve(process.env.EDGEPLANE_BENCH_DIR || join(tmpdir(), 'edgeplane-bench'));

/** With none of the user's settings, so that every machine makes the same commit. */
export function git(cwd: string, ...args: string[]): string {
  const env: NodeJS.ProcessEnv = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  for (const who of ['AUTHOR', 'COMMITTER']) {
    env[`GIT_${who}_NAME`] = 'corpus';
    env[`GIT_${who}_EMAIL`] = 'corpus@example.invalid';
    env[`GIT_${who}_DATE`] = '2024-01-01T00:00:00Z';
  }
  return execFileSync('git', args, { cwd, env, encoding: 'utf8' }).trim();
}

function fetchCorpus(name: string, { unpack, take }: Corpus, to: string): void {
  mkdirSync(benchDir(), { recursive: true });
  const work = mkdtempSync(`${to}-`);
  try {
    unpack(work);
    const out = join(work, 'repository');
    for (const path of take) {
      const copy = path.endsWith('/') ? out : join(out, basename(path));
      cpSync(join(work, path), copy, { recursive: true, verbatimSymlinks: true });
    }
    git(out, 'init', '-q', '-b', 'main', '--object-format=sha1');
    git(out, 'add', '-Af');
    git(out, 'commit', '-qm', name);
    renameSync(out, to);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/** The corpus as a repository of one commit, fetched if need be and checked against its pinned tree. */
export function corpusDir(name: string): string {
  const corpus = corpora[name];
  if (!corpus) throw new Error(`no corpus is called ${name}`);
  const dir = join(benchDir(), name);
  if (!existsSync(dir)) fetchCorpus(name, corpus, dir);
  const tree = git(dir, 'rev-parse', 'HEAD^{tree}');
  if (tree !== corpus.tree) throw new Error(`${dir} holds the tree ${tree}, not ${corpus.tree}`);
  return dir;
}
