// The CPU time of the search for secrets, against that of a whole digest: tsx bench/secrets.ts DIR [--history]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readText } from '../builder/common/encoding.ts';
import { Repository } from '../builder/git/repository.ts';
import { Secrets } from '../builder/secrets/index.ts';
import { sum } from '../src/common/collections.ts';

const BIN = fileURLToPath(new URL('../bin/edgeplane.js', import.meta.url));
const [dir = '.', flag] = process.argv.slice(2);
const withHistory = flag === '--history';

/** Every version that the digest reads, with its path. They are all read first, so that only the scan is timed. */
async function readTexts(): Promise<[path: string, text: string][]> {
  const repository = await Repository.open(dir);
  if (!repository) throw new Error(`${dir} is no git repository`);
  const listed = await repository.text(['rev-list', '--objects', withHistory ? '--all' : 'HEAD^{tree}']);
  const paths = new Map(Array.from(listed.matchAll(/^(\w+) (.+)$/gm), ([, oid = '', path = '']) => [oid, path]));
  const texts: [string, string][] = [];
  for await (const { oid, bytes } of repository.blobs([...paths.keys()])) {
    const text = bytes && readText(bytes);
    if (text !== undefined) texts.push([paths.get(oid) ?? '', text]);
  }
  return texts;
}

/** The shell's `times` counts the digest's child processes too. */
function digestSeconds(store: string): number {
  const command = [process.execPath, BIN, 'digest', dir, '--quiet', '--store', store, '--history-text'];
  const times = execFileSync('sh', ['-c', '"$@" && times', 'sh', ...command, withHistory ? 'all' : '0']);
  return sum(Array.from(String(times).matchAll(/(\d+)m([\d.]+)s/g), ([, m, s]) => 60 * Number(m) + Number(s)));
}

const texts = await readTexts();
const secrets = new Secrets({ withhold: [], allow: [] });
const before = process.cpuUsage();
for (const [path, text] of texts) if (!secrets.withheld(path)) secrets.screen(path, text);
const { user, system } = process.cpuUsage(before);
const scan = (user + system) / 1e6;
console.log(`scan: ${scan.toFixed(3)} s for ${(sum(texts.map(([, text]) => text.length)) / 1e6).toFixed(1)} MB`);

const store = mkdtempSync(join(tmpdir(), 'edgeplane-bench-'));
try {
  const seconds = digestSeconds(store);
  console.log(`digest, cold: ${seconds.toFixed(1)} s, of which the scan is ${((100 * scan) / seconds).toFixed(1)}%`);
} finally {
  rmSync(store, { recursive: true, force: true });
}
