import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { XmlElement } from '@rgrove/parse-xml';
import { AwsV4Signer } from 'aws4fetch';
import { EdgeplaneError, messageOf } from '../../../src/common/errors.ts';
import { sha256Of } from '../../common/checksums.ts';
import type { Address } from './address.ts';
import { rootOf, textOf } from './xml.ts';

const ATTEMPTS = 7;
/** R2 takes one write a second to a key, so writers that are told to slow down are a queue, and each waits its turn. */
const THROTTLED_ATTEMPTS = 30;
const MAX_TURN_MS = 8000;
const FIRST_WAIT_MS = 200;
const MAX_WAIT_MS = 20_000;
const TIMEOUT_MS = 30_000;
/** An upload gets this much longer for each byte: 50 KB a second is slow, and not yet stalled. */
const MS_PER_BYTE = 0.02;

/** Error codes that mean a transient fault. They are worth a retry, whatever their HTTP status. */
const TRANSIENT = /^(RequestTimeout|BadDigest|IncompleteBody|XAmzContentSHA256Mismatch|InternalError|SlowDown)$/;

const CURES: Record<string, string> = {
  NoSuchBucket: 'Check its name, or create it: `edgeplane deploy` does so on R2.',
  InvalidAccessKeyId: 'Check AWS_ACCESS_KEY_ID.',
  SignatureDoesNotMatch: 'Check AWS_SECRET_ACCESS_KEY.',
  Unauthorized: 'Check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.',
  ExpiredToken: 'The credentials have expired.',
  AccessDenied: 'The key needs to read, write, list and delete objects in this bucket.',
  RequestTimeTooSkewed: "This machine's clock is wrong.",
  PermanentRedirect: "Set AWS_REGION to the bucket's region.",
  AuthorizationHeaderMalformed: "Set AWS_REGION to the bucket's region.",
};

export interface Call {
  method: 'GET' | 'HEAD' | 'PUT' | 'POST' | 'DELETE';
  /** The object's key, below the store's prefix. Without it, the call is about the bucket. */
  key?: string;
  query?: Record<string, string>;
  headers?: Record<string, string>;
  body?: Uint8Array;
  /** Statuses of failure that are an answer to this call. */
  expected?: readonly number[];
}

export interface Reply {
  status: number;
  headers: Headers;
  bytes: Uint8Array;
}

/** Completing an upload can fail after its 200 has been sent. */
function errorOf({ method }: Call, { status, bytes }: Reply): XmlElement | undefined {
  const root = status >= 300 || method === 'POST' ? rootOf(bytes) : undefined;
  return root?.name === 'Error' ? root : undefined;
}

/** Signed requests to one bucket. Each carries its body's checksums, and is sent again with back-off if it may yet pass. */
export class S3Client {
  private readonly signingKeys = new Map<string, ArrayBuffer>();

  constructor(readonly address: Address) {}

  async send(call: Call): Promise<Reply> {
    for (let [failures, refusals] = [0, 0]; ; ) {
      const reply = await this.sendOnce(call).catch((error: Error) => messageOf(error.cause ?? error));
      const fault = typeof reply === 'string' ? reply : this.passingFault(call, reply);
      if (fault === undefined) return reply as Reply;
      const throttled = typeof reply !== 'string' && (reply.status === 429 || fault.includes('SlowDown'));
      const attempt = throttled ? ++refusals : ++failures;
      if (attempt === (throttled ? THROTTLED_ATTEMPTS : ATTEMPTS)) {
        const failed = `${new URL(this.address.url).origin} failed ${attempt} times to ${this.describe(call)}`;
        throw new EdgeplaneError('unavailable', `${failed}: ${fault}. Check the endpoint, or try again.`);
      }
      const askedMs = typeof reply === 'string' ? 0 : 1000 * Number(reply.headers.get('Retry-After')) || 0;
      const backOffMs = throttled
        ? FIRST_WAIT_MS + Math.random() * Math.min(MAX_TURN_MS, 500 * 2 ** attempt)
        : FIRST_WAIT_MS * 2 ** (attempt - 1) * (0.5 + Math.random() / 2);
      // Writers that were all told the same wait must not all come back at once.
      await sleep(Math.min(MAX_WAIT_MS, askedMs + backOffMs));
    }
  }

  /** The reply's root element, which must be called `name`. */
  async xml(call: Call, name: string): Promise<XmlElement> {
    const root = rootOf((await this.send(call)).bytes);
    if (root?.name === name) return root;
    throw new EdgeplaneError(
      'failure',
      `${this.address.url} does not answer as an S3 bucket does. Check the endpoint.`,
    );
  }

  private describe({ method, key = '' }: Call): string {
    return `${method} s3://${this.address.bucket}/${this.address.prefix}${key}`;
  }

  /** Nothing for an answer. A refusal that would only be repeated is thrown. */
  private passingFault(call: Call, reply: Reply): string | undefined {
    const { status } = reply;
    const error = errorOf(call, reply);
    const code = textOf(error, 'Code');
    if ((status < 300 && !error) || (call.expected?.includes(status) && code !== 'NoSuchBucket')) return undefined;
    const said = [`HTTP ${status}`, code, textOf(error, 'Message').replace(/\.$/, '')].filter(Boolean).join(', ');
    if (status === 408 || status === 429 || (status >= 500 && status !== 501) || TRANSIENT.test(code)) return said;
    const cure = Object.hasOwn(CURES, code) ? CURES[code] : 'Check the endpoint and the credentials.';
    throw new EdgeplaneError('failure', `The bucket refused to ${this.describe(call)} (${said}). ${cure}`);
  }

  private async sendOnce({ method, key, query = {}, headers = {}, body }: Call): Promise<Reply> {
    const { prefix, region, credentials } = this.address;
    const path = key === undefined ? '' : `/${(prefix + key).split('/').map(encodeURIComponent).join('/')}`;
    const search = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    const url = `${this.address.url}${path}${search.length ? '?' : ''}${search.join('&')}`;
    const checksums = {
      'X-Amz-Content-Sha256': sha256Of(body ?? new Uint8Array()),
      ...(body && { 'Content-MD5': createHash('md5').update(body).digest('base64') }),
    };
    const request = { method, url, headers: { ...headers, ...checksums } };
    const signer = new AwsV4Signer({ ...request, ...credentials, region, service: 's3', cache: this.signingKeys });
    const signed = await signer.sign();
    // A compressed reply has a weak etag, which no conditional write accepts. Proxies rewrite this, so it is not signed.
    signed.headers.set('Accept-Encoding', 'identity');
    const signal = AbortSignal.timeout(TIMEOUT_MS + Math.ceil(MS_PER_BYTE * (body?.length ?? 0)));
    const init = { method, headers: signed.headers, body: body as BodyInit, signal, redirect: 'manual' } as const;
    const response = await fetch(url, init);
    return { status: response.status, headers: response.headers, bytes: new Uint8Array(await response.arrayBuffer()) };
  }
}
