import { parse, TomlError } from 'smol-toml';
import * as z from 'zod/mini';
import { EdgeplaneError } from '../../src/common/errors.ts';
import { NOT_TEXT, readText, textOf } from '../common/encoding.ts';
import { parseSize } from '../common/size.ts';
import { respelt } from './patterns.ts';

export const SETTINGS_FILE = 'edgeplane.toml';

/** A table that may be left out. It refuses keys that it does not know, since a misspelt one would do nothing. */
function table<Shape extends z.core.$ZodLooseShape>(shape: Shape) {
  const known = Object.keys(shape).join(', ');
  const schema = z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `has no setting ${issue.keys.map((key) => JSON.stringify(key)).join(' or ')} (it has ${known})`
        : 'must be a table',
  });
  return z.prefault(schema, {} as z.input<typeof schema>);
}

const patterns = z._default(z.array(z.string('must be a quoted pattern'), 'must be a list of quoted patterns'), []);

const OUTSIDE = /^!?(?:[a-z]:\/|~\/)|(?:^!?|\/)\.\.(?:\/|$)/i;
const WITHIN = 'must be a path from the root of the repository, with no drive, "~" or ".."';
const path = z.string('must be a quoted pattern').check(z.refine((pattern) => !OUTSIDE.test(respelt(pattern)), WITHIN));
const paths = z._default(z.array(path, 'must be a list of quoted patterns'), []);

const SIZE = 'must be a size such as "4MB"';
const toBytes = z.transform((value: string | number) => parseSize(String(value)));
const size = (fallback: string) =>
  z.pipe(z.prefault(z.union([z.string(), z.number()], SIZE), fallback), z.pipe(toBytes, z.number(SIZE)));

const seconds = z.number('must be a number of seconds').check(z.positive('must be above 0'));

const PORT = 'must be a number from 1 to 65535';

const urlPath = z.string('must be a quoted path').check(z.startsWith('/', 'must start with "/"'));
const prefixRule = table({ from: urlPath, to: urlPath, plane: z.optional(z.string('must be a quoted name')) });
const host = z
  .string('must be a quoted host')
  .check(z.regex(/^[\w.-]+$/, 'must be a host name alone, with no scheme or port'));

export const PLUGIN_NAME = /^[a-z][a-z0-9_-]{0,63}$/;

const byPlugin = <Value extends z.ZodMiniType>(value: Value) =>
  z._default(
    z.record(z.string().check(z.regex(PLUGIN_NAME)), value, {
      error: ({ code }) => (code === 'invalid_key' ? "is not a plugin's name" : 'must be a table'),
    }),
    {},
  );
const pin = table({
  source: z.string('must be a quoted path or URL'),
  sha256: z.string('must be quoted').check(z.toLowerCase(), z.regex(/^[0-9a-f]{64}$/, 'must be 64 hex digits')),
});
/** The contract's options are strings, so any other value is passed as JSON. */
const option = z.transform((value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value)));

const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_./-]{0,99}$/u;
const byName = <Value extends z.ZodMiniType>(value: Value, example: string) =>
  z._default(
    z.record(z.string().check(z.regex(NAME)), value, {
      error: ({ code }) =>
        code === 'invalid_key'
          ? 'must be named with letters, digits, "-", "_" and "."'
          : `must be a table, as in ${example}`,
    }),
    {},
  );
/** One file or folder, with no pattern. The root is the empty string. */
const place = z.pipe(
  z.string('must be a quoted path').check(z.refine((text) => !OUTSIDE.test(respelt(text)), WITHIN)),
  z.transform((text: string) => respelt(`/${text.trim()}/`).replace(/^\*$|^\/|\/$/g, '')),
);
const image = z
  .string('must be a quoted image')
  .check(z.trim(), z.regex(/^\w[\w./:@-]*$/, "must be an image's name, with no pattern"));
