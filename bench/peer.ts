import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createClient } from '@libsql/client/sqlite3';
import type { CallEdge } from './accuracy/score.ts';
import { installedBin } from './installed.ts';
import type { Invocation } from './speed/processes.ts';

export const PEER = { name: 'codegraph 1.6.1', spec: '@colbymchenry/codegraph@1.6.1' };

const OFFLINE = {
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CODEGRAPH_NO_DOWNLOAD: '1',
  CODEGRAPH_NO_DAEMON: '1',
  CODEGRAPH_NO_INSTALL_REFRESH: '1',
};

/** How to run the peer in a repository, offline, with a home in `scratch`. */
export function peerInvocation(cwd: string, scratch: string, args: string[]): Invocation {
  const home = join(scratch, 'home');
  mkdirSync(home, { recursive: true });
  return {
    command: installedBin('peer', PEER.spec, 'codegraph'),
    args,
    cwd,
    env: { PATH: process.env.PATH ?? '', HOME: home, ...OFFLINE },
  };
}

/** The peer writes into the folder that it indexes, so it gets a copy in `scratch`. Returns the copy. */
export function indexWithPeer(corpus: string, scratch: string): string {
  const copy = join(scratch, 'copy');
  execFileSync('git', ['clone', '-q', corpus, copy]);
  const { command, args, ...options } = peerInvocation(copy, scratch, ['init', '-y', '.']);
  execFileSync(command, args, { ...options, stdio: ['ignore', 'ignore', 'inherit'] });
  return copy;
}

export async function peerEdges(indexed: string): Promise<CallEdge[]> {
  const client = createClient({ url: pathToFileURL(join(indexed, '.codegraph/codegraph.db')).href });
  try {
    const { rows } = await client.execute(`
      SELECT source.file_path AS file, edge.line, target.name, target.file_path AS targetFile, target.start_line AS targetLine
      FROM edges edge JOIN nodes source ON source.id = edge.source JOIN nodes target ON target.id = edge.target
      WHERE edge.kind IN ('calls', 'instantiates') AND edge.line IS NOT NULL ORDER BY 1, 2, edge.col`);
    return rows as unknown as CallEdge[];
  } finally {
    client.close();
  }
}
