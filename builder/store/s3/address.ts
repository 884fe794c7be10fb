import { EdgeplaneError } from '../../../src/common/errors.ts';

export interface Address {
  bucket: string;
  /** What every key of the store begins with. It is empty, or ends in `/`. */
  prefix: string;
  /** The bucket's URL, with no `/` at its end. */
  url: string;
  region: string;
  credentials: { accessKeyId: string; secretAccessKey: string; sessionToken?: string };
}

export const isBucket = (location: string): boolean => /^s3:\/\//i.test(location);

function refuse(message: string): never {
  throw new EdgeplaneError('usage', message);
}

export function splitLocation(location: string): Pick<Address, 'bucket' | 'prefix'> {
  const [bucket = '', ...rest] = location.slice('s3://'.length).split('/');
  const folders = rest.filter(Boolean);
  if (!/^[a-z0-9][\w.-]*$/i.test(bucket)) refuse('The store names no bucket. Write s3://BUCKET or s3://BUCKET/PREFIX.');
  if (folders.some((folder) => /^\.\.?$/.test(folder))) refuse(`The prefix of ${location} may not hold . or ..`);
  return { bucket, prefix: folders.map((folder) => `${folder}/`).join('') };
}

export const r2Endpoint = (account: string, jurisdiction?: string): string =>
  `https://${account}${jurisdiction ? `.${jurisdiction}` : ''}.r2.cloudflarestorage.com`;

function endpointUrl(endpoint: string, bucket: string): string {
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    refuse('AWS_ENDPOINT_URL must be an http:// or https:// address, with no user or password in it.');
  }
  const path = url.pathname.replace(/\/+$/, '');
  // Cloudflare's dashboard shows the endpoint with the bucket's name on it.
  return path === `/${bucket}` ? url.origin + path : `${url.origin}${path}/${bucket}`;
}

/** A name with a dot would not fit the wildcard in Amazon's certificate. */
const amazonUrl = (region: string, bucket: string): string =>
  bucket.includes('.')
    ? `https://s3.${region}.amazonaws.com/${bucket}`
    : `https://${bucket}.s3.${region}.amazonaws.com`;

/** Where `s3://bucket/prefix` lies and who asks, from the variables that Amazon's own tools read. */
export function addressOf(location: string, env: NodeJS.ProcessEnv): Address {
  const { bucket, prefix } = splitLocation(location);
  const variable = (name: string, form = /^[!-~]+$/): string | undefined => {
    const value = env[name]?.trim() || undefined;
    return value && !form.test(value) ? refuse(`${name} holds a character that cannot be part of it.`) : value;
  };
  const needed = (name: string): string =>
    variable(name) ?? refuse(`${name} is not set, and ${location} needs it. docs/hosting.md tells how to make a key.`);
  const credentials = {
    accessKeyId: needed('AWS_ACCESS_KEY_ID'),
    secretAccessKey: needed('AWS_SECRET_ACCESS_KEY'),
    sessionToken: variable('AWS_SESSION_TOKEN'),
  };
  const region = variable('AWS_REGION', /^[\w-]+$/) ?? variable('AWS_DEFAULT_REGION', /^[\w-]+$/);
  const account = variable('CLOUDFLARE_ACCOUNT_ID', /^\w+$/);
  const endpoint = variable('AWS_ENDPOINT_URL_S3') ?? variable('AWS_ENDPOINT_URL') ?? (account && r2Endpoint(account));
  if (!endpoint) {
    if (region && region !== 'auto') return { bucket, prefix, credentials, region, url: amazonUrl(region, bucket) };
    refuse(
      `No endpoint is set for ${location}. Set CLOUDFLARE_ACCOUNT_ID for R2, AWS_REGION for Amazon S3, or AWS_ENDPOINT_URL.`,
    );
  }
  const url = endpointUrl(endpoint, bucket);
  const r2 = new URL(url).hostname.endsWith('.r2.cloudflarestorage.com');
  return { bucket, prefix, credentials, url, region: r2 ? 'auto' : (region ?? 'us-east-1') };
}
