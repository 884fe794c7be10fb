import { append } from '../../../src/common/collections.ts';
import { byDefault } from '../../flow/defaults.ts';
import type { Flow } from '../../flow/flow.ts';
import { HOLE_MARK, type Item, only, texts, type Val } from '../../flow/values.ts';
import { isFrom, type Located } from '../reading/protocol.ts';
import type { Finding, HttpLibrary, Mount, Prefix, Router } from './model/framework.ts';
import { routerOf, routerOfFunction } from './model/routers.ts';

/** A router that is mounted at more places than this is mounted in a loop that never ends. */
const MAX_PATHS = 64;
const MAX_NESTING = 12;

/** A factory's routers differ by the calls that made them. One with fewer known calls matches all that start alike. */
const sameRouter = (a: Router, b: Router): boolean =>
  a.calls.every((call, i) => i >= b.calls.length || call === b.calls[i]);

/** A `require` that is left as a call names its module at run time. */
const isUnknown = (item: Item): boolean => item.kind === 'hole' || (item.kind === 'chain' && item.origin === 'require');

/** The paths that a value may be. Where some are wholly known, as a default is, those with holes are dropped. */
export function stated(value: Val | undefined): string[] {
  if (!value || value.every(({ kind }) => kind === 'none')) return [''];
  const all = texts(value).map((item) => byDefault(item).text);
  const whole = all.filter((text) => !text.includes(HOLE_MARK));
  return whole.length ? whole : all;
}

/** Every prefix joined with every path. */
export const crossed = (prefixes: readonly string[], paths: readonly string[]): string[] =>
  prefixes.flatMap((prefix) => paths.map((path) => `${prefix}/${path}`)).slice(0, MAX_PATHS);

/** Records which router is mounted under which, and works out the path prefixes that this gives each one. */
export class Mounts {
  private readonly mounts = new Map<string, { child: Router; mount: Mount; test: boolean }[]>();
  private readonly prefixes = new Map<string, Prefix[]>();

  /** The mounts under a prefix whose routers could not be read. */
  private readonly unread: Located<Mount>[] = [];

  constructor(
    private readonly flow: Flow,
    private readonly frameworks: readonly HttpLibrary[],
  ) {}

  add(finding: Located<Finding>): void {
    if (finding.kind === 'prefix') append(this.prefixes, finding.on.site, finding);
    if (finding.kind !== 'mount') return;
    const test = this.flow.program.isTest(finding.at.owner);
    const children = this.flow.flatten(finding.children);
    // Middleware may come before the router.
    const last = only('list', finding.children)[0]?.items.at(-1);
    const isLast = last !== undefined && this.flow.value(last).every(isUnknown);
    const isUnread = children.length > 0 && (isLast || children.every(isUnknown));
    if (isUnread && !test && stated(finding.path).some((path) => /[^/]/.test(path))) this.unread.push(finding);
    for (const item of children) {
      const chains = item.kind === 'chain' ? [item] : item.kind === 'object' ? this.flow.members.outsideOf(item) : [];
      const functions = item.kind === 'function' ? item.options.map((fn) => routerOfFunction(fn)) : [];
      for (const child of [...chains.map((chain) => routerOf(chain)), ...functions])
        append(this.mounts, child.site, { child, mount: finding, test });
    }
  }

  /** Every prefix of the routes on a router. A test's mounts count for a test's routes alone. */
  pathsOf(router: Router, test: boolean, within: readonly Mount[] = []): string[] {
    const set = (this.prefixes.get(router.site) ?? []).filter(({ on }) => sameRouter(on, router));
    const own = set.length ? set.flatMap(({ path }) => stated(path)) : stated(router.own);
    const mounts = (within.length < MAX_NESTING ? (this.mounts.get(router.site) ?? []) : []).filter(
      ({ child, mount, test: inTest }) =>
        sameRouter(child, router) &&
        (test || !inTest) &&
        !within.includes(mount) &&
        !(mount.on.site === router.site && sameRouter(mount.on, router)),
    );
    const above = mounts.flatMap(({ mount }) => {
      const paths = crossed(this.pathsOf(mount.on, test, [...within, mount]), stated(mount.path));
      return mount.replaces ? paths : crossed(paths, own);
    });
    const alone = this.hasUnknownPrefix(router) ? crossed([HOLE_MARK], own) : own;
    return crossed([...new Set(mounts.length ? above : alone)], stated(router.prefix));
  }

  /** Whether a router is the one made at `site`, or is mounted below it. */
  private liesIn(router: Router, site: string, seen = new Set<string>()): boolean {
    if (router.site === site) return true;
    if (seen.has(router.site)) return false;
    seen.add(router.site);
    return (this.mounts.get(router.site) ?? []).some(({ mount }) => this.liesIn(mount.on, site, seen));
  }

  /** Whether a router that no mount names may still lie under one. */
  private hasUnknownPrefix({ origin = '', maker, site, pending }: Router): boolean {
    const framework = this.frameworks.find(({ packages }) => isFrom(origin, packages));
    if (!framework) return false;
    if (framework.roots?.test(origin)) {
      if (!framework.nests || this.prefixes.get(site)?.some(({ listens }) => listens)) return false;
      const unread = this.unread.filter(({ on }) => isFrom(on.origin ?? '', framework.packages));
      // An application that holds such a mount itself is taken for the outer one.
      return !pending && unread.length > 0 && !unread.some(({ on }) => this.liesIn(on, site));
    }
    if (pending || framework.parts?.test(origin)) return true;
    return this.unread.some(
      ({ on, at }) => isFrom(on.origin ?? '', framework.packages) && on.site !== site && at.owner !== maker,
    );
  }
}
