import { isDeepStrictEqual } from 'node:util';
import { parse, stringify, TomlError } from 'smol-toml';
import { isTable } from '../../src/common/agent-clients.ts';
import { type Format, newlineOf, type Path, valueAt } from './format.ts';

const HEADER = /^\s*\[\[?([^\]]*)\]\]?\s*(#.*)?\s*$/;

/** The settings, less the value at `path` and the tables that hold nothing else. */
function apartFrom(config: unknown, [key, ...rest]: Path): unknown {
  if (key === undefined) return undefined;
  if (!isTable(config)) return config;
  const { [key]: inner, ...others } = config;
  const kept = apartFrom(inner, rest);
  if (kept !== undefined) return { ...others, [key]: kept };
  return Object.keys(others).length ? others : undefined;
}

/** Takes out the lines of the table at `path`, all but its comments, and puts `table` where it began. */
function rewrite(text: string, path: Path, table = ''): string {
  const newline = newlineOf(text);
  const kept: string[] = [];
  let inside = false;
  let placed = false;
  for (const line of text.split(/(?<=\n)/)) {
    const keys = HEADER.exec(line)?.[1]?.replace(/["'\s]/g, '');
    if (keys !== undefined) inside = `${keys}.`.startsWith(`${path.join('.')}.`);
    const blank = line.trim() === '';
    if (inside && keys !== undefined) {
      if ((placed || !table) && kept.at(-1)?.trim() === '') kept.pop();
      if (!placed && table) kept.push(table.replaceAll('\n', newline));
      placed = true;
    } else if (!inside || blank || line.trimStart().startsWith('#')) kept.push(line);
  }
  if (!placed && table)
    kept.push(`${text ? newline.repeat(text.endsWith('\n') ? 1 : 2) : ''}${table.replaceAll('\n', newline)}`);
  return kept.join('');
}

/** No library edits TOML in place, so lines are edited and the outcome is checked. */
function edit(text: string, path: Path, value: unknown): string {
  const nested = path.reduceRight((inner, key) => ({ [key]: inner }), value);
  const edited = rewrite(text, path, value === undefined ? '' : `${stringify(nested).trim()}\n`);
  const parts = (config: unknown, own: unknown): unknown => JSON.parse(JSON.stringify([apartFrom(config, path), own]));
  try {
    const after = parse(edited);
    if (isDeepStrictEqual(parts(after, valueAt(after, path)), parts(parse(text), value))) return edited;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
  }
  throw new Error(`${path.join('.')} cannot be written there as a [table] of its own`);
}

export const toml: Format = {
  parse(text) {
    try {
      return parse(text);
    } catch (error) {
      // Its message goes on to quote the lines around, which may hold a token.
      throw error instanceof TomlError ? new Error(`line ${error.line}: ${error.message.split('\n')[0]}`) : error;
    }
  },
  set: edit,
  remove: (text, path) => edit(text, path, undefined),
};
