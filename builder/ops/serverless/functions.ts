// What SAM and the Serverless Framework share: a function as a resource, its events, and CloudFormation's references.
import { folderOf, upFrom } from '../../../src/common/paths.ts';
import { ANY_METHOD, HOLE } from '../../../src/format/endpoint.ts';
import { HOLE_MARK } from '../../flow/values.ts';
import type { CloudFunction, FunctionEvent } from '../../wire/functions/model.ts';
import { type Repository, resolvePath } from '../repository/repository.ts';
import type { Resource, Variable } from '../stacks/model.ts';
import { UNREAD_VALUE } from '../stacks/variables.ts';
import { unknown, withoutHoles } from '../values/unknown.ts';
import { type FileLine, get, listAt, Mapping, mappingAt, Scalar, textAt, type Value } from '../values/value.ts';

/** Gives a value as text, with a hole for each part that the manifest does not settle. */
export type Resolve = (value: Value | undefined) => string | undefined;

export const httpEvent = (method = 'any', path = UNREAD_VALUE): FunctionEvent => ({
  method: /^(any|\*|x-amazon-apigateway-any-method)$/i.test(method) ? ANY_METHOD : method.toUpperCase(),
  path: withoutHoles(path, HOLE_MARK),
});

/** A queue or a topic, by its name or its ARN. */
export function queueEvent(method: 'SQS' | 'SNS' | 'KAFKA', written = UNREAD_VALUE): FunctionEvent {
  const name = withoutHoles(written, HOLE).split(':').at(-1) ?? '';
  return { protocol: 'queue', method, path: name === HOLE ? '' : name };
}

/** The events that a rule of EventBridge takes, each as `source/detail type`. A part that it leaves open is `*`. */
export function ruleEvents(pattern: Value, bus: Value, resolve: Resolve): FunctionEvent[] {
  if (!mappingAt(pattern)) return [];
  const spelled = (each: Value): string => {
    const prefix = textAt(each, 'prefix');
    return prefix === undefined ? withoutHoles(resolve(each) ?? UNREAD_VALUE, HOLE) : `${prefix}*`;
  };
  const options = (key: string): string[] => (get(pattern, key) ? listAt(pattern, key).map(spelled) : ['*']);
  const space = withoutHoles(resolve(bus) ?? 'default', HOLE);
  return options('source').flatMap((source) =>
    options('detail-type').map((type): FunctionEvent => {
      const path = `${source}/${type}`;
      return {
        protocol: 'queue',
        method: 'EVENTBRIDGE',
        path,
        via: { space, ...(path.includes('*') && { pattern: 'glob' }) },
      };
    }),
  );
}

/**
 * Follows `Ref` and `GetAtt` to the name of a queue, a topic or a bus. The YAML reader drops a tag such as `!Ref`, so a text that
 * is a resource's id counts as one. A resource that states no name goes by its id.
 */
export function withReferences(resources: Mapping | undefined, fill: (text: string) => string): Resolve {
  const resolve: Resolve = (value) => {
    if (value === undefined || value === null) return undefined;
    const inner =
      value instanceof Mapping ? (get(value, 'Ref') ?? get(value, 'Fn::GetAtt') ?? get(value, 'Fn::Sub')) : value;
    const text = textAt(listAt(inner)[0]);
    if (text === undefined || (Array.isArray(value) && !resources?.has(text))) return UNREAD_VALUE;
    const id = text.replace(/\.(Arn|TopicArn|QueueUrl|QueueName|TopicName)$/, '');
    const resource = resources?.get(id);
    if (!resource)
      return value instanceof Mapping && !value.has('Fn::Sub') && fill(text) === text ? UNREAD_VALUE : fill(text);
    if (!/^AWS::(SQS::Queue|SNS::Topic|Events::EventBus)$/.test(textAt(resource, 'Type') ?? '')) return UNREAD_VALUE;
    const name = ['QueueName', 'TopicName', 'Name'].map((key) => get(resource, 'Properties', key)).find(Boolean);
    const stated = textAt(name) ?? textAt(name, 'Fn::Sub');
    return stated === undefined ? id : fill(stated);
  };
  return resolve;
}

/** An SNS topic passes its messages on to the queues that subscribe to it. */
export function subscriptionsIn(resources: Mapping | undefined, resolve: Resolve): FunctionEvent[] {
  return [...(resources ?? [])].flatMap(([id, resource]) => {
    const properties = get(resource, 'Properties');
    const isOwn = textAt(resource, 'Type') === 'AWS::SNS::Subscription';
    const topic = isOwn ? resolve(get(properties, 'TopicArn')) : resolve(new Scalar(id));
    return (isOwn ? [properties] : listAt(properties, 'Subscription'))
      .filter((each) => textAt(each, 'Protocol') === 'sqs')
      .map((each) => ({
        ...queueEvent('SNS', topic),
        via: { to: queueEvent('SQS', resolve(get(each, 'Endpoint'))).path, toBroker: 'SQS' },
      }));
  });
}

/** Adds to a function's events the subscriptions that lead to its queues. */
export const withSubscriptions = (
  events: FunctionEvent[],
  subscriptions: readonly FunctionEvent[],
): FunctionEvent[] => [
  ...events,
  ...subscriptions.filter(({ via }) => events.some(({ method, path }) => method === 'SQS' && path && path === via?.to)),
];

export const variablesIn = (resolve: Resolve, ...mappings: Value[]): Variable[] =>
  mappings.flatMap((each) => [...(mappingAt(each) ?? [])].map(([name, value]) => ({ name, value: resolve(value) })));

/** The folder of a function's code. An archive or a build's output is not committed, and stands for the folder above it. */
export function codeFolder(repository: Repository, manifest: string, written = '.'): string {
  const path = resolvePath(folderOf(manifest), written) ?? folderOf(manifest);
  return upFrom(path).find((folder) => repository.tree.under(folder).length > 0 && !repository.tree.has(folder)) ?? '';
}

export function resourceOf(
  kind: string,
  at: FileLine,
  code: CloudFunction,
  variables: Variable[],
  image?: Scalar,
): Resource {
  const { name } = code;
  const archive = unknown('', 'a function that is deployed as an archive of its code has no image', at);
  return { label: 'Workload', kind, name, at, containers: [{ name, image: image ?? archive, variables, code }] };
}

/** The functions of one folder are one service, so a variable that they set differently is known for none. */
export function withSharedVariables(resources: Resource[]): Resource[] {
  const containers = resources.flatMap(({ containers = [] }) => containers);
  const values = new Map<string, Set<string | undefined>>();
  const all = containers.flatMap(({ code, variables = [] }) =>
    [...new Map(variables.map((each) => [each.name, each])).values()].map((variable) => ({
      key: `${code?.folder}\0${variable.name}`,
      variable,
    })),
  );
  for (const { key, variable } of all) values.set(key, (values.get(key) ?? new Set()).add(variable.value));
  for (const { key, variable } of all) if (values.get(key)?.size !== 1) variable.value = UNREAD_VALUE;
  return resources;
}
