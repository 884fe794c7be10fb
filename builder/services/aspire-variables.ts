// The variables that Aspire's app host gives each project, with `WithEnvironment` and `WithReference`.
import { append } from '../../src/common/collections.ts';
import type { Service, Workload } from '../../src/format/services.ts';
import { DEFAULT_ENVIRONMENT } from '../ops/stacks/environment.ts';
import type { Variable } from '../ops/stacks/model.ts';
import type { Evidence } from './evidence/index.ts';
import { storedVariables } from './evidence/variables.ts';

const APP_HOST = /\bI?DistributedApplication(?:\.CreateBuilder|Builder)\b/;
/** A statement's variable, what its chain of calls starts from, and the name of the resource that it adds. */
const HEAD = /^(?:[\w<>]+\s+(\w+)\s*=\s*)?(\w+)(?:\s*\.Add\w+(?:<[\w.]+>)?\(\s*(?:name:\s*)?"([\w.-]+)")?/;
const GIVEN =
  /\.With(?:Environment\(\s*"([\w.:-]+)"\s*,\s*|Reference\(\s*)(?:"([^"]*)"|\$"\{(\w+)[^}]*\}([^"{]*)"|(\w+))/g;

function variablesIn(text: string): Map<string, Variable[]> {
  // Each of the app host's own variables stands for a resource, or for an endpoint of one.
  const resources = new Map<string, string>();
  const given = new Map<string, Variable[]>();
  for (const statement of text.replace(/^[ \t]*\/\/.*/gm, '').split(/;|^\s*[{}]/m)) {
    const [, variable, start = '', resource = resources.get(start)] = HEAD.exec(statement.trim()) ?? [];
    if (resource === undefined || /\.Add(Parameter|ConnectionString)\b/.test(statement)) continue;
    if (variable) resources.set(variable, resource);
    for (const [, name, literal, inner, path = '', bare] of statement.matchAll(GIVEN)) {
      const other = resources.get(inner ?? bare ?? '');
      const value = literal ?? (other && `http://${other}${path}`);
      const names = name ? [name] : ['http', 'https'].map((scheme) => `services__${other}__${scheme}__0`);
      if (value !== undefined) for (const each of names) append(given, resource, { name: each, value });
    }
  }
  return given;
}

export function aspireWorkloads({ repository }: Evidence, services: readonly Service[]): Workload[] {
  return repository.find(/\.cs$/, APP_HOST).flatMap((source) =>
    [...variablesIn(repository.tree.text(source) ?? '')].flatMap(([name, given]): Workload[] => {
      const hosts = [name.toLowerCase()];
      const folder = services.find((service) => service.hosts.includes(name.toLowerCase()))?.folder;
      const variables = storedVariables(given, () => undefined, new Set());
      return folder === undefined ? [] : [{ name, environment: DEFAULT_ENVIRONMENT, source, folder, hosts, variables }];
    }),
  );
}
