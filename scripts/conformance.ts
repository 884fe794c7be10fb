// Runs the official MCP conformance suite against the Worker. The suite needs Node 22, and npx fetches it.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EdgeplaneError } from '../src/common/errors.ts';
import { ensureBuilt, fail } from './edge/run.ts';
import { startEdge } from './edge/workerd.ts';

const SUITE = '@modelcontextprotocol/conformance@0.2.0-alpha.12';

/** The others need resources, prompts, logging, sessions, or tools that only the suite's own sample server has. */
const SCENARIOS = {
  '2025-11-25': ['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection'],
  '2026-07-28': [
    'server-stateless',
    'tools-list',
    'caching',
    'http-header-validation',
    'server-sse-multiple-streams',
    'dns-rebinding-protection',
  ],
};

/** Checks inside the scenarios above that need the same missing features. */
const INAPPLICABLE =
  /^Not testable: server does not list the diagnostic tool|^(prompts|resources)\/\S*list returned .* -32601/;

/** The suite cannot send a token, so this adds it on the way in. */
const WITH_TOKEN = `import worker from './worker.js';
export default {
  fetch(request, env, context) {
    const headers = new Headers(request.headers);
    headers.set('Authorization', 'Bearer ' + env.EDGEPLANE_TOKEN);
    return worker.fetch(new Request(request, { headers }), env, context);
  },
};`;

interface Check {
  id: string;
  status: 'SUCCESS' | 'FAILURE' | 'WARNING' | 'SKIPPED' | 'INFO';
  errorMessage?: string;
}

async function checksOf(url: string, revision: string, scenario: string, scratch: string): Promise<Check[]> {
  const out = mkdtempSync(join(scratch, 'results-'));
  const args = ['server', '--url', url, '--scenario', scenario, '--spec-version', revision, '--output-dir', out];
  await once(spawn('npx', ['--yes', SUITE, ...args], { cwd: scratch, stdio: ['ignore', 'ignore', 'inherit'] }), 'exit');
  const [folder] = readdirSync(out);
  if (!folder) throw new EdgeplaneError('failure', `The suite wrote no result for ${scenario}.`);
  return JSON.parse(readFileSync(join(out, folder, 'checks.json'), 'utf8'));
}

async function main(scratch: string): Promise<void> {
  if (Number.parseInt(process.versions.node, 10) < 22)
    throw new EdgeplaneError('usage', 'The suite needs Node 22 or later.');
  await ensureBuilt();
  const env = { EDGEPLANE_TOKEN: randomBytes(32).toString('hex') };
  const edge = await startEdge({ store: join(scratch, 'store'), env, wrapper: WITH_TOKEN, log: () => {} });
  try {
    for (const [revision, scenarios] of Object.entries(SCENARIOS)) {
      for (const scenario of scenarios) {
        const checks = await checksOf(`${edge.url}/mcp`, revision, scenario, scratch);
        const passed = checks.filter(({ status }) => status === 'SUCCESS').length;
        const others = checks.filter(({ status }) => status !== 'SUCCESS' && status !== 'INFO');
        const faults = others.filter(
          ({ status, errorMessage = '' }) => status !== 'SKIPPED' && !INAPPLICABLE.test(errorMessage),
        );
        console.log(
          `${revision}  ${scenario}: ${passed} passed, ${faults.length} failed, ${others.length - faults.length} do not apply`,
        );
        for (const { id, errorMessage } of faults) console.log(`  ${id}: ${errorMessage}`);
        if (faults.length || passed === 0) process.exitCode = 1;
      }
    }
  } finally {
    await edge.close();
  }
}

const scratch = mkdtempSync(join(tmpdir(), 'edgeplane-conformance-'));
await main(scratch)
  .finally(() => rmSync(scratch, { recursive: true, force: true }))
  .catch(fail);
