// Verifies a CI job's OIDC token: its issuer's signature, its time, its audience, and the owner of its repository.
import { createRemoteJWKSet, decodeJwt, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from 'jose';
import { z } from 'zod';
import type { TrustedOwner } from '../format/changes/publisher.ts';
import { serviceUrlFault } from '../query/across/remotes.ts';
import { type Job, jobOf } from './job.ts';
import { Refusal } from './refusal.ts';

const ISSUER_TIMEOUT_MS = 10_000;
const CLOCK_TOLERANCE_S = 30;

const address = z.string().refine((url) => !serviceUrlFault(url));

const ownersSchema: z.ZodType<TrustedOwner[]> = z.array(
  z.object({ kind: z.enum(['github', 'gitlab']), server: address, issuer: address, ids: z.array(z.number().int()) }),
);

export interface Trust {
  owners: TrustedOwner[];
  /** The publisher's own URL. A token that was made for any other service is refused. */
  audience: string;
}

export function trustOf(owners: string | undefined, audience: string | undefined): Trust {
  try {
    return { owners: ownersSchema.parse(JSON.parse(owners ?? '')), audience: address.parse(audience) };
  } catch {
    const cure = 'Run `edgeplane deploy` with --github or --gitlab.';
    throw new Refusal(500, `The publisher's EDGEPLANE_OWNERS or EDGEPLANE_AUDIENCE is missing or wrong. ${cure}`);
  }
}

/** Each issuer's keys. `jose` keeps them for ten minutes, and fetches them sooner if a token names a new one. */
const keySets = new Map<string, JWTVerifyGetKey>();

async function keysOf(issuer: string): Promise<JWTVerifyGetKey> {
  const known = keySets.get(issuer);
  if (known) return known;
  const signal = AbortSignal.timeout(ISSUER_TIMEOUT_MS);
  const response = await fetch(`${issuer}/.well-known/openid-configuration`, { signal, redirect: 'manual' });
  const { jwks_uri } = z.object({ jwks_uri: address }).parse(await response.json());
  const keys = createRemoteJWKSet(new URL(jwks_uri), { timeoutDuration: ISSUER_TIMEOUT_MS });
  keySets.set(issuer, keys);
  return keys;
}

function refusalOf(error: unknown, issuer: string, audience: string): Refusal {
  if (error instanceof errors.JWTExpired) return new Refusal(401, 'The token has expired.');
  if (error instanceof errors.JWTClaimValidationFailed) {
    const fault =
      error.claim === 'aud' ? `Its audience must be ${audience}` : `Its claim ${error.claim} is missing or wrong`;
    return new Refusal(401, `The token is not valid here. ${fault}.`);
  }
  if (error instanceof errors.JOSEError && !/^ERR_(JOSE_GENERIC|JWKS_TIMEOUT|JWKS_INVALID)$/.test(error.code))
    return new Refusal(401, `The token is not signed by ${issuer}.`);
  return new Refusal(503, `The keys of ${issuer} could not be fetched.`);
}

function issuerOf(token: string): string | undefined {
  try {
    return decodeJwt(token).iss;
  } catch {
    throw new Refusal(401, `Send the job's OIDC token in the header "Authorization: Bearer TOKEN".`);
  }
}

async function verified(token: string, issuer: string, audience: string): Promise<JWTPayload> {
  try {
    const rules = {
      issuer,
      audience,
      algorithms: ['RS256'],
      requiredClaims: ['exp'],
      clockTolerance: CLOCK_TOLERANCE_S,
    };
    return (await jwtVerify(token, await keysOf(issuer), rules)).payload;
  } catch (error) {
    throw refusalOf(error, issuer, audience);
  }
}

/** The job that a token was given to. The token only chooses among the trusted issuers, so no other address is called. */
export async function verifyJob({ owners, audience }: Trust, token: string): Promise<Job> {
  const issuer = issuerOf(token);
  const trusted = owners.filter((owner) => owner.issuer === issuer);
  const [host] = trusted;
  if (!host) throw new Refusal(401, 'The token is from an issuer that this publisher does not trust.');
  const job = jobOf(host, await verified(token, host.issuer, audience));
  if (trusted.some(({ ids }) => ids.includes(job.ownerId))) return job;
  throw new Refusal(
    403,
    `The owner of ${job.path} (id ${job.ownerId}) may not publish here. Its operator names those that may with \`edgeplane deploy --${host.kind}\`.`,
  );
}
