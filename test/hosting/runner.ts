// Runs action.yml as GitHub's runner would: its shell steps for real, and actions/cache as a folder.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';
import { parse } from 'yaml';
import { scratch } from '../support/repository.ts';

export const root = fileURLToPath(new URL('../..', import.meta.url));
const action = parse(readFileSync(join(root, 'action.yml'), 'utf8'));

function outputsIn(file) {
  const lines = readFileSync(file, 'utf8').matchAll(/^([\w-]+)(?:=(.*)|<<(.+)\n([\s\S]*?)\n\3)$/gm);
  return Object.fromEntries(Array.from(lines, ([, name, line, , block]) => [name, line ?? block]));
}

/** `caches` maps a key to a folder, and outlives a run. `onMiss` may fill a path that no key restores. */
export async function runAction({ workspace, temp, inputs, event, env, caches, onMiss = undefined }) {
  rmSync(temp, { recursive: true, force: true });
  cpSync(scratch(), temp, { recursive: true });
  const [GITHUB_EVENT_PATH, GITHUB_OUTPUT, GITHUB_STEP_SUMMARY] = ['event', 'output', 'summary'].map((name) =>
    join(temp, name),
  );
  writeFileSync(GITHUB_EVENT_PATH, JSON.stringify(event));
  writeFileSync(GITHUB_STEP_SUMMARY, '');
  const context = { github: { token: 'job-token', sha: env.GITHUB_SHA }, inputs: {}, steps: {} };
  const valueAt = (path) => path.split('.').reduce((value, name) => value?.[name], context) ?? '';
  const filled = (template = '') => String(template).replace(/\$\{\{ (.*?) \}\}/g, (_, path) => valueAt(path));
  const allFilled = (map = {}) => Object.fromEntries(Object.entries(map).map(([name, value]) => [name, filled(value)]));
  const holds = (condition) =>
    condition.split(' && ').every((part) => {
      const [, path, value] = /^(\S+) != '(.*)'$/.exec(part);
      return valueAt(path) !== value;
    });
  for (const [name, input] of Object.entries(action.inputs))
    context.inputs[name] = inputs[name] ?? filled(input.default);

  function cache(uses, { path, key, 'restore-keys': prefix }) {
    if (uses.includes('/save@')) {
      caches.set(key, scratch());
      return void cpSync(path, caches.get(key), { recursive: true, verbatimSymlinks: true });
    }
    const found = caches.has(key) ? key : [...caches.keys()].findLast((each) => prefix && each.startsWith(prefix));
    if (found) cpSync(caches.get(found), path, { recursive: true, verbatimSymlinks: true });
    else if (!existsSync(path)) onMiss?.(key, path);
    return { 'cache-hit': String(found === key) };
  }

  let [log, status] = ['', 0];
  for (const step of action.runs.steps) {
    if (status !== 0 || (step.if && !holds(step.if))) continue;
    if (step.uses) {
      context.steps[step.id] = { outputs: cache(step.uses, allFilled(step.with)) };
      continue;
    }
    writeFileSync(GITHUB_OUTPUT, '');
    const files = {
      GITHUB_EVENT_PATH,
      GITHUB_OUTPUT,
      GITHUB_STEP_SUMMARY,
      GITHUB_ACTION_PATH: root,
      RUNNER_TEMP: temp,
    };
    const all = { PATH: process.env.PATH, CI: 'true', ...files, ...env, ...allFilled(step.env) };
    const child = spawn(step.shell, ['-e', '-c', filled(step.run)], {
      cwd: workspace,
      env: all,
    });
    const [out, err, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    [log, status] = [log + out + err, code];
    context.steps[step.id] = { outputs: outputsIn(GITHUB_OUTPUT) };
  }
  const outputs = Object.fromEntries(Object.entries(action.outputs).map(([name, { value }]) => [name, filled(value)]));
  return { status, log, outputs, summary: readFileSync(GITHUB_STEP_SUMMARY, 'utf8') };
}

/** GitHub's comments API for pull request 7 of acme/app, on loopback. The token `read-only` may not write. */
export async function commentsApi(comments) {
  async function respond(request) {
    const { pathname, searchParams } = new URL(request.url, 'http://api');
    const [, id] = /^\/repos\/acme\/app\/issues\/(?:7\/comments|comments\/(\d+))$/.exec(pathname) ?? [
      undefined,
      'none',
    ];
    const [size, page] = ['per_page', 'page'].map((name) => Number(searchParams.get(name)));
    if (id === 'none') return [403, {}];
    if (request.method === 'GET') return [200, comments.slice(size * (page - 1), size * page)];
    if (request.headers.authorization !== 'Bearer job-token') return [403, {}];
    const { body } = await json(request);
    if (id) comments.find((comment) => comment.id === Number(id)).body = body;
    else comments.push({ id: comments.length + 1, body, user: { type: 'Bot' } });
    return [200, {}];
  }
  const server = createServer(async (request, response) => {
    const [status, body] = await respond(request);
    response.writeHead(status).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}
