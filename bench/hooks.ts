// What Claude Code's PreToolUse hook adds to a shell command: the installed command line, run as Claude Code runs it.
import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { assetPath } from '../builder/common/assets.ts';
import { ensureBuilt } from '../scripts/edge/run.ts';

const RUNS = 31;
const COMMANDS = [
  'npm test',
  'EDGEPLANE_RAW=mine rg createApp src',
  'cat /var/log/app.log',
  'cat README.md',
  'cat package.json',
  'rg createApp src',
];

const median = (values: number[]): string => (values.sort((a, b) => a - b)[values.length >> 1] ?? 0).toFixed(0);

/** bash's `time` counts the processes that the hook starts too. */
function measure(label: string, command: string, input: string): void {
  const runs = Array.from({ length: RUNS }, () =>
    spawnSync('bash', ['-c', `TIMEFORMAT='%3R %3U %3S'; time { ${command}; }`], { input, encoding: 'utf8' }),
  );
  const times = runs.map(({ stderr }) =>
    stderr
      .trim()
      .split(' ')
      .map((seconds) => Number(seconds) * 1000),
  );
  const [wall, cpu] = [times.map(([real = 0]) => real), times.map(([, user = 0, system = 0]) => user + system)];
  console.log(`| \`${label}\` | ${runs[0]?.stdout ? 'met' : 'passes'} | ${median(wall)} | ${median(cpu)} |`);
}

await ensureBuilt();
const root = mkdtempSync(join(tmpdir(), 'edgeplane-hooks-'));
const env = { PATH: process.env.PATH, HOME: root };
const init = (...args: string[]): Buffer =>
  execFileSync(process.execPath, [assetPath('cli.js'), 'init', root, ...args], { env });
try {
  execFileSync('git', ['clone', '--quiet', '--depth=1', `file://${process.cwd()}`, root]);
  init();
  appendFileSync(join(root, 'README.md'), 'An edit.\n');
  const settings = JSON.parse(readFileSync(join(root, '.claude/settings.local.json'), 'utf8'));
  console.log('| Command | Outcome | Wall ms | CPU ms |\n| --- | --- | --- | --- |');
  measure('node -e 0', `NODE_EXTRA_CA_CERTS= '${process.execPath}' -e 0`, '');
  for (const command of COMMANDS) {
    const event = { hook_event_name: 'PreToolUse', tool_name: 'Bash', cwd: root, tool_input: { command } };
    measure(command, settings.hooks.PreToolUse[0].hooks[0].command, JSON.stringify(event));
  }
} finally {
  init('--stop');
  rmSync(root, { recursive: true, force: true });
}
