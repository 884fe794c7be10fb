import { spawn } from 'node:child_process';
import { EdgeplaneError } from '../../src/common/errors.ts';

/** git ran and refused. `detail` is what it said. */
export class GitError extends EdgeplaneError {
  constructor(
    command: string | undefined,
    readonly detail: string,
  ) {
    super('failure', `git ${command} failed: ${detail}`);
  }
}

// A hook inherits these from the git that called it, and they would point every command at that repository.
const LOCATING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|NAMESPACE)$/;

function environment(): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !LOCATING.test(name))),
    LC_ALL: 'C',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    // A partial clone must never fetch. Older versions of git know only the second of these.
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: 'none',
  };
}

/** What git prints, as it comes. A failure is thrown after the last chunk, and one that `signal` caused is no `GitError`. */
export async function* streamGit(
  dir: string,
  args: readonly string[],
  input = '',
  signal?: AbortSignal,
): AsyncGenerator<Buffer> {
  const child = spawn('git', ['-C', dir, ...args], { env: environment(), windowsHide: true, signal });
  let said = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    said = (said + text).slice(-2_000);
  });
  // git may end before it has read its input, and its exit status tells why.
  child.stdin.on('error', () => {}).end(input);
  const ended = new Promise<EdgeplaneError | undefined>((resolve) => {
    child.on('error', (cause) =>
      resolve(new EdgeplaneError('failure', `could not run git (${cause.message}): is it on the PATH?`, { cause })),
    );
    child.on('close', (status, killer) => {
      const detail = said.trim().replace(/^fatal: /gm, '') || `it ended with ${status ?? killer}`;
      resolve(status === 0 ? undefined : new GitError(args[0], detail));
    });
  });
  try {
    yield* child.stdout;
    const failure = await ended;
    if (failure) throw failure;
  } finally {
    child.kill();
  }
}

export async function runGit(
  dir: string,
  args: readonly string[],
  input?: string,
  signal?: AbortSignal,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for await (const chunk of streamGit(dir, args, input, signal)) chunks.push(chunk);
  return Buffer.concat(chunks);
}
