import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { EdgeplaneError } from '../../src/common/errors.ts';

export const DEFAULT_PORT = 8787;

export function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new EdgeplaneError('usage', `--port must be a number from 0 to 65535, not ${JSON.stringify(text)}.`);
}

/** The port that the repository's settings give its server. */
export async function pinnedPort(root: string): Promise<number | undefined> {
  const { parseSettings, SETTINGS_FILE } = await import('../../builder/settings/settings.ts');
  const file = join(root, SETTINGS_FILE);
  return existsSync(file) ? parseSettings(readFileSync(file)).server.port : undefined;
}

export function listenError(port: number, error: NodeJS.ErrnoException): EdgeplaneError {
  const cause = error.code === 'EADDRINUSE' ? 'it is in use' : error.message;
  return new EdgeplaneError('failure', `Cannot listen on port ${port}: ${cause}. Choose another with --port.`);
}

/** Rejects unless the port can be listened on. */
export function checkPort(port: number): Promise<void> {
  return new Promise((resolve, reject) => {
    const probe = createServer().once('error', (error) => reject(listenError(port, error)));
    probe.listen(port, '127.0.0.1', () => probe.close(() => resolve()));
  });
}

export const isFree = (port: number): Promise<boolean> =>
  checkPort(port).then(
    () => true,
    () => false,
  );
