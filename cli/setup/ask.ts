// Asks the service that a repository was set up with, and sends the token to a local server only once it has proved itself.
import { randomUUID } from 'node:crypto';
import { Service } from '../common/service.ts';
import { CHALLENGE_HEADER, PROOF_HEADER, proofOf } from './proof.ts';
import type { Setup } from './state.ts';

const CHECK_TIMEOUT_MS = 5_000;

/** Gives the body of a verb's answer, or nothing if it found nothing. It rejects on any failure. */
export type Ask = (verb: string, input: Record<string, unknown>) => Promise<string | undefined>;

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Whether the server at this address is the very one that `init` started for this repository. */
export async function isOwnServer({ root, url, token, server }: Setup, timeoutMs: number): Promise<boolean> {
  if (!server || !token || !isRunning(server.pid) || new URL(url).hostname !== '127.0.0.1') return false;
  const challenge = randomUUID();
  try {
    const service = new Service(url, undefined, AbortSignal.timeout(timeoutMs));
    const { headers } = await service.send('/health', { headers: { [CHALLENGE_HEADER]: challenge } });
    return headers[PROOF_HEADER] === proofOf({ root, url, token, pid: server.pid }, challenge);
  } catch {
    return false;
  }
}

/** The token to send, or nothing where there is none or the local server is not the one that was started. */
export async function tokenToSend(setup: Setup, timeoutMs: number): Promise<string | undefined> {
  if (setup.server) return (await isOwnServer(setup, timeoutMs)) ? setup.token : undefined;
  return setup.token ?? (process.env.EDGEPLANE_TOKEN?.trim() || undefined);
}

/** Asks the repository's plane. All the questions share one time limit. */
export async function connect(setup: Setup, timeoutMs: number): Promise<Ask> {
  const signal = AbortSignal.timeout(timeoutMs);
  const token = await tokenToSend(setup, timeoutMs);
  if (!token) throw new Error(`${setup.url} is not serving this repository`);
  const service = new Service(setup.url, token, signal);
  return async (name, input) => {
    const { status, body } = await service.ask({ name }, setup.plane, input, 'json');
    return status === 'not-found' ? undefined : body;
  };
}

/** Rejects unless the graph answers. */
export async function checkAnswers(setup: Setup): Promise<void> {
  await (await connect(setup, CHECK_TIMEOUT_MS))('snippet', { name: '.' });
}
