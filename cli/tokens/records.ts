// Creates, lists and revokes the named tokens of a store. src/format/token.ts says how they work.
import { randomBytes } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { compareText, inTurns } from '../../src/common/collections.ts';
import { EdgeplaneError } from '../../src/common/errors.ts';
import type { Objects, WritableObjects } from '../../src/format/objects.ts';
import {
  type Claims,
  type Level,
  readTokenRecord,
  TOKEN_HEADER,
  TOKEN_ID,
  TOKENS,
  type TokenRecord,
  tokenKey,
} from '../../src/format/token.ts';
import { claimsIn } from '../../src/http/access.ts';

/** Proxies commonly refuse a header of 8 KB. */
const MAX_TOKEN_LENGTH = 4096;
const READS_AT_ONCE = 16;

export interface Wanted {
  name: string;
  level: Level;
  planes: string[];
  /** Null for a token that never expires. */
  expires: Date | null;
}

export type State = 'active' | 'expired' | 'revoked';

export function stateOf({ revokedAt, expiresAt }: TokenRecord): State {
  if (revokedAt) return 'revoked';
  return expiresAt && Date.parse(expiresAt) <= Date.now() ? 'expired' : 'active';
}

const write = (objects: WritableObjects, record: TokenRecord): Promise<void> =>
  objects.put(tokenKey(record.id), Buffer.from(`${JSON.stringify(record)}\n`));

export async function createToken(
  objects: WritableObjects,
  { name, level, planes, expires }: Wanted,
): Promise<{ token: string; record: TokenRecord }> {
  const id = randomBytes(8).toString('hex');
  const exp = expires ? Math.ceil(expires.getTime() / 1000) : undefined;
  const { privateKey, publicKey } = await generateKeyPair(TOKEN_HEADER.alg);
  const claims: Claims = { jti: id, sub: name, exp, planes, level };
  const token = await new SignJWT(claims).setProtectedHeader(TOKEN_HEADER).sign(privateKey);
  if (token.length > MAX_TOKEN_LENGTH) {
    const fault = `With so many planes the token would have ${token.length} characters, and the limit is ${MAX_TOKEN_LENGTH}.`;
    throw new EdgeplaneError('usage', `${fault} Name them by a pattern, such as 'shop-*'.`);
  }
  const record: TokenRecord = {
    id,
    name,
    level,
    planes,
    createdAt: new Date().toISOString(),
    expiresAt: exp === undefined ? null : new Date(exp * 1000).toISOString(),
    revokedAt: null,
    publicKey: (await exportJWK(publicKey)) as TokenRecord['publicKey'],
  };
  await write(objects, record);
  return { token, record };
}

/** A corrupt record is given as its error, so that it hides no other and can still be revoked. */
async function read(objects: Objects, id: string): Promise<TokenRecord | EdgeplaneError | undefined> {
  try {
    return await readTokenRecord(objects, id);
  } catch (error) {
    if (error instanceof EdgeplaneError && error.kind === 'damaged') return error;
    throw error;
  }
}

/** Every record, by name and then by age, and a message for each that is corrupt. */
export async function listTokens(objects: Objects): Promise<{ records: TokenRecord[]; faults: string[] }> {
  const names = (await objects.list(TOKENS)).map(({ key }) => key.slice(TOKENS.length, -'.json'.length));
  const ids = names.filter((name) => TOKEN_ID.test(name));
  const [records, faults]: [TokenRecord[], string[]] = [[], []];
  for (const found of await inTurns(ids, READS_AT_ONCE, (id) => read(objects, id))) {
    if (found instanceof EdgeplaneError) faults.push(found.message);
    else if (found) records.push(found);
  }
  records.sort((a, b) => compareText(a.name, b.name) || compareText(a.createdAt, b.createdAt));
  return { records, faults };
}

/** Tokens share a name while one replaces another, so a name means the one that is still active. */
async function recordNamed(objects: Objects, name: string): Promise<TokenRecord | undefined> {
  const named = (await listTokens(objects)).records.filter((record) => record.name === name);
  const active = named.filter((record) => stateOf(record) === 'active');
  if (active.length <= 1) return active[0] ?? named.at(-1);
  const choices = active.map(({ id, createdAt }) => `\n  ${id}  created ${createdAt}`).join('');
  throw new EdgeplaneError(
    'usage',
    `${active.length} active tokens are named ${name}. Revoke one by its id:${choices}`,
  );
}

/** Revokes the token that has this id or name, or that is this text. Says what became of it, if there is one. */
export async function revokeToken(objects: WritableObjects, which: string): Promise<string | undefined> {
  const id = claimsIn(which)?.jti ?? which.toLowerCase();
  const found = TOKEN_ID.test(id) ? await read(objects, id) : await recordNamed(objects, which);
  if (!found) return undefined;
  if (found instanceof EdgeplaneError) {
    await objects.delete(tokenKey(id));
    return `Revoked ${id}, and removed its corrupt record.`;
  }
  if (found.revokedAt) return `${found.name} (${found.id}) was revoked already, at ${found.revokedAt}.`;
  await write(objects, { ...found, revokedAt: new Date().toISOString() });
  return `Revoked ${found.name} (${found.id}).`;
}
