import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { assetPath } from '../../builder/common/assets.ts';
import { isBucket, splitLocation } from '../../builder/store/s3/address.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { OAUTH_BINDING } from './oauth.ts';

/** What the user asked for, as typed. */
export interface Choices {
  name: string;
  store?: string;
  domain?: string;
  jurisdiction?: string;
  oauth?: boolean;
}

export interface Project extends Pick<Choices, 'name' | 'domain'> {
  bucket: string;
  prefix: string;
  /** One of `JURISDICTIONS`, once it is known. */
  jurisdiction?: string;
  /** The id of the KV namespace for OAuth, if that is on. */
  oauthNamespace?: string;
}

/** Where R2 can be bound to keep a bucket's data. `default` is no restriction. */
export const JURISDICTIONS = ['default', 'eu', 'us', 'fedramp'];

/** A binding and an endpoint name a jurisdiction only if it is not the default. */
export const restrictionOf = ({ jurisdiction }: Project): string | undefined =>
  jurisdiction === 'default' ? undefined : jurisdiction;

export const storeOf = ({ bucket, prefix }: Project): string => `s3://${[bucket, prefix].filter(Boolean).join('/')}`;

const NAME = /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/;

function check(fits: boolean, message: string): void {
  if (!fits) throw new EdgeplaneError('usage', message);
}

export function projectOf({ name, store = `s3://${name}`, domain, jurisdiction }: Choices): Project {
  const plain = 'lower-case letters, digits and inner dashes';
  check(NAME.test(name), `--name must be up to 63 ${plain}.`);
  check(
    isBucket(store),
    `A Worker reads a bucket, so the store must be s3://BUCKET or s3://BUCKET/PREFIX, not ${store}.`,
  );
  const { bucket, prefix } = splitLocation(store);
  check(NAME.test(bucket) && bucket.length >= 3, `An R2 bucket's name must be 3 to 63 ${plain}, not ${bucket}.`);
  check(
    domain === undefined || /^([a-z0-9-]+\.)+[a-z0-9-]+$/i.test(domain),
    '--domain must be a host name, such as graph.example.com.',
  );
  const place = jurisdiction?.trim().toLowerCase();
  check(
    place === undefined || JURISDICTIONS.includes(place),
    `--jurisdiction must be one of ${JURISDICTIONS.join(', ')}.`,
  );
  const host = domain?.toLowerCase() === 'workers.dev' ? undefined : domain;
  return { name, bucket, prefix: prefix.slice(0, -1), domain: host, jurisdiction: place };
}

/** Lays out the built Worker and its configuration in a folder. */
export function writeProject(dir: string, project: Project): void {
  const { name, bucket, prefix, domain } = project;
  const config = {
    ...parse(readFileSync(assetPath('wrangler.toml'), 'utf8')),
    name,
    main: 'worker/worker.js',
    r2_buckets: [{ binding: 'BUCKET', bucket_name: bucket, jurisdiction: restrictionOf(project) }],
    kv_namespaces: project.oauthNamespace ? [{ binding: OAUTH_BINDING, id: project.oauthNamespace }] : [],
    // The Worker does not read the domain. It is there for the next deploy.
    vars: { EDGEPLANE_PREFIX: prefix, EDGEPLANE_DOMAIN: domain ?? '' },
    // Settings that were made in Cloudflare's dashboard outlive an upgrade.
    keep_vars: true,
    preview_urls: false,
    workers_dev: !domain,
    routes: domain ? [{ pattern: domain, custom_domain: true }] : undefined,
  };
  cpSync(assetPath('worker'), join(dir, 'worker'), { recursive: true });
  writeFileSync(join(dir, 'wrangler.json'), JSON.stringify(config));
}
