import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Context } from '@deepseek-ai/cordis';
import Agents from '@deepseek-ai/dsh-agent';
import AgentLoop from '@deepseek-ai/dsh-agent-loop';
import Llm, { createUserMessage, LlmAdapter } from '@deepseek-ai/dsh-llm';
import Sessions from '@deepseek-ai/dsh-session';
import SystemPrompt from '@deepseek-ai/dsh-system-prompt';
import Tools from '@deepseek-ai/dsh-tools';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { assetPath } from '../../builder/common/assets.ts';
import { verbs } from '../../src/verbs/index.ts';
import { repository, scratch } from '../support/repository.ts';
import { setUpRepository } from './support.ts';

// The harness is written for Node 22.
Promise.withResolvers ??= () => {
  const settlers = {};
  const promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }));
  return { promise, ...settlers };
};

/** A model that calls `grep` once if it has that tool, and keeps what it was sent. */
class Model extends LlmAdapter {
  requests = [];

  async *stream(request) {
    this.requests.push(request);
    const tool = request.tools?.find(({ name }) => name.endsWith('__grep'));
    const calls = tool && !JSON.stringify(request.messages).includes('tool-result');
    const block = calls
      ? { type: 'tool-call', id: 'call', name: tool.name, arguments: '{"pattern":"export"}' }
      : { type: 'text', text: 'done' };
    yield { type: 'block-start', index: 0, blockType: block.type };
    yield { type: 'block-end', index: 0, block };
    yield { type: 'finish', reason: { kind: calls ? 'tool-calls' : 'stop' } };
  }
}

const harnesses = [];
afterAll(() => Promise.all(harnesses.map((ctx) => ctx.fiber.dispose())));

/** The real agent loop, with the built bundle loaded as its manifest and patch say. */
async function harness(config = undefined) {
  const inBundle = (name) => assetPath(join('dsh', name));
  const manifest = JSON.parse(readFileSync(inBundle('package.json'), 'utf8'));
  const [row] = parse(readFileSync(inBundle(manifest.dsh.bundle.patch), 'utf8'))[0].insert;
  expect(row.name).toBe(manifest.name);
  const ctx = new Context();
  harnesses.push(ctx);
  for (const service of [Llm, Sessions, SystemPrompt, Tools, Agents]) await ctx.plugin(service);
  await ctx.plugin(AgentLoop, { agents: [] });
  await ctx.plugin(await import(inBundle(manifest.main)), config ?? row.config);
  let count = 0;
  return async (cwd, text) => {
    const [model, provider] = [new Model(), `model${count++}`];
    ctx.llm.registerAdapter([provider], model);
    const { agent, dispose } = await ctx.agents.create({
      sessionId: provider,
      meta: { cwd },
      agentOptions: { provider, model: 'm' },
    });
    agent.followup(createUserMessage({ content: [{ type: 'text', text }], source: { kind: 'user' } }));
    await agent.whenIdle();
    const [first] = model.requests;
    const tools = (first.tools ?? []).map(({ name }) => name);
    return {
      dispose,
      tools,
      system: first.system,
      first: JSON.stringify(first.messages),
      all: JSON.stringify(model.requests.at(-1).messages),
    };
  };
}

let shop;
let bank;
beforeAll(async () => {
  const store = scratch();
  shop = await setUpRepository({ 'src/cart.ts': 'export function cartTotal() {}\n' }, { plane: 'shop', store });
  bank = await setUpRepository({ 'src/loan.ts': 'export function loanRate() {}\n' }, { plane: 'bank', store });
});

test('two agents in two repositories each have their own, from their first turn; a third has none', async () => {
  const turn = await harness();
  const [one, two, other] = await Promise.all([
    turn(join(shop.root, 'src'), 'explain cartTotal'),
    turn(bank.root, 'hello'),
    turn(repository({ 'a.txt': '' }).dir, 'who calls cartTotal?'),
  ]);
  for (const { tools, system } of [one, two]) {
    expect(tools.map((name) => name.split('__')[2]).sort()).toEqual([
      'context',
      'explore',
      'grep',
      'impact',
      'overview',
      'snippet',
      'uses',
    ]);
    expect(system).toContain(tools.find((name) => name.endsWith('__explore')));
  }
  expect(one.first).toMatch(/synced: commit.*src\/cart\.ts/);
  expect(two.first).not.toContain('synced');
  expect([one.all.includes('cart.ts:1: export'), one.all.includes('loan')]).toEqual([true, false]);
  expect([two.all.includes('loan.ts:1: export'), two.all.includes('cart')]).toEqual([true, false]);
  expect(other.tools).toEqual([]);
  expect(other.system + other.all).not.toMatch(/edgeplane__|synced/);

  // The client refuses a name that a live connection holds.
  await Promise.all([one.dispose(), two.dispose()]);
  expect((await turn(bank.root, 'hello')).tools).toContain('mcp__edgeplane__grep');
});

test('the full surface has every verb, front-loading can be off, and a dead server holds no agent up', async () => {
  const turn = await harness({ tools: 'full', frontLoad: false });
  const { tools, first } = await turn(shop.root, 'who calls cartTotal?');
  expect(tools).toHaveLength(verbs.length);
  expect(first).not.toContain('synced');
  bank.server.close();
  expect((await turn(bank.root, 'who calls loanRate?')).tools).toEqual([]);
});
