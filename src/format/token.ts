// A named token, and the record of it that a store keeps.
//
// The token is a JWT, signed with a key that is made for it alone and then thrown away. Its record holds the public half.
// So the service needs no secret, whoever reads the store cannot make a token, and a token with no record is worth nothing.
import { z } from 'zod';
import { EdgeplaneError } from '../common/errors.ts';
import type { Objects } from './objects.ts';

export const TOKENS = 'tokens/';

/** `deployments` reads what is deployed and the map of services, and no source. */
export const LEVELS = ['everything', 'deployments'] as const;
export type Level = (typeof LEVELS)[number];

export const TOKEN_HEADER = { alg: 'ES256', typ: 'edgeplane+jwt' } as const;

const TOKEN_START = btoa(JSON.stringify(TOKEN_HEADER)).replace(/=+$/, '');

/** Whether a token has the form of a named one. That says nothing of whether it is valid. */
export const isNamedToken = (token: string): boolean => token.startsWith(`${TOKEN_START}.`);

export const TOKEN_ID = /^[0-9a-f]{16}$/;

/** The claims of a token: its id, its name, when it expires in seconds since 1970, and its scope. */
export const claimsSchema = z.object({
  jti: z.string().regex(TOKEN_ID),
  sub: z.string(),
  exp: z.number().optional(),
  planes: z.array(z.string()),
  level: z.enum(LEVELS),
});

export type Claims = z.output<typeof claimsSchema>;

/** The name, the scope and the expiry are repeated here for `token list`. The service goes by the signed claims. */
const recordSchema = z.object({
  id: z.string().regex(TOKEN_ID),
  name: z.string(),
  level: z.string(),
  planes: z.array(z.string()),
  createdAt: z.iso.datetime(),
  expiresAt: z.iso.datetime().nullable(),
  revokedAt: z.iso.datetime().nullable(),
  publicKey: z.object({ kty: z.string(), crv: z.string(), x: z.string(), y: z.string() }),
});

export type TokenRecord = z.output<typeof recordSchema>;

export const tokenKey = (id: string): string => `${TOKENS}${id}.json`;

export async function readTokenRecord(objects: Pick<Objects, 'get'>, id: string): Promise<TokenRecord | undefined> {
  const stored = await objects.get(tokenKey(id));
  try {
    return stored && recordSchema.parse(JSON.parse(new TextDecoder().decode(stored.bytes)));
  } catch (cause) {
    const message = `${tokenKey(id)} is corrupt, so its token is refused. Revoke ${id}, and create another.`;
    throw new EdgeplaneError('damaged', message, { cause });
  }
}
