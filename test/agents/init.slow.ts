import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { afterAll, describe, expect, test } from 'vitest';
import { stopServer } from '../../cli/init/server.ts';
import { isFree } from '../../cli/serve/listen.ts';
import { readRecord } from '../../cli/setup/state.ts';
import { edgeplane } from '../support/cli.ts';
import { repository, scratch, writeFiles } from '../support/repository.ts';
import { mcpClient, TOKEN } from '../support/worker.ts';
import { setUpRepository } from './support.ts';

const home = scratch();
const started = [];
const printed = [];
afterAll(async () => {
  for (const setup of started) await stopServer(setup);
});

async function run(dir, args, env = {}) {
  const result = await edgeplane(args, { cwd: dir, env: { HOME: home, DSH_HOME: '', ...env } });
  const setup = readRecord(dir);
  if (setup) started.push(setup);
  if (!args.includes('--unhide')) printed.push(result.stdout, result.stderr);
  return { ...result, setup };
}

const portOf = ({ url }) => Number(new URL(url).port);

/** Every file of a work tree, with its mode. */
const contentsOf = (dir) =>
  Object.fromEntries(
    [...readdirSync(dir, { recursive: true }).filter((path) => !/^\.git(\/|$)/.test(path)), '.git/info/exclude'].map(
      (path) => {
        const stats = statSync(join(dir, path));
        return [path, stats.isFile() ? [stats.mode, readFileSync(join(dir, path), 'utf8')] : 'folder'];
      },
    ),
  );

describe('one repository, from the first init to --remove', () => {
  const VSCODE =
    '{\n\t// The team\'s servers.\n\t"servers": {\n\t\t"docs": { "url": "http://127.0.0.1:1" } // ours\n\t}\n}\n';
  const HOOKS = { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'lint' }] }] } };
  const repo = repository(
    { 'notes.txt': 'first words\n', '.vscode/mcp.json': VSCODE, '.gitignore': '.claude/\n' },
    "my shop's",
  );
  const { dir } = repo;
  writeFiles(dir, {
    '.claude/settings.local.json': JSON.stringify(HOOKS, null, 2),
    '.cursor/mcp.json': '{ "mcpServers": ',
  });
  const before = contentsOf(dir);
  const read = (path) => parseJson(readFileSync(join(dir, path), 'utf8'));
  let first;

  /** Asks as Claude Code would, from what .mcp.json says. */
  async function grep(pattern) {
    const { url, headers } = read('.mcp.json').mcpServers.edgeplane;
    const client = await mcpClient('legacy', url, headers.Authorization.replace('Bearer ', ''));
    return (await client.callTool({ name: 'grep', arguments: { pattern } })).content[0].text;
  }

  test('the first run digests, serves, and configures what is there', async () => {
    const { status, stdout, stderr, setup } = await run(dir, ['init']);
    first = setup;
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(await grep('words')).toContain('notes.txt:1: first words');
    expect(statSync(join(dir, '.mcp.json')).mode & 0o777).toBe(0o600);
    expect(read('.vscode/mcp.json').servers.edgeplane.headers).toEqual({
      Authorization: 'Bearer ${env:EDGEPLANE_TOKEN}',
    });
    expect(stdout).toMatch(/\.cursor\/mcp\.json was left alone: line 1/);
    expect(stdout).toContain('export EDGEPLANE_TOKEN=$(edgeplane token --unhide)');
    expect(repo.git('status', '--porcelain')).toBe('M .vscode/mcp.json\n?? .cursor/');
    expect(readdirSync(home)).toEqual([]);
  });

  test('the hook that it installed runs in a shell, beside the one that was there', () => {
    const [theirs, ours] = read('.claude/settings.local.json').hooks.PreToolUse;
    expect(theirs).toEqual(HOOKS.hooks.PreToolUse[0]);
    const hook = (input) => execFileSync('sh', ['-c', ours.hooks[0].command], { input, encoding: 'utf8' });
    const event = {
      hook_event_name: 'PreToolUse',
      tool_name: 'Bash',
      cwd: dir,
      tool_input: { command: 'cat notes.txt' },
    };
    expect(JSON.parse(hook(JSON.stringify(event))).hookSpecificOutput).toMatchObject({
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
    });
    expect(hook('not JSON')).toBe('');
  });

  test('a rerun keeps the server and changes no file', async () => {
    const files = () => Object.entries(contentsOf(dir)).filter(([path]) => !path.startsWith('.edgeplane'));
    const earlier = files();
    expect((await run(dir, ['init'])).setup).toEqual(first);
    expect(files()).toEqual(earlier);
  });

  test('token masks, and --unhide prints', async () => {
    expect((await run(dir, ['token'])).stdout).toMatch(/^\*{12}\w{4} /);
    expect((await run(dir, ['token', '--unhide'])).stdout).toBe(`${first.token}\n`);
  });

  test('a commit shows in the next answers, the previous one answering meanwhile; so does a checkout', async () => {
    repo.git('checkout', '-qb', 'next');
    writeFiles(dir, { 'notes.txt': 'second words\n' });
    repo.git('commit', '-qm', 'next', 'notes.txt');
    const answers = [];
    const latest = async () => answers[answers.push(await grep('words')) - 1];
    await expect.poll(latest, { timeout: 90_000, interval: 400 }).toContain('second words');
    expect(answers.filter((answer) => !/(first|second) words/.test(answer))).toEqual([]);
    repo.git('checkout', '-q', 'main');
    await expect.poll(latest, { timeout: 90_000, interval: 400 }).toContain('first words');
  });

  test('a copy of the repository does not take the server for its own', async () => {
    const copy = join(scratch(), 'copy');
    cpSync(dir, copy, { recursive: true });
    expect((await run(copy, ['init', '--stop'])).stdout).toContain('none is running');
    expect(await isFree(portOf(first))).toBe(false);
  });

  test('after a kill, it comes back with the same address and token', async () => {
    process.kill(first.server.pid, 'SIGKILL');
    await expect.poll(() => isFree(portOf(first)), { timeout: 30_000 }).toBe(true);
    const { setup } = await run(dir, ['init']);
    expect(setup).toMatchObject({ url: first.url, token: first.token });
    expect(await grep('words')).toContain('first words');
  });

  test('with its port taken, it moves, and sends the stranger no token; a pinned port is an error instead', async () => {
    expect((await run(dir, ['init', '--stop'])).stdout).toContain('was stopped');
    const heard = [];
    const stranger = createServer((request, response) => {
      heard.push(JSON.stringify(request.headers));
      response.end('{"status":"ok"}');
    }).listen(portOf(first), '127.0.0.1');
    await once(stranger, 'listening');
    try {
      writeFiles(dir, { 'edgeplane.toml': `[server]\nport = ${portOf(first)}\n` });
      expect(await run(dir, ['init'])).toMatchObject({
        status: 1,
        stderr: expect.stringContaining(`Port ${portOf(first)} is in use`),
      });
      writeFiles(dir, { 'edgeplane.toml': null });
      const { setup } = await run(dir, ['init']);
      expect(setup.url).not.toBe(first.url);
      expect(await grep('words')).toContain('first words');
      expect(heard.join()).not.toContain(first.token);
    } finally {
      stranger.close();
    }
  });

  test('[server] and EDGEPLANE_TOKEN move a live server', async () => {
    const earlier = readRecord(dir);
    writeFiles(dir, { 'edgeplane.toml': `[server]\nport = ${portOf(first)}\n` });
    const { setup } = await run(dir, ['init'], { EDGEPLANE_TOKEN: TOKEN });
    writeFiles(dir, { 'edgeplane.toml': null });
    expect(setup).toMatchObject({ url: first.url, token: TOKEN });
    expect(await isFree(portOf(earlier))).toBe(true);
    expect(await grep('words')).toContain('first words');
  });

  test('--remove stops it and leaves every file as it was; no output showed a token', async () => {
    expect((await run(dir, ['init', '--remove'])).status).toBe(0);
    expect(contentsOf(dir)).toEqual(before);
    expect(await isFree(portOf(first))).toBe(true);
    expect(printed.filter((text) => text.includes(first.token) || text.includes(TOKEN))).toEqual([]);
  });
});

