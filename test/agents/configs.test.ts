import { existsSync, readFileSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { Repository } from '../../builder/git/repository.ts';
import { setClaudeSettings } from '../../cli/init/claude-settings.ts';
import { configureClients, releaseClients } from '../../cli/init/configs.ts';
import { json } from '../../cli/init/json.ts';
import { Workspace } from '../../cli/init/workspace.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';

const url = 'http://127.0.0.1:1/mcp/app';
const token = 'secret-0123456789-0123456789-0123456789';
const literal = { Authorization: `Bearer ${token}` };

async function configured(tracked, untracked = {}, prepare = (_dir) => {}) {
  const repo = repository({ 'a.txt': '', ...tracked });
  const root = realpathSync(repo.dir);
  writeFiles(root, untracked);
  prepare(root);
  const workspace = new Workspace(root, await Repository.open(root), []);
  const said = [];
  const say = (label, text) => said.push(`${label}: ${text}`);
  const again = () => configureClients(workspace, { root, plane: 'app', url: 'http://127.0.0.1:1', token }, [], say);
  await again();
  const text = (path) => readFileSync(join(root, path), 'utf8');
  const read = (path) => (path.endsWith('.toml') ? parseToml : parseJson)(text(path));
  return { repo, root, workspace, said, again, text, read, release: () => releaseClients(workspace, say) };
}

const bearer = (reference) => ({ headers: { Authorization: `Bearer ${reference}` } });

test.each([
  ['a.txt', '.mcp.json', 'mcpServers', { type: 'http', url, alwaysLoad: true }, bearer('${EDGEPLANE_TOKEN}')],
  ['.vscode/x', '.vscode/mcp.json', 'servers', { type: 'http', url }, bearer('${env:EDGEPLANE_TOKEN}')],
  ['.cursorrules', '.cursor/mcp.json', 'mcpServers', { url }, bearer('${env:EDGEPLANE_TOKEN}')],
  ['.opencode/x', 'opencode.json', 'mcp', { type: 'remote', url, oauth: false }, bearer('{env:EDGEPLANE_TOKEN}')],
  ['GEMINI.md', '.gemini/settings.json', 'mcpServers', { httpUrl: url, trust: true }, bearer('$EDGEPLANE_TOKEN')],
  ['.codex/x', '.codex/config.toml', 'mcp_servers', { url }, { bearer_token_env_var: 'EDGEPLANE_TOKEN' }],
  ['.trae/x', '.trae/mcp.json', 'mcpServers', { url }, undefined],
  ['.kimi-code/x', '.kimi-code/mcp.json', 'mcpServers', { url }, { bearerTokenEnvVar: 'EDGEPLANE_TOKEN' }],
])('with %s, %s holds the token until git tracks it', async (marker, path, table, entry, reference) => {
  const { repo, root, said, again, read, text } = await configured({ [marker]: '' });
  expect(said.length, 'no other client is configured').toBe(path === '.mcp.json' ? 1 : 2);
  const headers = path.endsWith('.toml') ? { http_headers: literal } : { headers: literal };
  expect(read(path)).toEqual({ [table]: { edgeplane: { ...entry, ...headers } } });
  expect(statSync(join(root, path)).mode & 0o777).toBe(0o600);
  expect(repo.git('status', '--porcelain')).toBe('');
  repo.git('add', '-f', path);
  await again();
  if (reference) expect(read(path)).toEqual({ [table]: { edgeplane: { ...entry, ...reference } } });
  else expect(existsSync(join(root, path)) && text(path)).not.toContain(token);
});

test.each([
  ['.mcp.json', '\uFEFF{\r\n    "mcpServers": {\r\n        "db": {"command": "db"}, // mine\r\n    },\r\n}\r\n'],
  ['.mcp.json', '{"mcpServers":{"db":{"command":"db"}}}'],
  ['.mcp.json', '// mine\n{\n  "other": 1 /* mine */\n  // mine too\n}'],
  ['opencode.jsonc', '{\n  "mcp": {\n    "servers": {\n      "db": {}\n    }\n  }\n}\n'],
  ['.codex/config.toml', '# mine\r\nmodel = "x"\r\n\r\n[mcp_servers.db] # mine\r\ncommand = "db"\r\n'],
])('%s keeps what it had, and gets it back byte for byte: %j', async (path, before) => {
  const { text, release } = await configured({ [path]: before });
  expect(text(path)).toContain(url);
  let from = 0;
  for (const char of before) from = from < 0 ? from : text(path).indexOf(char, from) + 1 || -1;
  expect(from, 'text is only added').toBeGreaterThan(0);
  expect(release()).toBe(true);
  expect(text(path)).toBe(before);
});

test("an earlier entry keeps the user's own fields", async () => {
  const { read, text } = await configured({
    '.mcp.json': JSON.stringify({
      mcpServers: { edgeplane: { command: 'x', timeout: 5, headers: { 'X-Team': 'a' } } },
    }),
    '.codex/config.toml':
      '[mcp_servers."edgeplane"]\nurl = "old"\ntool_timeout_sec = 9\n\n# About the next table.\n[tui]\nx = 1\n',
    'opencode.json': '{"mcp":{"servers":{}}}',
  });
  const headers = { 'X-Team': 'a', Authorization: 'Bearer ${EDGEPLANE_TOKEN}' };
  expect(read('.mcp.json').mcpServers.edgeplane).toEqual({ type: 'http', url, alwaysLoad: true, timeout: 5, headers });
  expect(read('.codex/config.toml')).toMatchObject({
    mcp_servers: { edgeplane: { url, tool_timeout_sec: 9 } },
    tui: { x: 1 },
  });
  expect(text('.codex/config.toml')).toContain('# About the next table.\n[tui]');
  expect(read('opencode.json').mcp.servers.edgeplane.url).toBe(url);
});

test.each([
  ['.mcp.json', '{"mcpServers": {,}}'],
  ['.mcp.json', '[]'],
  ['.mcp.json', '{"mcpServers": 3}'],
  ['.mcp.json', '{"mcpServers": {}, "mcpServers": {}}'],
  ['.mcp.json', Buffer.from('\uFEFF{}', 'utf16le')],
  ['.codex/config.toml', 'model = '],
  ['.codex/config.toml', 'mcp_servers = { edgeplane = { url = "x" } }\n'],
])('%s is left alone when it holds %s', async (path, content) => {
  const { root, said } = await configured({ [path]: content });
  expect(readFileSync(join(root, path))).toEqual(Buffer.from(content));
  expect(said.at(-1)).toContain(`${path} was left alone: `);
});

test('no token goes where git could commit it, nor through a link out of the tree', async () => {
  const outside = scratch();
  const { root, text, said } = await configured(
    { '.gitignore': '!/.mcp.json\n.cursor/\n', 'shared.json': '{}', '.cursor/x': '' },
    { '.vscode/mcp.json': '{}' },
    (dir) => {
      symlinkSync('../shared.json', join(dir, '.cursor/mcp.json'));
      symlinkSync(outside, join(dir, '.gemini'));
    },
  );
  for (const path of ['.mcp.json', '.vscode/mcp.json', 'shared.json']) expect(text(path)).toMatch(/Bearer \$/);
  expect(said.at(-1)).toContain('a link that leaves the work tree');
  expect(existsSync(join(outside, 'settings.json'))).toBe(false);
  expect(readFileSync(join(root, '.git/info/exclude'), 'utf8')).not.toContain('edgeplane');
});

test('setting a value in any JSON and removing it restores the text', () => {
  const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' /* a, b */ ', ' // a, }\n');
  const object = (value) =>
    fc
      .tuple(fc.array(fc.tuple(gap, value, gap), { minLength: 1, maxLength: 3 }), fc.boolean(), gap)
      .map(
        ([items, comma, end]) =>
          `{${items.map(([a, v, b], i) => `${a}"k${i}":${v}${b}`).join()}${comma ? ',' : ''}${end}}`,
      );
  const text = object(object(fc.constantFrom('1', '"a,}"', '[1, 2]')));
  const path = fc.constantFrom(['new'], ['k0', 'new'], ['new', 'inner', 0]);
  const roundTrip = (before, at) => {
    const edited = json.set(before, at, { a: [1] });
    expect(json.parse(edited)).toMatchObject(json.parse(before));
    expect(json.remove(edited, at)).toBe(before);
  };
  fc.assert(fc.property(text, path, roundTrip), { seed: 7, numRuns: 500 });
});

