// Delivers a publish to its consumers as the broker would. A binding may lie in any plane:
//
//     publish('shop', 'order.paid')  →  bind('ledger', 'shop', 'order.#')  →  consume('ledger', book)
//
// Each end's variables are filled from the manifests of its own service first.
import { groupBy } from '../../common/collections.ts';
import { type EndpointName, HOLE, routeOf } from '../../format/endpoint.ts';
import { isBinding, type QueueVia, UNNAMED } from '../../format/queue.ts';
import type { Network } from './network.ts';
import type { Match, PlaneSite, PlaneWire, Protocol, RequestMatcher } from './protocol.ts';
import { AMQP_WILDCARDS, fitsWords, isSameName, patternOf, plainName } from './topics.ts';

/** A message on its way, a consumer or a binding, with its variables filled. */
interface End extends QueueVia {
  broker: string;
  name: string;
  site: Pick<PlaneSite, 'plane' | 'file' | 'test'>;
}

type Stated = End & { site: PlaneSite };
type Consumer = Stated & { fits?: (name: string) => boolean };

const agree = (a: string | undefined, b: string | undefined): boolean =>
  a === undefined || b === undefined || a === b || a === HOLE || b === HOLE;

const isStated = (name: string): boolean => /[\p{L}\d]/u.test(name);
const keyOf = (broker: string, name: string): string => `${broker} ${name.startsWith(UNNAMED) ? UNNAMED : name}`;

/** A framework's end is also one of the broker that it runs on. */
const withBroker = (end: Stated): Stated[] => (end.over ? [end, { ...end, broker: end.over }] : [end]);

/** Within one plane a hop already joins these ends, unless the manifests name their queue. */
export function isHop(request: PlaneSite, consumer: PlaneSite): boolean {
  if (request.protocol !== 'queue' || request.plane !== consumer.plane || request.path !== consumer.path) return false;
  const isOfLanguage = ({ file }: PlaneSite): boolean => file?.endsWith('.py') === (request.method === 'CELERY');
  return (
    request.via?.home !== undefined ||
    (/^(CELERY|BULL) [^$]*$/.test(routeOf(request)) && isOfLanguage(request) && isOfLanguage(consumer))
  );
}

export const hasVariableName = ({ protocol, path }: EndpointName): boolean =>
  protocol === 'queue' && path.includes('${');

/** Gives an end the name that it has where it runs, if that is known and is the same in every environment. */
export function withName(site: PlaneSite, network: Network): PlaneSite {
  if (!hasVariableName(site)) return site;
  const [filled, other] = new Set(network.expand(site.path, site).map((name) => plainName(site.method, name)));
  return filled && other === undefined && !filled.includes(HOLE) ? { ...site, filled } : site;
}

class QueueMatcher implements RequestMatcher {
  private readonly named: Map<string, Consumer[]>;
  private readonly patterns: Map<string, Consumer[]>;
  private readonly bindings: Map<string, End[]>;

  constructor(
    served: readonly PlaneSite[],
    planes: readonly PlaneWire[],
    private readonly network: Network,
  ) {
    const consumers = served
      .flatMap((site) => this.endsOf(site))
      .flatMap(withBroker)
      .map((end) => ({ ...end, fits: patternOf(end.broker, end.name, end) }));
    const [plain, patterns] = [consumers.filter(({ fits }) => !fits), consumers.filter(({ fits }) => fits)];
    this.named = groupBy(plain, ({ broker, name }) => keyOf(broker, name));
    this.patterns = groupBy(patterns, ({ broker }) => broker);
    const bindings = planes.flatMap(({ plane, sites, subscriptions = [] }): End[] => [
      ...sites.filter(isBinding).flatMap((site) => this.endsOf({ ...site, plane })),
      ...subscriptions.map(({ broker, topic, via, file }) => ({
        ...via,
        broker,
        name: plainName(broker, topic),
        site: { plane, file, test: false },
      })),
    ]);
    this.bindings = groupBy(bindings, ({ broker, exchange, name }) => keyOf(broker, exchange ?? name));
  }

  match(request: PlaneSite): Match {
    const sent = this.endsOf(request).flatMap(withBroker);
    const routes = [...new Set(sent.flatMap((message) => this.deliver(message, request, new Set())))];
    // A service's own tests run with a broker of their own.
    const home = request.test ? this.network.serviceOf(request) : undefined;
    const reached = home ? routes.filter((site) => this.network.serviceOf(site) === home) : routes;
    return { request, routes: this.answering(request, reached) };
  }

