import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { respond } from '../../cli/hooks/respond.ts';
import { parseCommandLine } from '../../cli/hooks/shell.ts';
import { writeSetup } from '../../cli/setup/state.ts';
import { askText } from '../support/digest.ts';
import { writeFiles } from '../support/repository.ts';
import { setUpRepository } from './support.ts';

let app;
beforeAll(async () => {
  app = await setUpRepository({
    'src/cart.ts': `/** Adds up the cart. */\nexport function cartTotal(a: number) {\n${'  a = a > 1 ? a : round(a);\n'.repeat(600)}}\nfunction round(a: number) { return a; }\n`,
    'src/my notes.md': 'EDGEPLANE_RAW=1\n',
    'lib/edited.txt': 'before\n',
    'lib/same.txt': 'same\n',
    'logo.png': Buffer.from([0, 1, 2, 0]),
    '.env': 'KEY=1\n',
    '.gitignore': 'build/\n.edgeplane/\n',
  });
  writeFiles(app.root, { 'lib/edited.txt': 'after\n', 'lib/new.txt': 'fresh\n', 'build/out.log': 'log\n' });
});
afterEach(() => {
  writeSetup(app.setup);
  vi.useRealTimers();
});

const hook = async (hook_event_name, input, env = {}) =>
  (await respond(app.root, { hook_event_name, cwd: app.root, ...input }, env).catch(() => undefined))
    ?.hookSpecificOutput;
const shell = async (command, env = {}) =>
  (await hook('PreToolUse', { tool_name: 'Bash', tool_input: { command } }, env))?.permissionDecisionReason;
const prompted = async (prompt, env = {}) => (await hook('UserPromptSubmit', { prompt }, env))?.additionalContext;

