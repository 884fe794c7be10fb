import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import { pinnedTool } from '../../builder/common/tools.ts';
import { devDependencies } from '../../package.json';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';

export const WRANGLER = `wrangler@${devDependencies.wrangler}`;

export interface Ran {
  ok: boolean;
  stdout: string;
  /** All that Wrangler printed. */
  said: string;
}

/** What a command with `--json` printed, past any notice before it. */
export const jsonIn = <T>({ stdout }: Ran): T => JSON.parse(stdout.slice(stdout.indexOf('{')));

/** Runs wrangler in one folder. On Windows its arguments pass through a shell, so they must be plain words. */
export class Wrangler {
  readonly env: NodeJS.ProcessEnv = {
    WRANGLER_HIDE_BANNER: 'true',
    WRANGLER_SEND_ERROR_REPORTS: 'false',
    ...process.env,
  };

  constructor(private readonly cwd: string) {}

  /** Runs a Wrangler command. With `shown` it gets the terminal, where it may ask a question. */
  async attempt(args: readonly string[], { input = '', shown = false } = {}): Promise<Ran> {
    const { command, first, shell } = pinnedTool('wrangler', 'wrangler');
    const child = spawn(command, [...first, ...args], {
      cwd: this.cwd,
      env: this.env,
      shell,
      stdio: shown ? [0, 2, 2] : 'pipe',
    });
    child.stdin?.on('error', () => {}).end(input);
    const printed = [child.stdout, child.stderr].map((stream) => (stream ? text(stream) : ''));
    const [status] = await once(child, 'close').catch((cause) => {
      throw new EdgeplaneError('failure', `Could not run ${WRANGLER} through npx: ${messageOf(cause)}`, { cause });
    });
    const [stdout = '', stderr = ''] = await Promise.all(printed);
    return { ok: status === 0, stdout, said: stripVTControlCharacters(stdout + stderr).trim() };
  }

  /** Fails unless wrangler succeeds, or refuses in the words of `expected`. */
  async run(
    args: readonly string[],
    options: { input?: string; shown?: boolean; expected?: RegExp } = {},
  ): Promise<Ran> {
    const ran = await this.attempt(args, options);
    if (ran.ok || options.expected?.test(ran.said)) return ran;
    throw new EdgeplaneError('failure', `wrangler ${args.join(' ')} failed${ran.said ? `:\n${ran.said}` : '.'}`);
  }
}
