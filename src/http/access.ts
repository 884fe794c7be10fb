// Decides what the holder of a token may read.
import { decodeJwt, errors, jwtVerify } from 'jose';
import { fitsPattern } from '../common/wildcard.ts';
import {
  type Claims,
  claimsSchema,
  isNamedToken,
  readTokenRecord,
  TOKEN_HEADER,
  type TokenRecord,
} from '../format/token.ts';
import { retrying } from '../store/bucket/pending.ts';
import type { Access, AppContext, Refused } from './request/context.ts';
import { type Grant, grantFor } from './tokens.ts';

const INVALID: Refused = { refused: 'The token is not valid.' };

function staticAccess({ label, planes }: Grant): Access {
  const mayRead = planes && ((plane: string): boolean => planes.includes(plane));
  return { id: null, name: label, level: 'everything', planes: planes ?? ['*'], expiresAt: null, mayRead };
}

function namedAccess({ jti, sub, exp, planes, level }: Claims): Access {
  const mayRead = (plane: string): boolean => planes.some((pattern) => fitsPattern(pattern, plane));
  const expiresAt = exp === undefined ? null : new Date(exp * 1000).toISOString();
  return { id: jti, name: sub, level, planes, expiresAt, mayRead: planes.includes('*') ? undefined : mayRead };
}

/** What a named token says of itself, before anything has vouched for it. */
export function claimsIn(token: string): Claims | undefined {
  try {
    return isNamedToken(token) ? claimsSchema.parse(decodeJwt(token)) : undefined;
  } catch {
    return undefined;
  }
}

/** The record is read for each request and never cached, so that a revocation holds from the next one. */
async function recordOf({ env: { objects, usage } }: AppContext, id: string): Promise<TokenRecord | undefined> {
  if (!objects) return undefined;
  return retrying("the token's record", () => {
    if (usage) usage.reads++;
    return readTokenRecord(objects, id);
  });
}

async function verify(token: string, { publicKey }: TokenRecord): Promise<'valid' | 'expired' | 'invalid'> {
  try {
    await jwtVerify(token, publicKey, { algorithms: [TOKEN_HEADER.alg], typ: TOKEN_HEADER.typ });
    return 'valid';
  } catch (error) {
    // jose looks at the expiry only once the signature has passed.
    return error instanceof errors.JWTExpired ? 'expired' : 'invalid';
  }
}

/** Checks a static or a named token. The log gets its name once it is known to be genuine, though it may have ended. */
export async function accessOf(c: AppContext, grants: readonly Grant[], token: string): Promise<Access | Refused> {
  const grant = grantFor(grants, token);
  if (grant) {
    c.var.logged.token = grant.label;
    return staticAccess(grant);
  }
  const claims = claimsIn(token);
  if (!claims) return INVALID;
  const record = await recordOf(c, claims.jti);
  if (!record) return { refused: 'The token was created for another store than the one that this service reads.' };
  const verdict = await verify(token, record);
  if (verdict === 'invalid') return INVALID;
  const access = namedAccess(claims);
  Object.assign(c.var.logged, { token: access.name, tokenId: access.id });
  if (record.revokedAt) return { refused: `The token was revoked at ${record.revokedAt}.` };
  return verdict === 'expired' ? { refused: `The token expired at ${access.expiresAt}.` } : access;
}
