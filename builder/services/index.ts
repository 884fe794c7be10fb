// Finds the services that a commit builds, the workloads that its manifests run, and the rules of its gateways.
import type { Services } from '../../src/format/services.ts';
import { discoverServices } from './discover/index.ts';
import type { Evidence } from './evidence/index.ts';
import { gatewaysOf } from './gateways/index.ts';
import { withPorts } from './ports.ts';
import { workloadsOf } from './workloads.ts';

export async function findServices(evidence: Evidence): Promise<Services> {
  const services = (await discoverServices(evidence)).map((service) => withPorts(evidence.repository, service));
  const resources = (evidence.openStacks ?? []).flatMap(({ resources }) => resources);
  const subscriptions = resources.flatMap(({ subscription, at: { file, line } }) =>
    subscription ? { ...subscription, file, line } : [],
  );
  return { services, subscriptions, workloads: workloadsOf(evidence, services), gateways: await gatewaysOf(evidence) };
}