  nearMisses(): [] {
    return [];
  }

  isThirdParty(): boolean {
    return false;
  }

  /** The names are filled together, so that all of one end's come from one workload. */
  private endsOf(site: PlaneSite): Stated[] {
    if (!site.path) return [];
    const stated = Object.entries({ ...site.via, name: site.via?.unnamed ?? site.path });
    return this.network.expand(stated.map(([, value]) => value).join('\0'), site).map((filled) => {
      const values = filled.split('\0');
      const { name = '', ...via } = Object.fromEntries(stated.map(([key], i) => [key, values[i]]));
      // EventBridge's bus is given by its name or by its ARN.
      if (site.method === 'EVENTBRIDGE') via.space = via.space?.split('/').at(-1);
      return { ...via, broker: site.method, name: plainName(site.method, name), site };
    });
  }

  private deliver(message: End, request: PlaneSite, passed: Set<End>): PlaneSite[] {
    // What a test sets up is there for that file's own messages alone.
    const isThere = ({ site }: End): boolean =>
      !site.test || (site.plane === request.plane && site.file === request.file);
    const { broker, exchange, key = '' } = message;
    const name = exchange === '' ? key : (exchange ?? message.name);
    if (!isStated(name)) return [];
    const all = (this.bindings.get(keyOf(broker, name)) ?? []).filter(isThere);
    const bound = exchange
      ? boundTo(key, all)
      : all.filter((binding) => binding.exchange === undefined && agree(binding.space, message.space));
    const onward = bound.flatMap((binding) => {
      if (passed.has(binding)) return [];
      passed.add(binding);
      const { to = '', toBroker = broker, toSpace: space, site } = binding;
      const next = space === 'exchange' ? { exchange: to, key } : { space };
      return this.deliver({ ...next, broker: toBroker, name: plainName(toBroker, to), site }, request, passed);
    });
    const consumers = exchange ? [] : this.consumersOf({ ...message, name }).filter(isThere);
    return [...consumers.map(({ site }) => site), ...onward];
  }

  private consumersOf({ broker, name, space, namespace, job, home, site }: End): Consumer[] {
    const isAtHome = ({ plane, file }: PlaneSite): boolean => !home || (plane === site.plane && file === home);
    const reached = [
      ...(this.named.get(keyOf(broker, name)) ?? []).filter(
        (each) => isSameName(each.name, name) && (!name.startsWith(UNNAMED) || each.site.plane === site.plane),
      ),
      ...(this.patterns.get(broker) ?? []).filter(({ fits }) => fits?.(name)),
    ].filter((each) => agree(each.space, space) && agree(each.namespace, namespace) && isAtHome(each.site));
    const claiming = reached.filter((each) => job !== undefined && each.job === job && job !== HOLE);
    return claiming.length ? claiming : reached.filter((each) => each.job === undefined);
  }

  /** One service answers a request. Where several have its pattern, only the client's name can tell which. */
  private answering({ via }: PlaneSite, routes: PlaneSite[]): PlaneSite[] {
    const serviceOf = (site: PlaneSite): string => this.network.serviceOf(site)?.name ?? site.plane;
    if (via?.client === undefined || new Set(routes.map(serviceOf)).size < 2) return routes;
    const stem = (name: string): string => name.toLowerCase().replace(/(micro)?service|client|proxy|svc|[^a-z\d]/g, '');
    return routes.filter((site) => stem(serviceOf(site)) === stem(via.client ?? ''));
  }
}

/** The bindings of one exchange that take a routing key. Where no plane declares its type, the binding's key tells. */
function boundTo(key: string, ends: readonly End[]): End[] {
  const [declared, other] = new Set(ends.flatMap(({ type }) => (type && type !== HOLE ? type : [])));
  return ends.filter((binding) => {
    const type = other === undefined ? declared : binding.type;
    if (!binding.to || binding.exchange === undefined) return false;
    if (type === 'fanout') return true;
    if (type === 'direct') return isSameName(key, binding.key ?? '');
    return type !== 'headers' && fitsWords(key, binding.key ?? '', AMQP_WILDCARDS);
  });
}

export const queue: Protocol = {
  spell: ({ method, path, filled }) => routeOf({ method, path: filled ?? path }),
  matcher: (served, planes, network) => new QueueMatcher(served, planes, network),
};
