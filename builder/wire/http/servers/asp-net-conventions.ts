// The conventional routes of ASP.NET Core, such as `{controller=Home}/{action=Index}/{id?}`, which serve every action
// that no attribute routes.
import { NONE } from '../../../facts/facts.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { calleeName } from '../../../flow/program.ts';
import { literals } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';

const DEFAULT = '{controller=Home}/{action=Index}/{id?}';
const TOKEN = /\{(controller|action|area)((?::\w+)*)(?:=(\w+))?\??\}/gi;
const NAMES = ['controller', 'action', 'area'] as const;

export type Tokens = Record<string, string | undefined>;

export interface Convention {
  owner: Sym;
  /** Undefined where it cannot be read. */
  pattern: string | undefined;
  defaults: Tokens;
}

/** What the transformer of ASP.NET's own manual makes of a name. Another transformer is not known. */
export const slugOf = (name: string): string => name.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase();
export const SLUGS = /slug|kebab/i;

/** The members of `new { controller = "Blog", action = "Article" }`. */
function defaultsOf(call: Invocation, position: number): Tokens {
  const { flow, unit, env } = call;
  const term = unit.facts.terms[call.written(position, 'defaults')?.id ?? NONE];
  const type = term?.[0] === 'cast' ? flow.linker.evaluate(unit, term[2]) : undefined;
  const members = type?.kind === 'instance' ? type.symbol.members : [];
  return Object.fromEntries(
    members.map(({ decl }) => [
      decl.name.toLowerCase(),
      literals(flow.value({ unit, id: decl.value ?? NONE, env }))[0],
    ]),
  );
}

export function conventionsOf({ flow, base }: Reader): Convention[] {
  const sites = flow.program.calls((name = '') =>
    /^(Map(Default|Area)?ControllerRoute|Map(Area)?Route|UseMvcWithDefaultRoute)$/.test(name),
  );
  return sites
    .filter(({ owner }) => !flow.program.isTest(owner))
    .map(({ unit, id, owner }) => {
      flow.begin(base);
      const [name = '', call] = [calleeName(unit, id), new Invocation(flow, base.root, unit, id)];
      if (name.includes('Default')) return { owner, pattern: DEFAULT, defaults: {} };
      const first = name.includes('Area') ? 2 : 1;
      const area = first === 2 ? { area: literals(call.arg(1, 'areaName'))[0] } : {};
      return {
        owner,
        pattern: literals(call.arg(first, 'pattern', 'template'))[0],
        defaults: { ...defaultsOf(call, first + 1), ...area },
      };
    });
}

const same = (a = '', b = ''): boolean => a.toLowerCase() === b.toLowerCase();

/** The paths at which a pattern serves an action. Segments at its end that have their defaults may be left out. */
export function conventionalPaths(pattern: string, defaults: Tokens, tokens: Tokens): string[] {
  const stated = [...pattern.matchAll(TOKEN)].map(([, name = '']) => name.toLowerCase());
  if (!NAMES.every((name) => (stated.includes(name) ? tokens[name] : same(defaults[name], tokens[name])))) return [];
  const segments = pattern.replace(/^~/, '').split('/');
  const filled = segments.map((segment) =>
    segment.replace(TOKEN, (_, name, constraints) => {
      const value = tokens[name.toLowerCase()] ?? '';
      return SLUGS.test(constraints) ? slugOf(value) : value;
    }),
  );
  const paths = [filled.join('/')];
  for (let end = segments.length - 1; end >= 0; end--) {
    const [, name = '', fallback = defaults[name.toLowerCase()]] =
      /^\{(\w+)[^{}=]*(?:=(\w+))?\}$/.exec(segments[end] ?? '') ?? [];
    const isToken = stated.includes(name.toLowerCase());
    if (
      isToken ? !same(fallback, tokens[name.toLowerCase()]) : fallback === undefined && !segments[end]?.endsWith('?}')
    )
      break;
    paths.push(filled.slice(0, end).join('/'));
  }
  return paths;
}
