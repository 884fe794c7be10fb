import { readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import { assetPath } from '../../builder/common/assets.ts';
import type { Objects } from '../../src/format/objects.ts';
import type { Store } from '../../src/format/store.ts';
import { createApp } from '../../src/http/app.ts';
import type { Log } from '../../src/http/log.ts';
import { type Environment, LOCAL_HOSTS, readSettings, textOf } from '../../src/http/settings.ts';
import { CHALLENGE_HEADER, PROOF_HEADER, proofOf } from '../setup/proof.ts';
import { listenError } from './listen.ts';

export interface Serving {
  url: string;
  /** Why the server refuses everything but /health, if it does. */
  fault?: string;
  close(): void;
}

const page = (name: string): string => readFileSync(assetPath(`dashboard/${name}`), 'utf8');

interface ServeOptions {
  /** The root of a repository. The server can then prove that it is that one's. */
  root?: string;
  /** The store's objects, which hold the records of named tokens. */
  objects?: Objects;
}

/** The Worker's app on Node, on 127.0.0.1. */
export function serve(
  store: Store,
  port: number,
  env: Environment,
  log: Log,
  { root, objects }: ServeOptions = {},
): Promise<Serving> {
  const settings = readSettings({ ...env, EDGEPLANE_HOSTS: textOf(env, 'EDGEPLANE_HOSTS') ?? LOCAL_HOSTS });
  const app = createApp(settings, log);
  const server = createAdaptorServer({ fetch: (request) => app.fetch(request, { scope: { store }, objects, page }) });
  const address = (): string => `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const token = textOf(env, 'EDGEPLANE_TOKEN');
  server.prependListener('request', ({ headers }: IncomingMessage, response: ServerResponse) => {
    const challenge = headers[CHALLENGE_HEADER];
    if (!root || !token || typeof challenge !== 'string') return;
    response.setHeader(PROOF_HEADER, proofOf({ root, token, url: address(), pid: process.pid }, challenge));
  });
  return new Promise((resolve, reject) => {
    server.once('error', (error) => reject(listenError(port, error)));
    server.listen(port, '127.0.0.1', () =>
      resolve({ url: address(), fault: settings.fault, close: () => server.close() }),
    );
  });
}
