import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport, StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { version } from '../../package.json';
import { EdgeplaneError, messageOf } from '../../src/common/errors.ts';

/** Calls a tool with the client that most agents embed, and gives its text. It follows no redirect, which could carry the token elsewhere. */
export async function callTool(
  url: string,
  token: string | undefined,
  name: string,
  input: Record<string, unknown>,
): Promise<string> {
  const client = new Client({ name: 'edgeplane', version });
  const headers: Record<string, string> = token ? { Authorization: `Bearer ${token.trim()}` } : {};
  const { content, isError } = await client
    .connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers, redirect: 'manual' } }))
    .then(() => client.callTool({ name, arguments: input }))
    .catch((error: Error) => {
      const refused = error instanceof StreamableHTTPError && error.code === 401;
      const cause = refused ? 'it refused the token' : messageOf(error.cause ?? error).slice(0, 300);
      throw new EdgeplaneError('unavailable', `Could not ask ${url}: ${cause}`);
    })
    .finally(() => client.close());
  const text = (content as { text?: string }[]).map((part) => part.text ?? '').join('\n');
  if (isError) throw new EdgeplaneError('failure', text);
  return text;
}
