import { writeFileSync } from 'node:fs';
import * as linguist from 'linguist-languages';

/** Linguist calls these data, but they declare names that code uses. */
const SCHEMAS = ['.sql', '.proto', '.graphql', '.gql', '.prisma'];
/** These are read as manifests, not as code. */
const MANIFESTS = ['.tf', '.tfvars'];

/** Writes the extensions that mean source code or templates, by GitHub's Linguist. Returns that package's folder. */
export function writeSourceExtensions(to: string): string {
  const all = Object.values(linguist) as { type: string; extensions?: readonly string[] }[];
  const isCode = ({ type }: (typeof all)[number]): boolean => type === 'programming' || type === 'markup';
  // Some rare language also claims `.md` or `.mod`, so an extension's usual meaning decides.
  const notCode = new Set([...MANIFESTS, ...all.flatMap((each) => (isCode(each) ? [] : (each.extensions?.[0] ?? [])))]);
  const code = all.flatMap((each) => (isCode(each) ? (each.extensions ?? []) : [])).filter((one) => !notCode.has(one));
  writeFileSync(to, JSON.stringify([...new Set([...code, ...SCHEMAS].map((one) => one.slice(1).toLowerCase()))]));
  return 'node_modules/linguist-languages';
}
