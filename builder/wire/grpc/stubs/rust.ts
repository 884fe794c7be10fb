// tonic.
import type { Reader } from '../../reading/reader.ts';
import type { Stubs } from '../tracing/model.ts';

/** `mod shop { tonic::include_proto!("shop.v1"); }`, or the macro alone in a module's own file. */
const INCLUDE = /(?:\bmod\s+(\w+)\s*\{[^{}]*?)?\binclude_proto!\s*\(\s*"([\w.]+)"/g;

const includesIn = ({ units, tree }: Reader): [module: string, name: string][] =>
  units.flatMap(({ path }) =>
    [...(tree.text(path) ?? '').matchAll(INCLUDE)].map(([, module, name = '']): [string, string] => [
      module ?? /(\w+)(?:\/mod)?\.rs$/.exec(path)?.[1] ?? '',
      name,
    ]),
  );

function packageOf(from: string, reader: Reader): string | undefined {
  const all = reader.once(includesIn);
  const names = new Set(all.flatMap(([module, name]) => (from.split('.').at(-1) === module ? name : [])));
  return names.size === 1 ? [...names][0] : undefined;
}

export const rust: Stubs = {
  language: 'rust',
  packages: ['tonic'],
  client: /^(?:(?<from>.+)\.)?\w+_client\.(?<service>\w+)Client(?:\.(?:connect|new|with_interceptor|with_origin))?$/,
  base: /^(?:(?<from>.+)\.)?\w+_server\.(?<service>[A-Z]\w*)$/,
  ownMethods:
    /^(clone|unwrap\w*|expect|map_err|context|lock|read|write|as_mut|as_ref|ok\w*|\w+_compressed|max_\w+_size)$/,
  isHandler: ({ decl }) => /Request</.test(decl.signature ?? ''),
  isLikely: (from) => !/^(aws_|reqwest|hyper)/.test(from),
  packageOf,
};
