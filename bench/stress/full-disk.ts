// Run by `fullDisk`, given a folder that holds a repository, `goldmark`, and a small disk, `disk`.
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { commitFiles } from './stores.ts';

const BIN = fileURLToPath(new URL('../../bin/edgeplane.js', import.meta.url));
const PAGE = 4_096;

const dir = process.argv[2] as string;
const [repository, before, after] = [join(dir, 'goldmark'), join(dir, 'before'), join(dir, 'after')];
const [store, filler] = [join(dir, 'disk/store'), join(dir, 'disk/filler')];

function edgeplane(...args: string[]): { ok: boolean; said: string } {
  const options = { cwd: repository, env: { PATH: process.env.PATH }, encoding: 'utf8' } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], options);
  return { ok: status === 0, said: stdout + stderr };
}

const answerOf = (from: string): string => edgeplane('context', 'goldmark.New', '--store', from).said;

edgeplane('digest', '--store', before);
cpSync(before, after, { recursive: true });
commitFiles(repository, { 'more.go': 'package goldmark\n\nfunc More() { New() }\n' });
edgeplane('digest', '--store', after);
const [older, newer] = [answerOf(before), answerOf(after)];
const outcome = { refused: 0, passed: 0, faults: older === newer ? [`both commits answer ${older}`] : [] };

/** Says whether the command succeeded with this many pages free. */
function attempt(args: string[], pages: number): boolean {
  for (const path of [store, filler]) rmSync(path, { recursive: true, force: true });
  cpSync(before, store, { recursive: true });
  const { bavail, bsize } = statfsSync(store);
  writeFileSync(filler, Buffer.alloc(bavail * bsize - pages * PAGE));
  const { ok, said } = edgeplane(...args);
  const faults = [
    !ok && !/^edgeplane: .*(no space left on device|disk is full)/m.test(said) && said,
    answerOf(store) !== (ok ? newer : older) && 'the answer is neither the old one nor the new',
    !edgeplane('verify', '--store', store).ok && 'verify fails',
    readdirSync(join(store, 'staging')).length > 0 && 'staging/ is not empty',
  ];
  outcome.faults.push(...faults.flatMap((fault) => (fault ? `${args[0]} with ${pages} pages free: ${fault}` : [])));
  outcome[ok ? 'passed' : 'refused']++;
  return ok;
}

// Halving closes in on the least room that is enough, so the last failures strike the last write: the catalog's.
for (const args of [
  ['digest', '--store', store],
  ['publish', '--store', after, '--to', store],
]) {
  let [tooFew, enough] = [0, 1_024];
  attempt(args, tooFew);
  while (enough - tooFew > 1) {
    const pages = Math.floor((tooFew + enough) / 2);
    if (attempt(args, pages)) enough = pages;
    else tooFew = pages;
  }
}
console.log(JSON.stringify(outcome));
