// The plugin of the DeepSeek Harness bundle. The build puts it in dist/dsh/, and the harness supplies the packages that it imports.
import type { Context } from '@deepseek-ai/cordis';
import type { Agent } from '@deepseek-ai/dsh-agent';
import { createUserMessage } from '@deepseek-ai/dsh-llm';
import * as mcpClient from '@deepseek-ai/dsh-mcp-client';
import { findUp, STORE_FOLDER } from '../../builder/git/locate.ts';
import { messageOf } from '../../src/common/errors.ts';
import { frontLoad } from '../hooks/prompt.ts';
import { tokenToSend } from '../setup/ask.ts';
import { mcpUrl, readSetup, type Setup } from '../setup/state.ts';

export interface Config {
  /** Which set of tools the model is offered. Default: `core`. */
  tools?: 'core' | 'full';
  /** Whether what the graph knows of a prompt is added to it. Default: true. */
  frontLoad?: boolean;
}

export const name = 'edgeplane';
export const inject = ['agents', 'tools', 'systemPrompt'];

const CORE = ['overview', 'explore', 'context', 'uses', 'grep', 'snippet', 'impact'];
const TIMEOUT_MS = 5_000;
const CALL_TIMEOUT_MS = 60_000;
/** Where the harness puts guidance on tools. */
const HINT_ORDER = 150;

function setupOf(agent: Agent): Setup | undefined {
  const { cwd } = agent.session.header;
  const root = cwd && findUp(cwd, '.git', STORE_FOLDER);
  return root ? readSetup(root) : undefined;
}

/** The client wants a name that no other live connection has, whichever agent's that is. */
function freeName(taken: Set<string>): string {
  let serverName = name;
  for (let n = 2; taken.has(serverName); n++) serverName = `${name}${n}`;
  taken.add(serverName);
  return serverName;
}

function addFrontLoading(ctx: Context, setup: Setup): void {
  ctx.on('agent/pre-step', async ({ agent, messages }, next) => {
    const decision = await next();
    const typed = messages.filter(({ source }) => source.kind === 'user').flatMap(({ content }) => content);
    const prompt = typed.map((block) => (block.type === 'text' ? block.text : '')).join('\n');
    if (decision.kind !== 'enter') return decision;
    const text = await frontLoad(setup, prompt, agent.id).catch(() => undefined);
    if (!text) return decision;
    const context = createUserMessage({ content: [{ type: 'text', text }], source: { kind: 'plugin', plugin: name } });
    return { kind: 'enter', messages: [...decision.messages, context] };
  });
}

/** All of it lives in the agent's own scope: no other agent sees it, and it closes with the agent. */
async function connect(agent: Agent, setup: Setup, config: Config, taken: Set<string>): Promise<() => unknown> {
  const token = await tokenToSend(setup, TIMEOUT_MS);
  if (!token) throw new Error(`${setup.url} is not serving ${setup.root}; run \`edgeplane init\` there`);
  const serverName = freeName(taken);
  const url = mcpUrl({ ...setup, tools: config.tools === 'full' ? undefined : CORE });
  const fiber = agent.ctx.plugin({
    name: serverName,
    inject: ['tools', 'systemPrompt'],
    async apply(ctx: Context) {
      ctx.effect(() => () => void taken.delete(serverName));
      const headers = { Authorization: `Bearer ${token}` };
      const options = { serverName, url, headers, failOnStartupError: true, toolCallTimeoutMs: CALL_TIMEOUT_MS };
      await ctx.plugin(mcpClient, { transport: 'streamable-http', ...options });
      const text = `For anything about this repository's committed code, call mcp__${serverName}__overview (what the repository is), mcp__${serverName}__explore (a question in words), mcp__${serverName}__context (a named symbol) or mcp__${serverName}__uses (every line that uses a name) before searching or reading files.`;
      ctx.systemPrompt.section({ name: 'edgeplane:routing', order: HINT_ORDER, text });
      if (config.frontLoad ?? true) addFrontLoading(ctx, setup);
    },
  });
  await fiber;
  return fiber.dispose;
}

export function apply(ctx: Context, config: Config = {}): void {
  if (![undefined, 'core', 'full'].includes(config.tools)) {
    throw new Error(`edgeplane: tools must be core or full, not ${JSON.stringify(config.tools)}`);
  }
  const taken = new Set<string>();
  const connections = new Map<Agent, () => unknown>();
  const attach = async (agent: Agent): Promise<void> => {
    const setup = setupOf(agent);
    if (!setup) return;
    // A turn waits for maintenance, so the first one already has the tools.
    await agent.runMaintenance(async () => void connections.set(agent, await connect(agent, setup, config, taken)));
  };
  const tryAttach = (agent: Agent): void =>
    void attach(agent).catch((error) => ctx.logger.warn(`edgeplane: ${messageOf(error)}`));
  ctx.on('agent/created', ({ agent }) => tryAttach(agent));
  ctx.on('agent/disposed', ({ agent }) => void connections.delete(agent));
  ctx.effect(() => () => Promise.all([...connections.values()].map((close) => close())));
  ctx.agents.list().forEach(tryAttach);
}