test('--url checks a hosted service, and starts and digests nothing', async () => {
  const hosted = await setUpRepository({ 'a.txt': 'a\n' }, { plane: 'shop' });
  const { dir } = repository({ 'a.txt': 'a\n' }, 'clone');
  mkdirSync(join(dir, '.trae'));
  const init = (...args) => run(dir, ['init', '--url', ...args], { EDGEPLANE_TOKEN: TOKEN });
  expect(await init(hosted.server.url)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no plane "clone".*It has shop/),
  });
  expect(existsSync(join(dir, '.mcp.json'))).toBe(false);
  const url = `${hosted.server.url}/mcp/shop?tools=context,grep`;
  const { status, setup } = await init(url, '--hooks', 'none');
  expect([status, setup.server]).toEqual([0, undefined]);
  expect(parseJson(readFileSync(join(dir, '.trae/mcp.json'), 'utf8')).mcpServers.edgeplane.url).toBe(url);
  expect(readdirSync(dir).sort()).toEqual(['.claude', '.edgeplane', '.git', '.mcp.json', '.trae', 'a.txt']);
  const settings = parseJson(readFileSync(join(dir, '.claude/settings.local.json'), 'utf8'));
  expect([settings.hooks, settings.permissions.allow]).toEqual([
    undefined,
    [expect.stringContaining('mcp__edgeplane')],
  ]);
  expect(readdirSync(join(dir, '.edgeplane')).sort()).toEqual(['.gitignore', 'agents']);
});

test('an agent whose own rules keep a file from it gets no approval, until that file is withheld', async () => {
  const repo = repository({
    'payroll/rates.txt': 'private\n',
    '.env': 'KEY=made-up\n',
    '.claude/settings.json': '{"permissions":{"deny":["Read(./.env)","Read(./payroll/**)"]}}',
    '.geminiignore': 'payroll/\n',
  });
  const read = (path) => (existsSync(join(repo.dir, path)) ? readFileSync(join(repo.dir, path), 'utf8') : '');
  const approvals = () => read('.claude/settings.local.json') + read('.gemini/settings.json');
  const { stdout } = await run(repo.dir, ['init', '--clients', 'gemini']);
  expect(stdout).toMatch(/Claude Code may not read payroll\/rates.txt.*Gemini CLI may not read payroll\/rates.txt/s);
  expect(approvals()).not.toMatch(/mcp__edgeplane|hooks|trust/);
  writeFiles(repo.dir, { 'edgeplane.toml': '[secrets]\nwithhold = ["payroll/"]\n' });
  repo.git('add', 'edgeplane.toml');
  repo.git('commit', '-qm', 'withhold');
  expect((await run(repo.dir, ['init', '--rebuild'])).stdout).not.toContain('may not read');
  expect(approvals()).toMatch(/mcp__edgeplane.*"trust": true/s);
});
