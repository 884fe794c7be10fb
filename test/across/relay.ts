import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll } from 'vitest';

/**
 * Stands between two services on loopback. It records each call, and passes it on to `relay.to` unless `relay.fault`
 * is set: that gets the response, and a function that makes the real call and resolves with its `Response`.
 */
export async function startRelay() {
  const relay = { url: '', to: '', calls: [], fault: undefined };
  const server = createServer(async (request, response) => {
    const { url: path, headers } = request;
    const body = await text(request);
    relay.calls.push({ path, headers, body });
    const pass = () =>
      fetch(relay.to + path, { method: 'POST', headers: { authorization: headers.authorization }, body });
    if (relay.fault) return relay.fault(response, pass);
    await send(response, await pass());
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  afterAll(() => server.close().closeAllConnections());
  relay.url = `http://127.0.0.1:${server.address().port}`;
  return relay;
}

export const send = async (response, reply) => response.writeHead(reply.status).end(await reply.text());

/** A fault that changes the far service's JSON. */
export const altered = (change) => async (response, pass) =>
  response.end(JSON.stringify(change(await (await pass()).json())));
