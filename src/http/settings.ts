import { queryEmbedderOf } from '../common/embed.ts';
import { EdgeplaneError, messageOf } from '../common/errors.ts';
import { parseRemotes, type Remotes, remotesOver } from '../query/across/remotes.ts';
import type { Scope } from '../query/scope/verb.ts';
import { type Grant, parseGrants } from './tokens.ts';

/** The values of EDGEPLANE_HOSTS for a server on this machine. */
export const LOCAL_HOSTS = 'localhost,127.0.0.1,[::1]';

const CONCURRENCY = 32;

/** The process's environment, or the Worker's variables and secrets. */
export type Environment = Readonly<Record<string, unknown>>;

export interface Settings {
  grants: readonly Grant[];
  /** Browser origins that may call, beside the service's own. */
  origins: readonly string[];
  /** The names that the service answers to; empty for any. */
  hosts: readonly string[];
  concurrency: number;
  remotes?: Remotes;
  embed?: Scope['embed'];
  /** Why the service refuses everything but /health, if it does. */
  fault?: string;
}

export function textOf(env: Environment, name: string): string | undefined {
  const value = env[name];
  return value === undefined || value === '' ? undefined : String(value);
}

export function countOf(env: Environment, name: string): number | undefined {
  const text = textOf(env, name);
  if (text === undefined) return undefined;
  if (/^\s*[1-9]\d*\s*$/.test(text)) return Number(text);
  throw new EdgeplaneError('usage', `${name} must be a whole number above 0.`);
}

const listOf = (env: Environment, name: string): string[] => textOf(env, name)?.match(/[^\s,]+/g) ?? [];

function originOf(written: string): string {
  if (/^https?:\/\/[^*]+$/i.test(written) && URL.canParse(written)) return new URL(written).origin;
  throw new EdgeplaneError('usage', 'EDGEPLANE_ORIGINS must list whole origins, such as https://grafana.example.com.');
}

/** The client for the services that EDGEPLANE_REMOTES lists. */
export const remotesOf = (env: Environment): Remotes =>
  remotesOver(parseRemotes(textOf(env, 'EDGEPLANE_REMOTES') ?? ''), countOf(env, 'EDGEPLANE_REMOTE_TIMEOUT_MS'));

/** Settings under which everything but /health is refused, with the reason. */
export function faultySettings(error: unknown): Settings {
  const fault = `${messageOf(error)} As it is set up, the service refuses every request but /health.`;
  return { grants: [], origins: [], hosts: [], concurrency: CONCURRENCY, fault };
}

export function readSettings(env: Environment): Settings {
  const hosts = listOf(env, 'EDGEPLANE_HOSTS').map((host) => host.toLowerCase());
  try {
    return {
      grants: parseGrants(textOf(env, 'EDGEPLANE_TOKEN'), textOf(env, 'EDGEPLANE_TOKENS')),
      origins: listOf(env, 'EDGEPLANE_ORIGINS').map(originOf),
      hosts,
      concurrency: countOf(env, 'EDGEPLANE_CONCURRENCY') ?? CONCURRENCY,
      remotes: remotesOf(env),
      embed: queryEmbedderOf(env),
    };
  } catch (error) {
    return { ...faultySettings(error), hosts };
  }
}
