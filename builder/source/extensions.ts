import { readFileSync } from 'node:fs';
import { assetPath } from '../common/assets.ts';

let known: Set<string> | undefined;

/** Whether an extension, in lower case and with no dot, means source code or a template. The build lists these. */
export function isSourceExtension(extension: string): boolean {
  known ??= new Set(JSON.parse(readFileSync(assetPath('source-extensions.json'), 'utf8')));
  return known.has(extension);
}
