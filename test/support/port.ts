import { once } from 'node:events';
import { createServer } from 'node:net';

/** A loopback address that nothing listened on a moment ago, for a program that cannot choose its own. */
export async function freeAddress() {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return `127.0.0.1:${port}`;
}
