import { Client as ModernClient, StreamableHTTPClientTransport as ModernTransport } from '@modelcontextprotocol/client';
import { Client as LegacyClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as LegacyTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { startEdge } from '../../scripts/edge/workerd.ts';
import { closeAfterFile } from './closing.ts';

export const TOKEN = 'test-token-0123456789-0123456789-0123456789';

/** A real MCP client of the `modern` (2026) or `legacy` (2025) era, connected to `url`. */
export async function mcpClient(era, url, token = TOKEN) {
  const identity = { name: 'test', version: '0' };
  const options = { requestInit: { headers: { Authorization: `Bearer ${token}` } } };
  const modern = era === 'modern';
  const client = modern
    ? new ModernClient(identity, { versionNegotiation: { mode: { pin: '2026-07-28' } } })
    : new LegacyClient(identity);
  await client.connect(new (modern ? ModernTransport : LegacyTransport)(new URL(url), options));
  return closeAfterFile(client);
}

/**
 * Starts the real bundle in workerd over a copy of a store folder, until the test file ends. `env` holds its variables.
 * Gives `url`, `logs`, `sync()` to copy what the folder has gained, `get(path, token)`, and
 * `ask(plane, verb, input, { format, token })`, which resolves with the text or the parsed JSON.
 */
export async function startWorker(store, { env = {}, wrapper = undefined, oauth = false } = {}) {
  const logs = [];
  const edge = await startEdge({
    store,
    wrapper,
    oauth,
    env: { EDGEPLANE_TOKEN: TOKEN, ...env },
    log: (line) => logs.push(line),
  });
  closeAfterFile(edge);
  const get = (path, token = TOKEN, init = {}) =>
    fetch(edge.url + path, { ...init, headers: { Authorization: `Bearer ${token}` } });
  async function ask(plane, verb, input = {}, { format = 'json', token = TOKEN } = {}) {
    const path = `/v1/planes/${encodeURIComponent(plane)}/${verb}?format=${format}`;
    const response = await get(path, token, { method: 'POST', body: JSON.stringify(input) });
    return format === 'json' ? response.json() : response.text();
  }
  return { ...edge, logs, get, ask };
}