describe('PreToolUse', () => {
  test.each([
    ['rg cartTotal', 'grep', { pattern: 'cartTotal' }],
    ['rg -n -i "adds up" src/ | head -20', 'grep', { pattern: 'adds up', ignore_case: true, path: 'src' }],
    [
      "rg -t ts -C2 'function \\w+'",
      'grep',
      { pattern: 'function \\w+', regex: true, context: 2, path: '**/*.{ts,tsx,mts,cts}' },
    ],
    [
      "grep -rn 'round(\\|Total' --include=*.ts src",
      'grep',
      { pattern: 'round\\(|Total', regex: true, path: 'src/**/*.ts' },
    ],
    ['/usr/bin/grep -rwF -e round -e a.b .', 'grep', { pattern: '\\b(round|a\\.b)\\b', regex: true }],
    ['grep round src/*.ts', 'grep', { pattern: 'round', path: 'src/*.ts' }],
    ['cd src && LC_ALL=C egrep -n "ro+und" cart.ts', 'grep', { pattern: 'ro+und', regex: true, path: 'src/cart.ts' }],
    ['rg "a > 1" src', 'grep', { pattern: 'a > 1', path: 'src' }],
    ['rg a\\ \\>\\ 1 src', 'grep', { pattern: 'a > 1', path: 'src' }],
    ["rg 'EDGEPLANE_RAW=1' src", 'grep', { pattern: 'EDGEPLANE_RAW=1', path: 'src' }],
    ['"EDGEPLANE_RAW=git" rg round src', 'grep', { pattern: 'round', path: 'src' }],
    ['EDGEPLANE_RAW=because rg round src', 'grep', { pattern: 'round', path: 'src' }],
    ['rg same lib', 'grep', { pattern: 'same', path: 'lib' }],
    ['cat src/cart.ts', 'snippet', { name: 'src/cart.ts' }],
    ['git status; cat -n "src/my notes.md" # look', 'snippet', { name: 'src/my notes.md' }],
    ['(cd lib && ls) && cat src/cart.ts | grep round', 'snippet', { name: 'src/cart.ts' }],
    ["sed -n '10,40p' src/cart.ts", 'snippet', { name: 'src/cart.ts:10-40' }],
    ['sed -n 5,+3p ./lib/../src/cart.ts', 'snippet', { name: 'src/cart.ts:5-8' }],
    ["sed -n '/export/,/^}/p' src/cart.ts", 'snippet', { name: 'src/cart.ts' }],
  ])('%s is met with a call that answers', async (command, verb, input) => {
    const [, named, json] = /^mcp__edgeplane__(\w+) (.*)$/m.exec(await shell(command)) ?? [];
    expect([named, JSON.parse(json)]).toEqual([verb, input]);
    expect(await askText(app, verb, input)).toMatch(verb === 'grep' ? /^\s*\S.*:\d+: /m : /^\s*\d+\s/m);
  });

  test.each(['rg round', 'grep -rw round .'])('%s is also offered uses', async (command) => {
    expect(await shell(command)).toContain('mcp__edgeplane__uses {"name":"round"}');
  });

  test.each([
    'npm test',
    'git grep round',
    'echo "cat src/cart.ts"',
    ...['git', 'outside', 'mine', 'logs', 'lag', '"mine"'].map((reason) => `EDGEPLANE_RAW=${reason} rg round src`),
    'EDGEPLANE_RAW=lag cd src && cat cart.ts',
    'cd src && env EDGEPLANE_RAW=git cat cart.ts',
    'export EDGEPLANE_RAW=mine; cat src/cart.ts',
    'cat src/cart.ts > copy.ts',
    'rg round src >> hits.txt',
    'grep round < src/cart.ts',
    'rg round src | head > hits.txt',
    "cat <<'END' > notes.txt\ncat src/cart.ts\nEND",
    'git log --oneline | grep round',
    'git diff | rg round src/cart.ts',
    'cat src/cart.ts | node',
    'rg -l round | xargs sed -i s/a/b/',
    'sed -i s/a/b/ src/cart.ts',
    "sed -n 's/a/b/w out' src/cart.ts",
    'grep -q round src/cart.ts && echo yes',
    'grep -v round src/cart.ts',
    'rg --files',
    'rg "(a)\\1" src',
    'rg "$NAME" src',
    'for f in src/*; do cat "$f"; done',
    'cd "$DIR" && cat src/cart.ts',
    'cat ../elsewhere.txt',
    'cat build/out.log',
    'rg log build',
    'cat src/cart.ts lib/new.txt',
    'cat lib/edited.txt',
    'rg same lib/edited.txt',
    'rg after lib',
    'rg before',
    'rg fresh',
    'cat .env',
    'cat logo.png',
    'cat src',
    'npm run build && cat src/cart.ts',
    'git checkout next; rg round src',
    'echo x >> src/cart.ts; cat src/cart.ts',
    'cat src/cart.ts; for f in a b; do touch $f; done',
    'cat src/cart.ts; cat build/out.log',
    'cat "src/cart.ts',
    '',
  ])('%j passes', async (command) => expect(await shell(command)).toBeUndefined());

  test('every nth bare hatch lists the verbs once, and its retry passes', async () => {
    const stops = [];
    for (let n = 1; n <= 26; n++) if (await shell(`EDGEPLANE_RAW=1 rg x${n} src`)) stops.push(n);
    expect(stops).toEqual([25]);
    const always = () => shell('EDGEPLANE_RAW=1 cat src/cart.ts', { EDGEPLANE_NAG_EVERY: '1' });
    expect(await always()).toContain('mcp__edgeplane__context');
    expect(await always()).toBeUndefined();
  });
});

