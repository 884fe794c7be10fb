// Reads Gemfiles and gemspecs. Both are Ruby programs, so they are read from the calls that Ruby's front end found.
import { posix } from 'node:path';
import { type DeclId, type FileFacts, NONE, type TermId } from '../facts/facts.ts';
import type { Dependency, Manifest } from './manifest.ts';

interface WrittenCall {
  name: string;
  args: TermId[];
  owner: DeclId;
  line: number;
}

export const isGemfile = (path: string): boolean => /(?:^|\/)Gemfile$/.test(path);
export const isGemspec = (path: string): boolean => path.endsWith('.gemspec');

const GEMSPEC_SCOPES = new Map<string, Dependency['scope']>([
  ['add_dependency', 'runtime'],
  ['add_runtime_dependency', 'runtime'],
  ['add_development_dependency', 'dev'],
]);

function callsIn({ sites, terms }: FileFacts): WrittenCall[] {
  return sites.flatMap(([kind, id, owner, line]) => {
    const call = terms[id];
    const callee = kind === 'CALLS' && call?.[0] === 'call' ? terms[call[1]] : undefined;
    return call?.[0] === 'call' && callee?.[0] === 'member' ? [{ name: callee[2], args: call[2], owner, line }] : [];
  });
}

/** The strings among some arguments, with those in a list and those that RubyGems writes as `"a".freeze`. */
function textsOf(facts: FileFacts, ids: readonly TermId[], depth = 0): string[] {
  return ids.flatMap((id) => {
    const term = depth < 4 ? facts.terms[id] : undefined;
    const callee = term?.[0] === 'call' ? facts.terms[term[1]] : undefined;
    if (callee?.[0] === 'member' && callee[2] === 'freeze') return textsOf(facts, [callee[1]], depth + 1);
    return term?.[0] === 'string' ? [term[1]] : term?.[0] === 'list' ? textsOf(facts, term[1], depth + 1) : [];
  });
}

function dependency(facts: FileFacts, { args, line }: WrittenCall, scope: Dependency['scope']): Dependency[] {
  const [name] = textsOf(facts, args.slice(0, 1));
  return name ? [{ name, version: textsOf(facts, args.slice(1)).join(', ') || null, scope, line }] : [];
}

/** A gem that is in any group but Bundler's and Rails's own for development is taken to be deployed. */
function scopeOf(groups: readonly string[]): Dependency['scope'] {
  if (groups.length === 0 || groups.some((group) => group !== 'test' && group !== 'development')) return 'runtime';
  return groups.includes('development') ? 'dev' : 'test';
}

export function readGemfile(file: string, facts: FileFacts): Manifest {
  const { terms, decls } = facts;
  const calls = callsIn(facts);
  const named = (args: readonly TermId[], wanted: RegExp): TermId[] =>
    args.map((id) => terms[id]).flatMap((term) => (term?.[0] === 'named' && wanted.test(term[1]) ? [term[2]] : []));
  const groupsByBlock = new Map<DeclId, string[]>();
  for (const { name, args } of calls) {
    const block = terms[named(args, /^&$/)[0] ?? NONE];
    if (name === 'group' && block?.[0] === 'decl') groupsByBlock.set(block[1], textsOf(facts, args));
  }
  const dependencies = calls
    .filter(({ name }) => name === 'gem')
    .flatMap((call) => {
      const groups = textsOf(facts, named(call.args, /^groups?$/));
      for (let block = call.owner; block > 0; block = decls[block]?.parent ?? NONE)
        groups.push(...(groupsByBlock.get(block) ?? []));
      return dependency(facts, call, scopeOf(groups));
    });
  return { file, ecosystem: 'gem', name: null, version: null, dependencies };
}

export function readGemspec(file: string, facts: FileFacts): Manifest {
  const calls = callsIn(facts);
  const assigned = (setter: string): string | undefined =>
    textsOf(facts, calls.find(({ name }) => name === setter)?.args ?? [])[0];
  const dependencies = calls.flatMap((call) => {
    const scope = GEMSPEC_SCOPES.get(call.name);
    return scope ? dependency(facts, call, scope) : [];
  });
  const name = assigned('name=') ?? posix.basename(file, '.gemspec');
  return { file, ecosystem: 'gem', name, version: assigned('version=') ?? null, dependencies };
}
