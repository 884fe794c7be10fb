import { Client as ModernClient } from '@modelcontextprotocol/client';
import { StdioClientTransport as ModernTransport } from '@modelcontextprotocol/client/stdio';
import { Client as LegacyClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as LegacyTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { bin } from '../support/cli.ts';
import { digestDir, digestFiles } from '../support/digest.ts';
import { mcpClient, TOKEN } from '../support/worker.ts';
import { setUpRepository } from './support.ts';

let shop;
beforeAll(async () => {
  shop = await setUpRepository({ 'a.txt': 'one word\n' }, { plane: 'shop' });
  await digestFiles({ 'b.txt': 'another word\n' }, { plane: 'bank', store: shop.store });
});

async function connect(client, Transport, args) {
  const env = { EDGEPLANE_TOKEN: TOKEN, HOME: shop.root };
  await client.connect(new Transport({ command: process.execPath, args: [bin, 'mcp', ...args], cwd: shop.root, env }));
  onTestFinished(() => client.close());
  return client;
}

const identity = { name: 'test', version: '0' };
const grep = (client, more = {}) => client.callTool({ name: 'grep', arguments: { pattern: 'word', ...more } });

test("from a store, it is this repository's /mcp/{plane}, and follows later digests", async () => {
  const stdio = await connect(new LegacyClient(identity), LegacyTransport, ['--store', shop.store]);
  const http = await mcpClient('legacy', `${shop.server.url}/mcp/shop`);
  expect(await stdio.listTools()).toEqual(await http.listTools());
  expect(await grep(stdio)).toEqual(await grep(http));
  expect((await grep(stdio, { plane: 'bank' })).isError).toBe(true);
  shop.repo.commit({ 'a.txt': 'a later word\n' });
  await digestDir(shop.root, { store: shop.store, plane: 'shop' });
  expect((await grep(stdio)).content[0].text).toContain('a later word');
});

test('from a URL, it offers what that URL does', async () => {
  const modern = new ModernClient(identity, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  const stdio = await connect(modern, ModernTransport, ['--url', `${shop.server.url}/mcp/bank?tools=grep`]);
  expect((await stdio.listTools()).tools.map(({ name }) => name)).toEqual(['grep']);
  expect((await grep(stdio)).content[0].text).toContain('b.txt:1: another word');
  expect(await grep(stdio, { context: 99 })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('context must be') }],
  });
});
