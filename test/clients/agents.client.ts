import { realpathSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { readRecord } from '../../cli/setup/state.ts';
import { edgeplane } from '../support/cli.ts';
import { repository, scratch } from '../support/repository.ts';
import { drive } from './drive.ts';

const SOURCE = { 'src/cart.ts': 'export function cartTotal() { return 1; }\n' };
const ASK_GRAPH = [/edgeplane.*[._]grep$/, { pattern: 'cartTotal' }];
const FROM_GRAPH = expect.stringMatching(/synced: commit.*src\/cart.ts:1: export function cartTotal/s);

async function initialised(files) {
  const root = realpathSync(repository({ ...SOURCE, ...files }).dir);
  const options = { cwd: root, env: { HOME: scratch() } };
  afterAll(() => edgeplane(['init', '--stop'], options));
  expect(await edgeplane(['init', '--clients', 'codex,gemini,opencode'], options)).toMatchObject({ status: 0 });
  return root;
}

const own = await initialised({});
// A file that git tracks gets no token, and names the variable.
const shared = await initialised({
  '.mcp.json': '{}',
  '.codex/config.toml': '',
  '.gemini/settings.json': '{}',
  'opencode.json': '{}',
});

/** Codex and Gemini CLI read no file of a project until their user trusts it, which is not for `init` to decide. */
const TRUST = {
  claude: () => ({}),
  codex: () => ({ args: ['--trust'] }),
  gemini: (root) => ({ home: { '.gemini/trustedFolders.json': JSON.stringify({ [root]: 'TRUST_FOLDER' }) } }),
  opencode: () => ({}),
};

describe.each(Object.keys(TRUST))('%s reaches the tools', (client) => {
  test.each([
    ['in its file', own, {}],
    ['in the environment', shared, { EDGEPLANE_TOKEN: readRecord(shared).token }],
  ])('with the token %s', async (_where, root, env) => {
    const { results, output } = await drive(client, root, [ASK_GRAPH], { ...TRUST[client](root), env });
    expect(results, output).toEqual([FROM_GRAPH]);
  });
});

describe("headless Claude Code's shell", () => {
  const shell = (command) => [/^Bash$/, { command }];
  const GREP = 'grep -rn cartTotal src';
  const FROM_SHELL = 'src/cart.ts:1:export function cartTotal() { return 1; }';

  test('is sent to a tool that answers, and searches when it insists or gives a reason', async () => {
    const calls = [shell(GREP), ASK_GRAPH, shell(GREP), shell('EDGEPLANE_RAW=mine grep -rn export src')];
    const { results, output } = await drive('claude', own, calls);
    const stopped = expect.stringContaining('mcp__edgeplane__grep {"pattern":"cartTotal","path":"src"}');
    expect(results, output).toEqual([stopped, FROM_GRAPH, FROM_SHELL, FROM_SHELL]);
  });

  test('gains no permission from a reason', async () => {
    const { results } = await drive('claude', own, [shell('EDGEPLANE_RAW=mine node -e 0')]);
    expect(results).toEqual([expect.stringContaining('requires approval')]);
  });

  test.each([
    ['--strict-mcp-config', own, { args: ['--strict-mcp-config'] }],
    ['--disallowedTools', own, { args: ['--disallowedTools', 'mcp__edgeplane'] }],
    ["the user's deny rule", own, { home: { '.claude/settings.json': '{"permissions":{"deny":["mcp__edgeplane"]}}' } }],
    ['a missing token', shared, {}],
  ])('is not stopped when %s takes the tools away', async (_cause, root, more) => {
    const { tools, results, output } = await drive('claude', root, [shell(GREP)], more);
    expect(tools.filter((name) => name.includes('edgeplane'))).toEqual([]);
    expect(results, output).toEqual([FROM_SHELL]);
  });
});
