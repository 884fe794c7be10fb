// Reads the arguments of programs such as grep and cat, to tell which files and pattern a command is about.
import { type ParseArgsConfig, parseArgs } from 'node:util';

/** The parameters of the verb `grep`, but for `path`. */
export interface Search {
  pattern: string;
  regex?: boolean;
  ignore_case?: boolean;
  context?: number;
}

/** A command that a verb can stand in for. */
export interface Read {
  /** The files, folders or globs that the command names, as written. */
  paths: string[];
  search?: Search;
  /** Narrows a search to the files whose names fit. */
  glob?: string;
  /** `start-end`, for a part of a file. */
  lines?: string;
}

type Options = NonNullable<ParseArgsConfig['options']>;

/** Describes a program's options, from names that are each `long` or `long:short`. */
function optionsOf(type: 'boolean' | 'string', names: string): Options {
  const pairs = names.split(' ').map((name) => name.split(':'));
  return Object.fromEntries(pairs.map(([long, short]) => [long, { type, multiple: true, ...(short && { short }) }]));
}

// Only the options that a verb can honour, or that change nothing but the looks. Any other lets the command pass.
const SEARCH = {
  ...optionsOf(
    'boolean',
    'line-number:n ignore-case:i fixed-strings:F word-regexp:w with-filename:H files-with-matches:l',
  ),
  ...optionsOf('string', 'regexp:e context:C after-context:A before-context:B max-count:m color'),
};
const GREP = {
  ...SEARCH,
  ...optionsOf(
    'boolean',
    'recursive:r dereference-recursive:R extended-regexp:E no-filename:h no-messages:s no-binary:I',
  ),
  ...optionsOf('string', 'include exclude-dir'),
};
const RIPGREP = {
  ...SEARCH,
  ...optionsOf('boolean', 'smart-case:S case-sensitive:s no-line-number:N no-heading heading hidden column'),
  ...optionsOf('string', 'glob:g type:t'),
};

/** Where one of ripgrep's types is not simply the extension. */
const TYPES = new Map(
  Object.entries({
    ts: '{ts,tsx,mts,cts}',
    js: '{js,jsx,mjs,cjs}',
    python: 'py',
    rust: 'rs',
    kotlin: 'kt',
    csharp: 'cs',
    markdown: 'md',
    yaml: '{yml,yaml}',
  }),
);

interface Parsed {
  has(name: string): boolean;
  all(name: string): string[];
  positionals: string[];
}

function parsed(args: string[], options: Options): Parsed | undefined {
  try {
    const spelled = args.map((arg) => (arg === '--color' ? '--color=auto' : arg));
    const { values, positionals } = parseArgs({ args: spelled, options, allowPositionals: true });
    return { has: (name) => name in values, all: (name) => [values[name] ?? []].flat().map(String), positionals };
  } catch {
    return undefined;
  }
}

const SPECIAL = /[\\^$.*+?()[\]{}|]/g;

/** In grep's basic syntax these are operators only after a backslash. */
const fromBasic = (pattern: string): string =>
  pattern.replace(/\[\^?\]?[^\]]*\]|\\?[+?(){}|]|\\./g, (part) => {
    if (/^[+?(){}|]$/.test(part)) return `\\${part}`;
    return /^\\[+?(){}|]$/.test(part) ? part.slice(1) : part;
  });

function searchOf({ has, all }: Parsed, patterns: string[], basic: boolean): Search | undefined {
  const [only = ''] = patterns;
  const fixed = has('fixed-strings') || patterns.every((pattern) => !pattern.match(SPECIAL));
  const each = patterns.map((pattern) =>
    fixed ? pattern.replace(SPECIAL, '\\$&') : basic ? fromBasic(pattern) : pattern,
  );
  const either = each.join('|').replace(/\\./g, (pair) => (pair === '\\<' || pair === '\\>' ? '\\b' : pair));
  const regex = !fixed || patterns.length > 1 || has('word-regexp');
  const pattern = regex ? (has('word-regexp') ? `\\b(${either})\\b` : either) : only;
  const context = Math.max(0, ...['context', 'after-context', 'before-context'].flatMap(all).map(Number));
  if (patterns.includes('') || /[\r\n]/.test(pattern) || !(context <= 20)) return undefined;
  const ignoreCase = has('ignore-case') || (has('smart-case') && !/\p{Lu}/u.test(patterns.join('')));
  return {
    pattern,
    ...(regex && { regex }),
    ...(ignoreCase && { ignore_case: true }),
    ...(context > 0 && { context }),
  };
}

function search(program: string, args: string[]): Read | undefined {
  const given = parsed(args, program === 'rg' ? RIPGREP : GREP);
  if (!given) return undefined;
  const { has, all, positionals } = given;
  const patterns = has('regexp') ? all('regexp') : positionals.splice(0, 1);
  const recursive = program === 'rg' || has('recursive') || has('dereference-recursive');
  const globs = [...all('include'), ...all('glob'), ...all('type').map((type) => `*.${TYPES.get(type) ?? type}`)];
  // With no file, a grep that does not recurse reads its input.
  if (patterns.length === 0 || (positionals.length === 0 && !recursive) || globs.some((glob) => /^!|\//.test(glob)))
    return undefined;
  const found = searchOf(given, patterns, program === 'grep' && !has('extended-regexp'));
  const glob = globs.length > 1 ? `{${globs.join()}}` : globs[0];
  return found && { paths: positionals.length ? positionals : ['.'], search: found, glob };
}

function cat(args: string[]): Read | undefined {
  const paths = parsed(args, optionsOf('boolean', 'number:n'))?.positionals;
  return paths?.length ? { paths } : undefined;
}

function sed(args: string[]): Read | undefined {
  const given = parsed(args, {
    ...optionsOf('boolean', 'quiet:n silent regexp-extended:E'),
    ...optionsOf('string', 'expression:e'),
  });
  if (!given || !(given.has('quiet') || given.has('silent'))) return undefined;
  const paths = given.positionals;
  const script = (given.has('expression') ? given.all('expression') : paths.splice(0, 1)).join(';').trim();
  if (paths.length !== 1) return undefined;
  const [, start, plus, end = start] = /^(\d+)(?:,(\+?)(\d+|\$))? *p(?:;\s*\d*q?)?$/.exec(script) ?? [];
  if (start)
    return { paths, lines: `${start}-${end === '$' ? Number(start) + 399 : Number(end) + (plus ? Number(start) : 0)}` };
  // Several ranges, or one between patterns: the file's source answers.
  const address = String.raw`(\d+|\$|/([^/\\]|\\.)+/)`;
  return new RegExp(`^(${address}(,${address})? *p(; *|$))+$`).test(script) ? { paths } : undefined;
}

/** What a program reads, if a verb can stand in for it. */
export function readOf(program: string, args: string[]): Read | undefined {
  if (program === 'rg' || program === 'grep') return search(program, args);
  if (program === 'egrep' || program === 'fgrep') return search('grep', [program === 'egrep' ? '-E' : '-F', ...args]);
  if (program === 'cat') return cat(args);
  return program === 'sed' ? sed(args) : undefined;
}
