// Turns a plugin's definition into the contract's `preprocessor`. It runs inside the component.
import { label, list, read } from 'drsg:preprocess/host@1.0.0';
import type * as Contract from '../wit/types/interfaces/drsg-preprocess-preprocessor.d.ts';
import type { Context, Facts, File, LinkingPlugin, Plugin } from './index.ts';

const STRIDE = 8_192;

// QuickJS has no TextDecoder, and these do the same natively.
function decode(bytes: Uint8Array): string {
  let units = '';
  for (let at = 0; at < bytes.length; at += STRIDE)
    units += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + STRIDE));
  return decodeURIComponent(escape(units));
}

function encode(text: string): Uint8Array {
  const units = unescape(encodeURIComponent(text));
  const bytes = new Uint8Array(units.length);
  for (let at = 0; at < units.length; at++) bytes[at] = units.charCodeAt(at);
  return bytes;
}

function fileOf(path: string, content: ArrayLike<number>): File {
  const bytes = content instanceof Uint8Array ? content : Uint8Array.from(content);
  let text: string | undefined;
  return {
    path,
    bytes,
    get text(): string {
      text ??= decode(bytes).replace(/^\uFEFF/, '');
      return text;
    },
  };
}

const contextOf = (options: [string, string][]): Context => ({
  options: Object.fromEntries(options),
  list,
  label: () => label() ?? undefined,
  read(path) {
    try {
      return fileOf(path, read(path));
    } catch {
      return undefined;
    }
  },
});

/** The contract's errors are strings. */
function reporting<T>(run: () => T): T {
  try {
    return run();
  } catch (error) {
    throw error instanceof Error && error.name === 'Error' ? error.message : String(error);
  }
}

function inFile({ nodes, edges, notes = [] }: Facts, file: string): Facts {
  const placed = nodes.map((node) => (node.extraLabels?.includes('External') ? node : { file, ...node }));
  return { nodes: placed, edges: [...edges], notes };
}

const joined = (all: Facts[]): Facts => ({
  nodes: all.flatMap(({ nodes }) => nodes),
  edges: all.flatMap(({ edges }) => edges),
  notes: all.flatMap(({ notes = [] }) => notes),
});

const text = (value: unknown): string => (typeof value === 'string' ? value : '');

function outputOf({ nodes, edges, notes = [] }: Facts): Contract.Output {
  return {
    nodes: nodes.map(({ key, label, extraLabels = [], ...rest }) => ({
      key: text(key),
      label: text(label),
      extraLabels: extraLabels.map(text),
      properties: JSON.stringify(rest),
    })),
    edges: edges.map(({ src, dst, type, ...rest }) => ({
      src: text(src),
      dst: text(dst),
      type: text(type),
      properties: JSON.stringify(rest),
    })),
    prose: '',
    report: { facts: nodes.length + edges.length, proseChars: 0, skipped: 0, notes: notes.map(text) },
  };
}

export function preprocessorOf(
  plugin: Plugin | LinkingPlugin<unknown>,
): Pick<typeof Contract, 'describe' | 'parse' | 'assemble'> {
  return {
    describe: () => ({
      name: text(plugin.name),
      version: text(plugin.version),
      extensions: (plugin.extensions ?? []).map(text),
      logo: undefined,
    }),
    parse: (subject, options) =>
      reporting(() => {
        const context = contextOf(options);
        const files =
          subject.tag === 'files'
            ? subject.val.map((path) => fileOf(path, read(path)))
            : [fileOf(subject.val.name, subject.val.bytes)];
        const parsed = files.map((file) =>
          'link' in plugin ? plugin.parse(file, context) : inFile(plugin.parse(file, context), file.path),
        );
        return encode(JSON.stringify(parsed));
      }),
    assemble: (partials, options) =>
      reporting(() => {
        const parsed = partials.flatMap((partial) => JSON.parse(fileOf('', partial).text));
        return outputOf('link' in plugin ? plugin.link(parsed, contextOf(options)) : joined(parsed));
      }),
  };
}
