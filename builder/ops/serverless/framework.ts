// The functions of the Serverless Framework's serverless.yml.
import { folderOf } from '../../../src/common/paths.ts';
import type { FunctionEvent } from '../../wire/functions/model.ts';
import { type Repository, resolvePath } from '../repository/repository.ts';
import { DEFAULT_ENVIRONMENT, environmentOfFile } from '../stacks/environment.ts';
import type { Found, Stack } from '../stacks/model.ts';
import { hasHole, hole, unknown } from '../values/unknown.ts';
import { get, listAt, mappingAt, mappingOf, Scalar, textAt, textsAt, type Value } from '../values/value.ts';
import {
  codeFolder,
  httpEvent,
  queueEvent,
  type Resolve,
  resourceOf,
  ruleEvents,
  subscriptionsIn,
  variablesIn,
  withReferences,
  withSharedVariables,
  withSubscriptions,
} from './functions.ts';

const INNERMOST = /\$\{([^{}]*)\}/;
const MAX_VARIABLES = 32;
const MAX_LENGTH = 10_000;

/** Fills `${self:a.b}`, and takes the default of `${opt:stage, 'dev'}`. What only a deployment gives is a hole. */
function filled(text: string, config: Value): string {
  const sourceOf = (source: string): string | undefined => {
    if (/^(['"]).*\1$/.test(source)) return source.slice(1, -1);
    if (source === 'sls:stage') return textAt(config, 'provider', 'stage')?.replace(source, '') ?? 'dev';
    return source.startsWith('self:') ? textAt(config, ...source.slice(5).split('.')) : undefined;
  };
  let result = text;
  for (let i = 0; i < MAX_VARIABLES && result.length < MAX_LENGTH && INNERMOST.test(result); i++) {
    result = result.replace(INNERMOST, (whole, sources: string) => {
      const found = hasHole(sources)
        ? undefined
        : sources
            .split(',')
            .map((each) => sourceOf(each.trim()))
            .find((each) => each !== undefined);
      return found ?? hole(whole, 'it is given when the service is deployed');
    });
  }
  return INNERMOST.test(result) ? hole(text, 'its variables refer to each other') : result;
}

function eventsOf(event: Value, resolve: Resolve): FunctionEvent[] {
  const [kind, value] = [...(mappingAt(event) ?? [])][0] ?? [];
  const name = (): string | undefined =>
    resolve(get(value, 'topicName') ?? get(value, 'arn') ?? get(value, 'topic') ?? value);
  if (kind === 'sqs' || kind === 'sns') return [queueEvent(kind === 'sqs' ? 'SQS' : 'SNS', name())];
  if (kind === 'kafka' || kind === 'msk') return [queueEvent('KAFKA', resolve(get(value, 'topic')))];
  if (kind === 'eventBridge') return ruleEvents(get(value, 'pattern'), get(value, 'eventBus'), resolve);
  if (kind !== 'http' && kind !== 'httpApi') return [];
  if (!(value instanceof Scalar)) return [httpEvent(textAt(value, 'method'), resolve(get(value, 'path')))];
  const [method, path = '/{proxy+}'] = resolve(value)?.trim().split(/\s+/) ?? [];
  return [httpEvent(method, path)];
}

function stackOf(repository: Repository, source: string): Stack {
  const config = repository.documents(source)?.[0] ?? null;
  /** Reads `${file(functions.yml)}`, and `${file(all.yml):functions}`. */
  const included = (value: Value): Value => {
    const [, file, keys] = /^\$\{file\((.+\.(?:ya?ml|json))\)(?::([\w.]+))?\}$/.exec(textAt(value) ?? '') ?? [];
    const path = file && resolvePath(folderOf(source), file);
    return path ? get(repository.documents(path)?.[0], ...(keys?.split('.') ?? [])) : value;
  };
  const parts = (key: string): Value[] => listAt(config, key).map(included);
  const resources = mappingOf(
    parts('resources').flatMap((part) => [...(mappingAt(included(get(part, 'Resources'))) ?? [])]),
  );
  const resolve = withReferences(resources, (text) => filled(text, config));
  const subscriptions = subscriptionsIn(resources, resolve);
  if (parts('functions').some((part) => !mappingAt(part)))
    repository.report(source, 'some of its functions come from a file that is not read');
  const functions = parts('functions')
    .flatMap((part) => [...(mappingAt(part) ?? [])])
    .map(([name, written]) => {
      const fn = included(written);
      const at = mappingAt(fn)?.at ?? { file: source, line: 1 };
      const events = listAt(included(get(fn, 'events'))).flatMap((event) => eventsOf(event, resolve));
      const handler = resolve(get(fn, 'handler')) ?? textsAt(fn, 'image', 'command')[0] ?? '';
      const code = {
        name,
        file: source,
        folder: codeFolder(repository, source),
        handler,
        events: withSubscriptions(events, subscriptions),
      };
      const variables = variablesIn(
        resolve,
        included(get(config, 'provider', 'environment')),
        included(get(fn, 'environment')),
      );
      const uri = resolve(get(fn, 'image', 'uri') ?? get(fn, 'image', 'name') ?? get(fn, 'image'));
      const image = uri?.includes('/')
        ? new Scalar(uri, 'string', at)
        : uri
          ? unknown(uri, 'the framework builds and names its image', at)
          : undefined;
      return resourceOf('ServerlessFunction', at, code, variables, image);
    });
  return {
    environment: environmentOfFile(source) ?? DEFAULT_ENVIRONMENT,
    tool: 'serverless',
    source,
    resources: withSharedVariables(functions),
  };
}

export function serverless(repository: Repository): Found {
  for (const file of repository.find(/(^|\/)serverless\.[jt]s$/, /\bprovider\b/, /\bfunctions\b/))
    repository.report(file, 'a Serverless configuration that is a program is not read');
  const files = repository.find(
    /(^|\/)serverless([.-][\w-]+)?\.(ya?ml|json)$/i,
    /\bprovider"?\s*:/,
    /\bfunctions"?\s*:/,
  );
  return { stacks: files.map((file) => stackOf(repository, file)) };
}
