import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sum } from '../../src/common/collections.ts';
import { git } from '../corpora.ts';
import { peerInvocation } from '../peer.ts';
import { type Cost, type Invocation, measure } from './processes.ts';

const BIN = fileURLToPath(new URL('../../bin/edgeplane.js', import.meta.url));

function megabytesIn(folder: string, suffix: RegExp): number {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => suffix.test(name));
  return sum(names.map((name) => statSync(join(folder, name)).size)) / 2 ** 20;
}

/** A clone of one corpus, with each tool's index of it. */
export class Workspace {
  readonly clone: string;
  readonly store: string;
  private readonly peerIndex: string;
  private commits = 0;

  constructor(
    readonly plane: string,
    corpus: string,
    private readonly scratch: string,
  ) {
    this.clone = join(scratch, plane);
    this.store = join(scratch, `${plane}.store`);
    this.peerIndex = join(this.clone, '.codegraph');
    if (!existsSync(this.clone)) execFileSync('git', ['clone', '-q', corpus, this.clone]);
  }

  /** With an environment as bare as the peer's. */
  ours(...args: string[]): Invocation {
    return {
      command: process.execPath,
      args: [BIN, ...args, '--store', this.store],
      cwd: this.clone,
      env: { PATH: process.env.PATH ?? '' },
    };
  }

  peer(...args: string[]): Invocation {
    return peerInvocation(this.clone, this.scratch, args);
  }

  digest(): Promise<Cost> {
    return measure(this.ours('digest', '--quiet'));
  }

  coldDigest(): Promise<Cost> {
    rmSync(this.store, { recursive: true, force: true });
    return this.digest();
  }

  coldPeerIndex(): Promise<Cost> {
    rmSync(this.peerIndex, { recursive: true, force: true });
    return measure(this.peer('init', '-y', '.'));
  }

  /** Builds whichever index is not there yet. */
  async ready(withPeer: boolean): Promise<this> {
    if (!existsSync(this.store)) await this.coldDigest();
    if (withPeer && !existsSync(this.peerIndex)) await this.coldPeerIndex();
    return this;
  }

  /** Commits one more function at the top of a Python file, which moves every declaration in it. */
  commitChange(path: string): void {
    const file = join(this.clone, path);
    const added = `def added_${++this.commits}(n):\n    return n + 1\n\n\n`;
    writeFileSync(file, readFileSync(file, 'utf8').replace(/^(?=def |class |@\w)/m, added));
    git(this.clone, 'commit', '-qm', 'One more function', '--', path);
  }

  snapshotMegabytes(): number {
    return megabytesIn(join(this.store, 'snapshots'), /\.(?:db|guide)$/);
  }

  peerMegabytes(): number {
    return megabytesIn(this.peerIndex, /\.db$/);
  }
}

export interface Bench {
  runs: number;
  peer: boolean;
  scratch: string;
  open(corpus: string): Workspace;
}

export async function repeat<T>(times: number, run: (index: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (let index = 0; index < times; index++) results.push(await run(index));
  return results;
}