const hosts = z._default(z.array(host, 'must be a list of quoted hosts'), []);
const service = table({
  folder: z.optional(place),
  sources: z._default(z.array(place, 'must be a list of quoted paths'), []),
  images: z._default(z.array(image, 'must be a list of quoted images'), []),
  hosts,
  ignore: z._default(z.boolean('must be true or false'), false),
});

/** A new setting is a line here and a row in docs/digest.md. */
const schema = table({
  digest: table({
    exclude: paths,
    max_file_size: size('16MB'),
    max_parse_size: size('4MB'),
    max_total_size: size('4GB'),
    max_snapshot_size: size('4GB'),
    parse_timeout: z._default(seconds, 60),
    max_cache_size: size('1GB'),
  }),
  environments: byName(paths, '[environments]'),
  images: table({ builds: patterns }),
  manifests: table({ ignore: paths }),
  pins: byPlugin(pin),
  plugin_host: table({
    index: z.optional(z.string('must be a quoted path or URL')),
    timeout: z._default(seconds, 30),
    max_memory: size('512MB'),
    max_output: size('128MB'),
    chunk_files: z._default(z.int('must be a whole number').check(z.positive('must be above 0')), 16),
  }),
  plugins: byPlugin(z.record(z.string(), option, 'must be a table')),
  secrets: table({ withhold: paths, allow: paths }),
  server: table({ port: z.optional(z.int(PORT).check(z.gte(1, PORT), z.lte(65_535, PORT))) }),
  services: byName(service, '[services.billing]'),
  wire: table({
    hosts,
    prefixes: z._default(z.array(prefixRule, 'must be a list of tables, each under [[wire.prefixes]]'), []),
  }),
});

export type Settings = z.output<typeof schema>;

/** The odd spaces and quotes that pasting from a web page or a document leaves behind. */
const LOOKALIKE = /[\u00A0\u2000-\u200B\u2018-\u201F\u3000]/;

const refuse = (reason: string): EdgeplaneError => new EdgeplaneError('failure', `${SETTINGS_FILE}: ${reason}`);

function parseToml(bytes: Uint8Array): unknown {
  const text = readText(bytes);
  if (text === undefined) throw refuse(`it is ${NOT_TEXT}; save it as UTF-8`);
  const lines = text.split(/\r\n?|\n/);
  try {
    return parse(lines.join('\n'));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    const line = lines[error.line - 1] ?? '';
    const hint = LOOKALIKE.test(line) ? '; it has a typographic quote or space, which must be a plain one' : '';
    throw refuse(
      `line ${error.line}, column ${error.column}: ${reason} in ${JSON.stringify(line.slice(0, 120))}${hint}`,
    );
  }
}

/** Reads and checks edgeplane.toml. With no file, it gives the defaults. */
export function parseSettings(bytes?: Uint8Array): Settings {
  const { data, error } = schema.safeParse(bytes ? parseToml(bytes) : {});
  if (data) return data;
  throw refuse(error.issues.map(({ path, message }) => `${path.join('.') || 'the file'} ${message}`).join('; '));
}

/**
 * The `[secrets]` of a copy from another commit. A fault in that copy cannot be mended from here and must lift none of
 * its rules, so what does not parse is read by its words.
 */
export function secretsIn(bytes: Uint8Array | undefined): Settings['secrets'] {
  if (!bytes) return { withhold: [], allow: [] };
  const listOf = (value: unknown): string[] => [value].flat().filter((each) => typeof each === 'string');
  try {
    const { secrets } = parseToml(bytes) as { secrets?: Record<string, unknown> };
    return { withhold: listOf(secrets?.withhold), allow: listOf(secrets?.allow) };
  } catch {
    // A file that is refused for its NULs still names files that must stay withheld.
    const text = readText(bytes) ?? textOf(bytes).replaceAll('\0', '');
    const list = /withhold\s*=([\s\S]*?)(?=^\s*(?:\[|\w+\s*=)|$(?![\s\S]))/m.exec(text)?.[1] ?? '';
    return { withhold: Array.from(list.matchAll(/["'“‘]([^"'”’\r\n]+)["'”’]/g), ([, each = '']) => each), allow: [] };
  }
}