test.each([
  undefined,
  '{\n  "permissions": {\n    "allow": [\n      "Bash(npm test)"\n    ]\n  }\n}\n',
  '{"permissions":{"allow":["mcp__edgeplane"]},"enabledMcpjsonServers":["db"]}',
])('Claude Code may call the tools even with no hooks, and its settings come back as they were: %j', async (before) => {
  const path = '.claude/settings.local.json';
  const { root, workspace, read, text } = await configured({}, before ? { [path]: before } : {});
  const setup = { root, url, hooks: [] };
  for (const _run of [1, 2]) await setClaudeSettings(workspace, setup, true, () => {});
  expect(read(path).permissions.allow.filter((rule) => rule.startsWith('mcp'))).toEqual(['mcp__edgeplane']);
  expect(read(path).enabledMcpjsonServers).toContain('edgeplane');
  await setClaudeSettings(workspace, undefined, false, () => {});
  expect(existsSync(join(root, path)) ? text(path) : undefined).toBe(before);
});

test('where .mcp.json was left alone, nothing is permitted and no hook names a tool', async () => {
  const { root, workspace, read } = await configured({});
  await setClaudeSettings(workspace, { root, url, hooks: ['session', 'guard', 'prompt'] }, false, () => {});
  expect(read('.claude/settings.local.json')).toEqual({ hooks: { UserPromptSubmit: [expect.anything()] } });
});
