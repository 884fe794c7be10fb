import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { assetPath } from '../../builder/assets.ts';
import { isBucket, splitLocation } from '../../builder/publish/s3/address.ts';
import { EdgeplaneError } from '../../src/errors.ts';

export interface Project {
  name: string;
  bucket: string;
  prefix: string;
  domain?: string;
}

const NAME = /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/;

function check(fits: boolean, message: string): void {
  if (!fits) throw new EdgeplaneError('usage', message);
}

export function projectOf({
  name,
  store = `s3://${name}`,
  domain,
}: {
  name: string;
  store?: string;
  domain?: string;
}): Project {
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
  return { name, bucket, prefix: prefix.slice(0, -1), domain };
}

/** Lays out the built Worker and its configuration in an empty folder. */
export function writeProject(dir: string, { name, bucket, prefix, domain }: Project): void {
  const config = {
    ...parse(readFileSync(assetPath('wrangler.toml'), 'utf8')),
    name,
    main: 'worker/worker.js',
    r2_buckets: [{ binding: 'BUCKET', bucket_name: bucket }],
    vars: { EDGEPLANE_PREFIX: prefix },
    // Settings that were made in Cloudflare's dashboard outlive an upgrade.
    keep_vars: true,
    preview_urls: false,
    workers_dev: !domain,
    routes: domain ? [{ pattern: domain, custom_domain: true }] : undefined,
  };
  cpSync(assetPath('worker'), join(dir, 'worker'), { recursive: true });
  writeFileSync(join(dir, 'wrangler.json'), JSON.stringify(config));
}
