// What OAuth needs of a deploy: a KV namespace. The Worker offers OAuth exactly when one is bound.
import { EdgeplaneError } from '../../src/common/errors.ts';
import type { Wrangler } from './wrangler.ts';

export const OAUTH_BINDING = 'OAUTH_KV';

async function findNamespace(wrangler: Wrangler, title: string): Promise<string | undefined> {
  const { stdout } = await wrangler.run(['kv', 'namespace', 'list']);
  const namespaces: { id: string; title: string }[] = JSON.parse(stdout.slice(stdout.search(/^\[/m)));
  return namespaces.find((each) => each.title === title)?.id;
}

/** The id of the Worker's namespace, which is created unless it exists. */
export async function oauthNamespace(wrangler: Wrangler, worker: string, say: (step: string) => void): Promise<string> {
  const title = `${worker}-oauth`;
  const found = await findNamespace(wrangler, title);
  if (found) return found;
  say(`creating the KV namespace ${title}, for OAuth`);
  const { stdout } = await wrangler.run(['kv', 'namespace', 'create', title]);
  const id = /"id": "(\w+)"/.exec(stdout)?.[1];
  if (id) return id;
  throw new EdgeplaneError('failure', `wrangler did not give the id of the KV namespace ${title}. Deploy again.`);
}
