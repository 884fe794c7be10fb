// The ports that a service's own files say it listens on, which is where a caller's `localhost` leads.
import type { Service } from '../../src/format/services.ts';
import { type Repository, within } from '../ops/repository/repository.ts';

const SPRING = 'src/main/resources/application';
const IN_YAML = /^server(?:\.|:\s*\n(?:[ \t]+.*\n)*?[ \t]+)port:\s*["']?(?:\$\{[\w.]+:)?(\d+)/gm;

const STATED: readonly [file: string, ports: RegExp][] = [
  [`${SPRING}.yml`, IN_YAML],
  [`${SPRING}.yaml`, IN_YAML],
  [`${SPRING}.properties`, /^(?:server|quarkus\.http)\.port\s*[=:]\s*(?:\$\{[\w.]+:)?(\d+)/gm],
  ['Properties/launchSettings.json', /(?:"applicationUrl"\s*:\s*"|;)https?:\/\/[\w.*+]+:(\d+)/g],
];

export function withPorts({ tree }: Repository, service: Service): Service {
  const ports = STATED.flatMap(([file, pattern]) => {
    const text = tree.text(within(service.folder, file))?.replace(/\r/g, '') ?? '';
    return [...text.matchAll(pattern)].map(([, port = '']) => port);
  });
  return ports.length ? { ...service, ports: [...new Set(ports)] } : service;
}