describe('the guard leaves no agent worse off', () => {
  const guarded = (command, input = {}, env = {}) =>
    hook('PreToolUse', { tool_name: 'Bash', tool_input: { command, timeout: 5 }, ...input }, env);
  const isStopped = async (...args) => (await guarded(...args))?.permissionDecision === 'deny';

  test('a command that is repeated passes, in that session', async () => {
    const turn = (session_id) =>
      Promise.all(['cat src/cart.ts', 'rg round src'].map((command) => isStopped(command, { session_id })));
    expect([await turn('a'), await turn('a'), await turn('b')].join(' ')).toBe('true,true false,false true,true');
  });

  test.each([
    ['EDGEPLANE_RAW=mine grep -rn round src', 'grep -rn round src'],
    [
      'echo é😀 && EDGEPLANE_RAW="lag"  LC_ALL=C cat a | head; EDGEPLANE_RAW=1 cat b',
      'echo é😀 && LC_ALL=C cat a | head; cat b',
    ],
    ["EDGEPLANE_RAW=git grep 'EDGEPLANE_RAW=git ' src", "grep 'EDGEPLANE_RAW=git ' src"],
  ])('%s loses its hatch, and is not approved on behalf of the user', async (command, plain) =>
    expect(await guarded(command)).toEqual({
      hookEventName: 'PreToolUse',
      updatedInput: { command: plain, timeout: 5 },
    }),
  );

  const allow = ['mcp__edgeplane'];
  test.each([
    ['.claude/settings.local.json', { permissions: { allow } }, true],
    ['.claude/settings.local.json', { permissions: { allow: ['mcp__edgeplane__status'] } }, false],
    ['.claude/settings.local.json', { permissions: { allow }, disabledMcpjsonServers: ['edgeplane'] }, false],
    ['.claude/settings.json', { permissions: { deny: ['mcp__edgeplane__snippet'] } }, false],
    ['home/settings.json', { permissions: { ask: ['mcp__*'] } }, false],
    ['.mcp.json', { mcpServers: { edgeplane: {} } }, true],
    ['.mcp.json', { mcpServers: {} }, false],
    ['.mcp.json', { mcpServers: { edgeplane: { headers: { Authorization: 'Bearer ${EDGEPLANE_TOKEN}' } } } }, false],
    ['transcript', { tools: [{ name: 'Bash' }, { name: 'mcp__edgeplane__grep' }] }, true],
    ['transcript', { tools: [{ name: 'Bash' }], context: '- mcp__edgeplane__grep: text' }, false],
  ])('with %s as %j, stopping is %s', async (path, content, stops) => {
    writeFiles(app.root, { [path]: JSON.stringify(content) });
    const [transcript_path, CLAUDE_CONFIG_DIR] = ['transcript', 'home'].map((name) => join(app.root, name));
    const stopped = await isStopped('cat src/cart.ts', { transcript_path }, { CLAUDE_CONFIG_DIR });
    writeFiles(app.root, { [path]: null });
    expect(stopped).toBe(stops);
  });

  test('a subagent, whose tools are unknown, is not stopped', async () =>
    expect(await isStopped('cat src/cart.ts', { agent_id: 'a1' })).toBe(false));
});

