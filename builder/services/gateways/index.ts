// Finds the gateways that a commit configures. Each reader puts a gateway's rules in the order that it tries them.
import { withoutCredentials } from '../../../src/format/endpoint.ts';
import type { Gateway, GatewayRule } from '../../../src/format/services.ts';
import type { Evidence } from '../evidence/index.ts';
import { Configs } from './configs.ts';
import { ocelot, yarp } from './dotnet.ts';
import { envoy } from './envoy.ts';
import { frontEndProxies } from './front-end.ts';
import { kubernetesGateways } from './kubernetes.ts';
import { nginx } from './nginx.ts';
import { springGateways } from './spring.ts';
import { traefik } from './traefik.ts';

const READERS = [kubernetesGateways, traefik, nginx, envoy, springGateways, yarp, ocelot, frontEndProxies];

export async function gatewaysOf({ repository, openStacks = [], proxies = [] }: Evidence): Promise<Gateway[]> {
  const configs = new Configs(repository, openStacks);
  const all = [...READERS.flatMap((read) => read(configs)), ...proxies];
  const found = all.filter(({ rules }) => rules.some(({ target }) => target));
  if (found.length === 0) return [];
  const { RE2JS } = await import('re2js');
  const isReadable = ({ match, rewrites, file, line }: GatewayRule): boolean => {
    try {
      for (const pattern of [match, ...rewrites.map(([sought]) => sought)]) RE2JS.compile(pattern);
      return true;
    } catch {
      repository.report(file, `the gateway rule at line ${line} is left out: its pattern is not one that RE2 reads`);
      return false;
    }
  };
  const tidied = found.map(({ hosts, rules, ...gateway }) => ({
    ...gateway,
    hosts: hosts
      .map((host) => host.toLowerCase().replace(/:.*/, ''))
      .filter((host) => /^(\*\.)?[a-z\d][\w.-]*$/.test(host)),
    rules: rules.filter(isReadable).map(({ methods, target, ...rule }) => ({
      ...rule,
      methods: methods?.length ? methods : undefined,
      target: target && withoutCredentials(target).replace(/\?[^}]*/, ''),
    })),
  }));
  return [...new Map(tidied.map((gateway) => [JSON.stringify(gateway), gateway])).values()];
}
