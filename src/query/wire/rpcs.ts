import { groupBy, remembered } from '../../common/collections.ts';
import { bestOrigins, folded, type Origin, partsOfRpc, stubSourceOf } from '../../format/rpc.ts';
import type { PlaneSite, PlaneWire } from './protocol.ts';

/** A method with its service, however a generator spells it, and with no package. */
export function shortNameOf({ path }: { path: string }): string {
  const { service, method } = partsOfRpc(path);
  return `${folded(service)}/${folded(method)}`;
}

export const lacksPackage = ({ via }: PlaneSite): boolean => via?.package === '?';

/** What an endpoint tells of the .proto behind it. */
export function originOf({ path, via }: PlaneSite): Origin {
  const { language, from } = stubSourceOf(via);
  return { package: partsOfRpc(path).package, namespaces: from.length === 1 ? { [language]: from[0] as string } : {} };
}

/** Finds the package of an endpoint whose .proto lies in another plane. */
export class RpcPackages {
  private readonly declared: Map<string, (Origin & { path: string })[]>;
  private readonly known = new Map<PlaneSite, string[]>();

  constructor(planes: readonly PlaneWire[]) {
    const contracts = planes.flatMap(({ contracts = [] }) => contracts);
    this.declared = groupBy(contracts, shortNameOf);
  }

  /** The packages that an endpoint may be in: none if no plane has its .proto, and several if its imports fit several. */
  of(site: PlaneSite): string[] {
    if (!lacksPackage(site)) return [partsOfRpc(site.path).package];
    return remembered(this.known, site, () => {
      const fitting = bestOrigins(stubSourceOf(site.via), this.declared.get(shortNameOf(site)) ?? []);
      return [...new Set(fitting.map((origin) => origin.package))];
    });
  }

  /** Whether some plane has a .proto that declares an endpoint's method in a package. */
  isDeclared(site: PlaneSite, name: string): boolean {
    return this.declared.get(shortNameOf(site))?.some((origin) => origin.package === name) ?? false;
  }
}

/** The handlers and the calls, in all planes, of some methods of .proto files. Each comes with its method. */
export function endsOf<Method extends { path: string }>(
  methods: readonly Method[],
  planes: readonly PlaneWire[],
): { end: PlaneSite; method: Method }[] {
  const [packages, byName] = [new RpcPackages(planes), groupBy(methods, shortNameOf)];
  const sites = planes.flatMap(({ plane, sites }) =>
    sites.flatMap((site) => (site.protocol === 'grpc' ? { ...site, plane } : [])),
  );
  return sites.flatMap((end) => {
    const [name, other] = packages.of(end);
    const method = byName.get(shortNameOf(end))?.find(({ path }) => partsOfRpc(path).package === name);
    return method && other === undefined ? { end, method } : [];
  });
}