describe('the parser', () => {
  const text = fc.string({
    unit: fc.constantFrom(...'ab 1\'"\\$`><|&;#()*~=', 'EDGEPLANE_RAW=git', '<<'),
    minLength: 1,
  });
  const quotings = [
    (word) => `'${word.replaceAll("'", `'\\''`)}'`,
    (word) => `"${word.replace(/["\\$`]/g, '\\$&')}"`,
    (word) => word.replace(/\W/g, '\\$&'),
  ];
  const quoted = fc
    .array(fc.tuple(text, fc.constantFrom(...quotings)), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.map(([word, quote]) => quote(word)).join(''));

  test('reads a quoted word as the shell does, whatever it holds', () => {
    const words = fc.sample(quoted, { seed: 7, numRuns: 500 });
    const values = execFileSync('sh', [], { input: `printf '%s\\n' ${words.join(' ')}`, encoding: 'utf8' }).split('\n');
    for (const [i, word] of words.entries()) {
      expect(parseCommandLine(`rg -F -e ${word} src`, '/app'), word).toEqual({
        hatch: undefined,
        plain: `rg -F -e ${word} src`,
        reads: [{ cwd: '/app', paths: ['src'], search: { pattern: values[i] } }],
      });
    }
  });

  test('lets any search pass that is redirected, fed by a pipe or inside a heredoc', () => {
    const around = fc.constantFrom('% > out', '% 2>&1', '% < in', 'ls | %', "cat <<'END'\n%\nEND", '% | tee out');
    const passes = (word, line) => parseCommandLine(line.split('%').join(`rg -e ${word} src`), '/').reads.length === 0;
    fc.assert(fc.property(quoted, around, passes), { seed: 7, numRuns: 300 });
  });

  test('never throws', () => {
    const soup = fc.array(fc.oneof(text, fc.constantFrom('rg ', 'cat ', 'sed -n ', 'cd ', '\n', '$(', '{ ', ' }')));
    fc.assert(
      fc.property(soup, (parts) => Array.isArray(parseCommandLine(parts.join(''), '/').reads)),
      { seed: 7, numRuns: 1_000 },
    );
  });
});

describe('UserPromptSubmit', () => {
  test.each(['How does the cart get its total?', 'rename cartTotal please', 'tidy `round` in cart.ts'])(
    '%j is front-loaded',
    async (prompt) => {
      const context = await prompted(prompt);
      expect(context).toMatch(/synced: commit[\s\S]*src\/cart\.ts/);
      expect(context.length).toBeLessThanOrEqual(10_000);
    },
  );

  test.each(['thanks, commit it', 'round it off', 'push to GitHub on my iPhone', 'fix artTotal', '/review cartTotal'])(
    '%j is not',
    async (prompt) => expect(await prompted(prompt)).toBeUndefined(),
  );

  test('a prompt is answered once in ten minutes', async () => {
    const prompt = 'who calls round?';
    expect(await prompted(prompt)).toBeDefined();
    expect(await prompted(prompt)).toBeUndefined();
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 600_001 });
    expect(await prompted(prompt)).toBeDefined();
  });
});

describe('every hook', () => {
  let n = 0;
  const speaking = async (env = {}) => {
    const said = {
      session: await hook('SessionStart', {}, env),
      guard: await shell('cat src/cart.ts', env),
      prompt: await prompted(`where is cartTotal ${n++}`, env),
    };
    return Object.keys(said).filter((name) => said[name]);
  };

  test('SessionStart states the rule, naming only the tools on offer', async () => {
    writeSetup({ ...app.setup, tools: ['explore'] });
    const { additionalContext } = await hook('SessionStart', {});
    expect(additionalContext).toContain('the graph first, the shell last');
    expect(additionalContext.match(/mcp__\w+/g)).toEqual(['mcp__edgeplane__explore']);
    expect(await shell('rg round src')).toBeUndefined();
  });

  test('can be switched off', async () => {
    expect(await speaking()).toEqual(['session', 'guard', 'prompt']);
    expect(await speaking({ EDGEPLANE_HOOKS: 'guard' })).toEqual(['guard']);
    writeSetup({ ...app.setup, hooks: ['session', 'prompt'] });
    expect(await speaking()).toEqual(['session', 'prompt']);
  });

  test('trusts no record that a clone could have brought', async () => {
    chmodSync(join(app.root, '.edgeplane/agents/setup.json'), 0o644);
    expect(await speaking()).toEqual([]);
  });

  test('asks nothing of a server that cannot prove itself, and is silent once it is dead', async () => {
    app.logs.length = 0;
    writeSetup({ ...app.setup, token: 'another-token' });
    expect(await speaking()).toEqual([]);
    expect(new Set(app.logs.map((line) => JSON.parse(line).route))).toEqual(new Set(['/health']));
    writeSetup(app.setup);
    app.server.close();
    expect(await speaking()).toEqual([]);
  });
});
