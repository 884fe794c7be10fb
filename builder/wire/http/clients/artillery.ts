// Artillery's scripts state their requests in YAML, which no front end reads.
import { messageOf } from '../../../../src/common/errors.ts';
import type { Endpoint } from '../../../../src/format/endpoint.ts';
import { byDefault, variableNamed } from '../../../flow/defaults.ts';
import { concat, text, texts, UNKNOWN, type Val } from '../../../flow/values.ts';
import { get, listAt, Mapping, mappingAt, scalarAt, textAt, type Value } from '../../../ops/values/value.ts';
import { inFile, parseYaml } from '../../../ops/values/yaml.ts';
import { inTestFolder } from '../../../source/test-paths.ts';
import type { Problem, Tree } from '../../../source/tree.ts';
import { appendUrl } from '../../libraries/join.ts';
import { isMethod } from '../model/framework.ts';
import { addressOf, destinationsOf, methodOf } from '../model/urls.ts';

const isScript = (source: string): boolean => /^scenarios\s*:/m.test(source) && /^[ \t-]*flow\s*:/m.test(source);

/** `{{ $env.URL }}` is a variable of the environment, and any other placeholder is known only at run time. */
function filled(template: string): Val {
  const parts = template.split(/\{\{([^{}]*)\}\}/).map((part, i) => {
    if (i % 2 === 0) return text(part);
    const name = /^\s*\$(?:env|environment|processEnvironment)\.(\w+)\s*$/.exec(part)?.[1];
    return name ? variableNamed(text(name)) : UNKNOWN;
  });
  return concat(...parts);
}

/** The actions of a flow, each as its name and its options, with those of the loops and parallel groups in it. */
function actionsOf(flow: Value): [name: string, options: Value][] {
  if (Array.isArray(flow)) return flow.flatMap(actionsOf);
  if (!(flow instanceof Mapping)) return [];
  return [...flow].flatMap((action) => (/^(?:loop|parallel)$/.test(action[0]) ? actionsOf(action[1]) : [action]));
}

function requestsOf(file: string, script: Value): Endpoint[] {
  const config = get(script, 'config');
  const targets = [config, ...(mappingAt(config, 'environments')?.values() ?? [])].flatMap(
    (each) => textAt(each, 'target') ?? [],
  );
  // A script with no target is given one on the command line.
  const base = targets.length ? targets.flatMap(filled) : UNKNOWN;
  const scenarios = [get(script, 'before'), ...listAt(script, 'scenarios'), get(script, 'after')];
  return actionsOf(scenarios.map((scenario) => get(scenario, 'flow'))).flatMap(([name, options]) => {
    const url = isMethod(name) ? scalarAt(options, 'url') : undefined;
    if (!url) return [];
    // A URL that is one placeholder may well name a host of its own.
    const urls = texts(/^\{\{[^{}]*\}\}$/.test(url.text) ? filled(url.text) : appendUrl(base, filled(url.text)));
    const place = { file, line: url.at?.line ?? 1, test: inTestFolder(file) };
    return destinationsOf(
      urls.map((each) => byDefault(each).text),
      urls.map(addressOf),
    ).map((destination): Endpoint => ({ side: 'requests', method: methodOf(name), ...destination, ...place }));
  });
}

/** The requests of each Artillery script in a tree, by its path. */
export function artilleryRequests(tree: Tree, report: (problem: Problem) => void): [string, Endpoint[]][] {
  return tree.paths.flatMap((path): [string, Endpoint[]][] => {
    const source = /\.ya?ml$/i.test(path) ? (tree.text(path) ?? '') : '';
    if (!isScript(source)) return [];
    try {
      const requests = parseYaml(source, inFile(path)).flatMap((script) => requestsOf(path, script));
      return requests.length ? [[path, requests]] : [];
    } catch (error) {
      report({ path, reason: `its requests were not read: ${messageOf(error)}` });
      return [];
    }
  });
}
