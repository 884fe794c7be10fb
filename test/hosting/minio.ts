import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { AwsClient } from 'aws4fetch';
import { afterAll } from 'vitest';
import { freeAddress } from '../support/port.ts';
import { scratch } from '../support/repository.ts';

export const BUCKET = 'edgeplane';
const KEY = { accessKeyId: 'test-key', secretAccessKey: 'test-secret' };

const stops = [];
afterAll(async () => {
  for (const stop of stops) await stop();
});

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

/** Resolves with its URL once it has taken a bucket, or with nothing if it ended first, as it does if its port was taken. */
async function tryMinio() {
  const address = await freeAddress();
  const quiet = { MINIO_UPDATE: 'off', MINIO_BROWSER: 'off', MINIO_CALLHOME_ENABLE: 'off' };
  const root = { MINIO_ROOT_USER: KEY.accessKeyId, MINIO_ROOT_PASSWORD: KEY.secretAccessKey };
  const env = { PATH: process.env.PATH, HOME: scratch(), ...quiet, ...root };
  const minio = spawn('minio', ['server', '--address', address, scratch()], { env, stdio: 'ignore' });
  await once(minio, 'spawn').catch(() => Promise.reject(new Error('These tests need minio on the PATH: see .ci/run')));
  stops.push(() => minio.exitCode === null && minio.kill('SIGKILL') && once(minio, 'exit'));
  const client = new AwsClient({ ...KEY, service: 's3', region: 'us-east-1', retries: 0 });
  const url = `http://${address}`;
  // The test's Worker reads without a key.
  const Action = ['s3:GetObject', 's3:ListBucket'];
  const Statement = [
    { Effect: 'Allow', Principal: '*', Action, Resource: [`arn:aws:s3:::${BUCKET}`, `arn:aws:s3:::${BUCKET}/*`] },
  ];
  const body = JSON.stringify({ Version: '2012-10-17', Statement });
  const put = (query, init) => client.fetch(`${url}/${BUCKET}${query}`, { method: 'PUT', ...init }).catch(() => {});
  for (const deadline = Date.now() + 120_000; minio.exitCode === null && Date.now() < deadline; ) {
    await put('');
    if ((await put('?policy', { body }))?.ok) return url;
    await sleep(50);
  }
}

/**
 * Starts MinIO with one bucket, behind a proxy, and points this process's AWS variables at the proxy. `proxy.meddle` sees
 * each request as `{ method, url, body, forward() }`, and gives the `{ status, headers, body }` to send, or nothing to hang up.
 */
export async function startMinio() {
  const url = (await tryMinio()) ?? (await tryMinio()) ?? (await tryMinio());
  if (!url) throw new Error('MinIO did not start');
  const proxy = { meddle: undefined };
  async function relay(incoming, outgoing) {
    const { method, headers } = incoming;
    const seen = { method, url: incoming.url, body: await buffer(incoming) };
    const forward = async () => {
      const [response] = await once(
        request(url + seen.url, { method, headers, agent: false }).end(seen.body),
        'response',
      );
      return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
    };
    const reply = await (proxy.meddle ? proxy.meddle({ ...seen, forward }) : forward());
    if (reply) outgoing.writeHead(reply.status, reply.headers).end(reply.body);
    else outgoing.destroy();
  }
  const server = createServer((incoming, outgoing) => relay(incoming, outgoing).catch(() => outgoing.destroy()));
  stops.push(() => server.close().closeAllConnections());
  for (const name of Object.keys(process.env)) if (/^(AWS|GITHUB|CI)_/.test(name)) delete process.env[name];
  process.env.AWS_ENDPOINT_URL = `http://127.0.0.1:${await listening(server)}`;
  process.env.AWS_ACCESS_KEY_ID = KEY.accessKeyId;
  process.env.AWS_SECRET_ACCESS_KEY = KEY.secretAccessKey;
  return { url, proxy };
}
