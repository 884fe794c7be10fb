// Builds the Action from its own checkout, in a folder that the runner caches. Plain JavaScript, because it runs before
// anything is installed.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const NOT_BUILT_FROM = /^(\.(?!npmrc$).*|node_modules|dist|test|bench|docs|.*\.(md|tgz))$/;

const root = fileURLToPath(new URL('..', import.meta.url));
const sources = readdirSync(root).filter((name) => !NOT_BUILT_FROM.test(name));
const { RUNNER_TEMP = '', GITHUB_OUTPUT = '', INPUT_PATH, INPUT_PLANE } = process.env;

/** @type {(path: string) => string[]} */
const filesAt = (path) =>
  statSync(join(root, path)).isDirectory()
    ? readdirSync(join(root, path)).flatMap((name) => filesAt(`${path}/${name}`))
    : [path];

/** @type {(content: string | Buffer) => string} */
const hashOf = (content) => createHash('sha256').update(content).digest('hex').slice(0, 20);

const hashes = sources
  .flatMap(filesAt)
  .sort()
  .map((path) => `${path} ${hashOf(readFileSync(join(root, path)))}`);
// The native dependencies differ between glibc and the musl of an Alpine container, and jobs of both kinds share a cache.
const libc = process.report.getReport().header.glibcVersionRuntime ? '-glibc' : '';
const version = `${process.platform}-${process.arch}${libc}-${hashOf(hashes.join('\n'))}`;
const folder = join(RUNNER_TEMP, `edgeplane-${version}`);

function paths() {
  // One repository may digest several folders or planes, and each keeps its own facts.
  const subject = hashOf(JSON.stringify([INPUT_PATH, INPUT_PLANE]));
  const outputs = {
    build: folder,
    'build-key': `edgeplane-build-${version}`,
    facts: join(RUNNER_TEMP, `edgeplane-facts-${subject}`),
    'facts-key': `edgeplane-facts-${subject}`,
  };
  for (const [name, value] of Object.entries(outputs)) appendFileSync(GITHUB_OUTPUT, `${name}=${value}\n`);
}

function build() {
  const done = join(folder, 'built');
  if (existsSync(done)) return console.log('The build came from the cache.');
  rmSync(folder, { recursive: true, force: true });
  for (const name of sources) cpSync(join(root, name), join(folder, name), { recursive: true });
  const quietly = '--ignore-scripts --no-audit --no-fund';
  for (const command of [`ci --include=dev ${quietly}`, 'run build', `prune --omit=dev ${quietly}`]) {
    execSync(`npm ${command}`, { cwd: folder, stdio: 'inherit' });
  }
  writeFileSync(done, '');
}

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.log(
    `::error::Edgeplane needs Node 20.19 or later, and the PATH has ${process.version}. Add actions/setup-node first.`,
  );
  process.exit(1);
}
if (process.argv[2] === 'build') build();
else paths();
