import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

const LICENCE_FILE = /^(licen[cs]e|copying|notice|third-?party)/i;
const RULE = `\n\n${'-'.repeat(80)}\n\n`;

/** The folders of the packages that some code was taken from. */
export function bundledPackages({ outputs }: Metafile): string[] {
  return Object.values(outputs)
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
}

function noticeOf(dir: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8'));
  const texts = readdirSync(dir, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(dir, entry.name), 'utf8').trim())
    .sort();
  if (!texts.length && !license) throw new Error(`${name} states no licence, so it cannot be bundled`);
  return [`${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}

/** A bundle drops its packages' licence files, and their licences ask that the text go with each copy. */
export function writeNotices(file: string, packages: readonly string[]): void {
  const notices = [...new Set([...new Set(packages)].map(noticeOf))].sort();
  writeFileSync(file, `${['Edgeplane bundles code and grammars from these packages.', ...notices].join(RULE)}\n`);
}
