// Edits the pins of edgeplane.toml as text, so that the rest of the file stays as its author wrote it.
import { existsSync, readFileSync, realpathSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { stringify } from 'smol-toml';
import { EdgeplaneError } from '../../../src/common/errors.ts';
import { readText } from '../../common/encoding.ts';
import { parseSettings, SETTINGS_FILE, type Settings } from '../../settings/settings.ts';
import type { Pin } from '../load.ts';

const bytesIn = (root: string): Buffer | undefined =>
  existsSync(join(root, SETTINGS_FILE)) ? readFileSync(join(root, SETTINGS_FILE)) : undefined;

export const settingsIn = (root: string): Settings => parseSettings(bytesIn(root));

function withPin(text: string, name: string, pin: Pin | undefined): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const written = pin && stringify({ pins: { [name]: pin } });
  const table = written?.trim().split('\n') ?? [];
  const lines = text.trim() ? text.trimEnd().split(/\r\n?|\n/) : [];
  const start = lines.findIndex((line) => line.split('#')[0]?.replace(/[\s"']/g, '') === `[pins.${name}]`);
  if (start < 0) lines.push(...(lines.length ? [''] : []), ...table);
  else {
    const next = lines.findIndex((line, i) => i > start && /^\s*\[/.test(line));
    // Comments after its last key belong to what follows.
    const last = lines.findLastIndex((line, i) => (next < 0 || i < next) && /^\s*[^\s#]/.test(line));
    lines.splice(start, last + 1 - start + (!pin && lines[last + 1] === '' ? 1 : 0), ...table);
  }
  return lines.join(newline).trimEnd().replace(/.$/s, `$&${newline}`);
}

/** Sets or removes one pin. */
export function writePin(root: string, name: string, pin: Pin | undefined): void {
  const bytes = bytesIn(root);
  const { pins, ...others } = parseSettings(bytes);
  const { [name]: _, ...kept } = pins;
  const text = withPin((bytes && readText(bytes)) ?? '', name, pin);
  const expected = { ...others, pins: { ...kept, ...(pin && { [name]: pin }) } };
  let isRight = false;
  try {
    isRight = isDeepStrictEqual(parseSettings(Buffer.from(text)), expected);
  } catch {}
  if (!isRight)
    throw new EdgeplaneError(
      'failure',
      `${SETTINGS_FILE} was left as it is: write each pin as a [pins.NAME] table, and try again`,
    );
  const file = bytes ? realpathSync(join(root, SETTINGS_FILE)) : join(root, SETTINGS_FILE);
  writeFileSync(`${file}.${process.pid}`, text);
  renameSync(`${file}.${process.pid}`, file);
}
