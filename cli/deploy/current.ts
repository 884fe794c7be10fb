import { OAUTH_BINDING } from './oauth.ts';
import type { Choices, Project } from './project.ts';
import { jsonIn, type Wrangler } from './wrangler.ts';

interface Binding {
  name: string;
  text?: string;
  bucket_name?: string;
  jurisdiction?: string;
  namespace_id?: string;
}

/** The bindings and variables of the Worker as it is deployed. One that does not exist has none. */
export async function currentBindings(wrangler: Wrangler): Promise<Binding[]> {
  const status = await wrangler.run(['deployments', 'status', '--json'], {
    expected: /code: 10007|has no deployments/,
  });
  const id = status.ok && jsonIn<{ versions: { version_id: string }[] }>(status).versions[0]?.version_id;
  if (!id) return [];
  const version = await wrangler.run(['versions', 'view', id, '--json']);
  return jsonIn<{ resources: { bindings?: Binding[] } }>(version).resources.bindings ?? [];
}

/**
 * The choices that the Worker was last deployed with, if it exists. An upgrade that fell back on the defaults would bind an
 * empty bucket, and open a Worker that was kept on its own domain to workers.dev.
 */
export async function currentChoices(
  wrangler: Wrangler,
): Promise<Omit<Choices, 'name'> & Pick<Project, 'oauthNamespace'>> {
  const bindings = await currentBindings(wrangler);
  const [bucket, prefix, domain] = ['BUCKET', 'EDGEPLANE_PREFIX', 'EDGEPLANE_DOMAIN'].map((wanted) =>
    bindings.find(({ name }) => name === wanted),
  );
  return {
    store: bucket?.bucket_name && `s3://${bucket.bucket_name}/${prefix?.text ?? ''}`,
    jurisdiction: bucket && (bucket.jurisdiction ?? 'default'),
    domain: domain?.text || undefined,
    oauthNamespace: bindings.find(({ name }) => name === OAUTH_BINDING)?.namespace_id,
  };
}
