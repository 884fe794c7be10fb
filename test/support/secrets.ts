// Made-up credentials. They are put together here, so that no file of the repository holds the shape of one.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize } from 'node:v8';
import { inflateRawSync } from 'node:zlib';
import { historyIn } from '../history/support.ts';

export const madeUp = (length, letters = 'Zq7Xk2W') => letters.repeat(length).slice(0, length);

export const url = (scheme, user, password, rest) => `${scheme}:${'//'}${user}:${password}@${rest}`;

const hex = (length) => madeUp(length, '0f1e2d');
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString('base64');

export const TOKENS = {
  '1password': `ops_${encoded({ a: madeUp(98) })}`,
  anthropic: `sk-ant-api03-${madeUp(93)}AA`,
  aws: `AKIA${madeUp(16, 'ZQ7X')}`,
  cloudflare: `cfut_${madeUp(40)}${hex(8)}`,
  databricks: `dapi${hex(32)}`,
  digitalocean: `dop_v1_${hex(64)}`,
  docker: `dckr_pat_${madeUp(27)}`,
  figma: `figd_${madeUp(40)}`,
  github: `ghp_${madeUp(36)}`,
  'github, fine-grained': `github_pat_${madeUp(22)}_${madeUp(59)}`,
  gitlab: `glpat-${madeUp(20)}`,
  google: `AIza${madeUp(35)}`,
  'google, OAuth': `GOCSPX-${madeUp(28)}`,
  grafana: `glsa_${madeUp(32)}_${hex(8)}`,
  groq: `gsk_${madeUp(52)}`,
  'hashicorp-vault': `hvs.${madeUp(95)}`,
  huggingface: `hf_${madeUp(34, 'ZqXXkW')}`,
  jwt: `eyJ${madeUp(20)}.eyJ${madeUp(30)}.${madeUp(43)}`,
  linear: `lin_api_${madeUp(40)}`,
  notion: `ntn_${madeUp(11, '12')}${madeUp(35)}`,
  npm: `npm_${madeUp(36)}`,
  openai: `sk-${madeUp(20)}${'T3Blbk'}FJ${madeUp(20)}`,
  sendgrid: `SG.${madeUp(22)}.${madeUp(43)}`,
  sentry: `sntryu_${hex(64)}`,
  shopify: `shpat_${hex(32)}`,
  slack: `xoxb-${madeUp(11, '12')}-${madeUp(24)}`,
  stripe: `sk_live_${madeUp(24)}`,
  tailscale: `tskey-auth-${madeUp(12)}-${madeUp(32)}`,
  vercel: `vcp_${madeUp(24)}`,
};

function inflated(bytes) {
  try {
    return String(inflateRawSync(bytes));
  } catch {
    return String(Buffer.from(bytes));
  }
}

/** Every value of every table of a digest's snapshot, and every entry of its cache, with what is deflated unpacked. */
export async function everythingStored(report) {
  const { sql } = (await historyIn(report)).snapshot;
  const [tables] = await sql.batch([{ sql: "SELECT name FROM sqlite_master WHERE type = 'table'" }]);
  const rows = (await sql.batch(tables.map(({ name }) => ({ sql: `SELECT * FROM ${name}` })))).flat();
  const values = rows.flatMap(Object.values).map((value) => (value?.byteLength ? inflated(value) : String(value)));
  const entries = readdirSync(join(report.store, 'cache'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name)).subarray(20));
  const runs = entries.flatMap((entry) => (entry[0] === 0xff ? (deserialize(entry).runs ?? []) : []));
  return [...values, ...entries, ...runs.map(({ texts }) => inflated(texts))].join('\n');
}
