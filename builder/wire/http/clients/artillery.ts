// Artillery's scripts state their requests in YAML, which no front end reads.
import { type Document, isMap, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import { inTestFolder } from '../../../../src/format/code/test-paths.ts';
import type { Endpoint } from '../../../../src/format/endpoint.ts';
import { byDefault, variableNamed } from '../../../flow/defaults.ts';
import { concat, text, texts, UNKNOWN, type Val } from '../../../flow/values.ts';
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

function targetsOf(script: Document): string[] {
  const environments = script.getIn(['config', 'environments']);
  const configs = [script.get('config'), ...(isMap(environments) ? environments.items.map(({ value }) => value) : [])];
  return configs.map((config) => isMap(config) && config.get('target')).filter((target) => typeof target === 'string');
}

/** A request is an item such as `- get: { url }`, which may lie in a loop or a parallel group at any depth. */
function requestsOf(file: string, script: Document, lines: LineCounter): Endpoint[] {
  const targets = targetsOf(script);
  // A script with no target is given one on the command line.
  const base = targets.length ? targets.flatMap(filled) : UNKNOWN;
  const requests: Endpoint[] = [];
  visit(script, {
    Pair(_, { key, value }, above) {
      const [name, url] = [String(key), isMap(value) && value.get('url', true)];
      if (!isMethod(name) || !isScalar(url) || !isSeq(above.at(-2))) return;
      const written = String(url.value);
      // A URL that is one placeholder may well name a host of its own.
      const urls = texts(/^\{\{[^{}]*\}\}$/.test(written) ? filled(written) : appendUrl(base, filled(written)));
      const place = { file, line: lines.linePos(url.range?.[0] ?? 0).line, test: inTestFolder(file) };
      for (const destination of destinationsOf(
        urls.map((each) => byDefault(each).text),
        urls.map(addressOf),
      ))
        requests.push({ side: 'requests', method: methodOf(name), ...destination, ...place });
    },
  });
  return requests;
}

/** The requests of each Artillery script in a tree, by its path. */
export function artilleryRequests(tree: Tree, report: (problem: Problem) => void): [string, Endpoint[]][] {
  return tree.paths.flatMap((path): [string, Endpoint[]][] => {
    const source = /\.ya?ml$/i.test(path) ? (tree.text(path) ?? '') : '';
    if (!isScript(source)) return [];
    const lineCounter = new LineCounter();
    const script = parseDocument(source, { schema: 'failsafe', uniqueKeys: false, lineCounter });
    const [error] = script.errors;
    if (error)
      report({ path, reason: `not valid YAML at line ${error.linePos?.[0].line}, so its requests were not read` });
    const requests = error ? [] : requestsOf(path, script, lineCounter);
    return requests.length ? [[path, requests]] : [];
  });
}
