// Says which routes a walk affects. A handler that is a node is affected when the walk reaches it. But one node, such as
// `main` or a module, often declares many routes, and holds the handlers that are written inline:
//
//     app.use(logged);
//     app.get('/a', signedIn, list);
//     app.get('/b', (req, res) => res.json(total()));
//
// The line of each use tells them apart: `signedIn` and `list` affect `/a`, `total` affects `/b`, and `logged` both.
import { append, groupBy } from '../../common/collections.ts';
import type { WireSite } from '../../format/endpoint.ts';
import { spell } from '../wire/match.ts';
import type { Step } from './steps.ts';

/** Gives the requests that reach the routes that a node handles. */
type Requests = (id: number) => readonly Step[];

const covers = ({ inline, line: own }: WireSite, line: number): boolean =>
  inline ? inline[0] <= line && line <= inline[1] : own === line;

/** Tells whether a route is one of `routes`. One node may hold many inline handlers, so the line counts too. */
export function isAmong(routes: readonly WireSite[]): (route: WireSite) => boolean {
  const placeOf = ({ id, line }: WireSite): string => `${id} ${line}`;
  const places = new Set(routes.map(placeOf));
  return (route) => places.has(placeOf(route));
}

export class RouteReach {
  private readonly handled: Map<number, WireSite[]>;
  private readonly touched = new Set<WireSite>();
  private readonly walked = new Set<number>();
  /** The nodes that run the change when they are called. One that only sets up an affected route does not. */
  private readonly running: Set<number>;
  /** Whether all that each node does with the change is to hand it to a route. */
  private readonly onlyRegisters = new Map<number, boolean>();
  /** The steps into each node that is not known to run the change. A longer way may yet show that it does. */
  private readonly waiting = new Map<number, Step[]>();

  /** `declared` has, for a node, the routes that it declares and whose handlers lie elsewhere. */
  constructor(
    private readonly served: readonly WireSite[],
    private readonly seeds: ReadonlySet<number>,
    private readonly declared: ReadonlyMap<number, readonly WireSite[]> = new Map(),
  ) {
    this.handled = groupBy(served, ({ id }) => id);
    this.running = new Set(seeds);
    for (const site of served) if (site.inline && seeds.has(site.id)) this.touched.add(site);
  }

  /** Every step into some nodes: their `uses`, and the requests for the routes that those turn out to affect. */
  stepsInto(ids: readonly number[], uses: readonly Step[], requests: Requests): Step[] {
    const steps = ids.flatMap((id) => requests(id).filter((step) => !this.isIdle(step)));
    for (const id of ids) this.walked.add(id);
    const touch = (sites: readonly WireSite[], dst: number): void => {
      for (const site of sites) {
        if (this.touched.size === this.touched.add(site).size) continue;
        // The requests for an inline handler are listed when the walk comes to the node around it.
        if (site.inline && !this.walked.has(site.id)) continue;
        for (const step of requests(site.id))
          if (step.route === spell(site)) steps.push(site.inline ? step : { ...step, dst });
      }
    };
    const follow = (step: Step): void => {
      const { src, dst } = step;
      const named = this.routesOnLines(step);
      this.onlyRegisters.set(src, named?.length === 0 && !this.seeds.has(src) && this.onlyRegisters.get(src) !== false);
      if (named) touch(named, dst);
      else if (step.route === undefined && !this.running.has(dst)) append(this.waiting, dst, step);
      else {
        touch(this.routesIn(src), dst);
        if (this.running.size < this.running.add(src).size) this.waiting.get(src)?.forEach(follow);
      }
    };
    for (const id of ids) if (this.seeds.has(id)) touch(this.declared.get(id) ?? [], id);
    for (const step of uses) steps.push(step);
    for (const step of steps) if (!step.binding && step.type !== 'IMPORTS') follow(step);
    return steps;
  }

  /** The affected routes, once the walk has ended with these nodes. */
  routes(inside: ReadonlySet<number>): WireSite[] {
    const isReached = ({ id, inline }: WireSite): boolean => !inline && inside.has(id) && !this.onlyRegisters.get(id);
    return this.served.filter((site) => this.touched.has(site) || isReached(site));
  }

  private routesIn(id: number): WireSite[] {
    return [...(this.handled.get(id) ?? []).filter(({ inline }) => inline), ...(this.declared.get(id) ?? [])];
  }

  /** Whether a request is for an inline handler that nothing has affected. */
  private isIdle({ dst, route }: Step): boolean {
    const sites = this.handled.get(dst)?.filter((site) => spell(site) === route) ?? [];
    return sites.length > 0 && sites.every((site) => site.inline && !this.touched.has(site));
  }

  /** The routes on a step's lines. Undefined if a line belongs to no route, and so may bear on all of them. */
  private routesOnLines({ src, dst, type, lines }: Step): WireSite[] | undefined {
    const all = this.routesIn(src);
    if (lines.length === 0) return undefined;
    // A step has no file, so a call counts only where the routes of its source show that it is the route's file.
    const handsOver = (line: number): boolean =>
      all.some(({ id }) => id === dst) ||
      !!this.handled
        .get(dst)
        ?.some((site) => site.line === line && (type === 'REFERENCES' || site.file === all[0]?.file));
    const isPlaced = lines.every((line) => handsOver(line) || all.some((site) => covers(site, line)));
    return isPlaced ? all.filter((site) => site.id !== dst && lines.some((line) => covers(site, line))) : undefined;
  }
}
