// The functions of an AWS SAM template.
import type { FunctionEvent } from '../../wire/functions/model.ts';
import type { Repository } from '../repository/repository.ts';
import { DEFAULT_ENVIRONMENT, environmentOfFile } from '../stacks/environment.ts';
import type { Found, Stack } from '../stacks/model.ts';
import { hole, unknown } from '../values/unknown.ts';
import { get, mappingAt, Scalar, textAt, textsAt, type Value } from '../values/value.ts';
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

const FUNCTION = 'AWS::Serverless::Function';

function eventsOf(event: Value, resolve: Resolve): FunctionEvent[] {
  const property = (name: string): string | undefined => resolve(get(event, 'Properties', name));
  switch (textAt(event, 'Type')) {
    case 'Api':
    case 'HttpApi':
      return [httpEvent(property('Method'), property('Path')?.replace('$default', '/{proxy+}') ?? '/{proxy+}')];
    case 'SQS':
      return [queueEvent('SQS', property('Queue'))];
    case 'SNS':
      return [queueEvent('SNS', property('Topic'))];
    case 'CloudWatchEvent':
    case 'EventBridgeRule':
      return ruleEvents(get(event, 'Properties', 'Pattern'), get(event, 'Properties', 'EventBusName'), resolve);
    case 'MSK':
    case 'SelfManagedKafka':
      return textsAt(event, 'Properties', 'Topics').map((topic) => queueEvent('KAFKA', resolve(new Scalar(topic))));
    default:
      return [];
  }
}

function stackOf(repository: Repository, source: string): Stack {
  const template = repository.documents(source)?.[0];
  const resources = mappingAt(template, 'Resources');
  const parameter = (name: string): string => {
    const stated = get(template, 'Parameters', name);
    const isPlain = textAt(stated, 'Type') === 'String' && !get(stated, 'NoEcho');
    return (isPlain && textAt(stated, 'Default')) || hole(`\${${name}}`, `${name} is given when the stack is deployed`);
  };
  const fill = (text: string): string =>
    get(template, 'Parameters', text) ? parameter(text) : text.replace(/\$\{([^{}]+)\}/g, (_, name) => parameter(name));
  const resolve = withReferences(resources, fill);
  const subscriptions = subscriptionsIn(resources, resolve);
  const functions = [...(resources ?? [])].flatMap(([name, resource]) => {
    if (textAt(resource, 'Type') !== FUNCTION) return [];
    const [own, shared] = [get(resource, 'Properties'), get(template, 'Globals', 'Function')];
    const setting = (key: string): string | undefined => textAt(own, key) ?? textAt(shared, key);
    const at = mappingAt(resource)?.at ?? { file: source, line: 1 };
    const events = [...(mappingAt(own, 'Events')?.values() ?? [])].flatMap((event) => eventsOf(event, resolve));
    const folder = codeFolder(repository, source, setting('CodeUri') ?? textAt(resource, 'Metadata', 'DockerContext'));
    const handler = setting('Handler') ?? textsAt(own, 'ImageConfig', 'Command')[0] ?? '';
    const uri = resolve(get(own, 'ImageUri'));
    const built = setting('PackageType') === 'Image' ? unknown('', '`sam build` names its image', at) : undefined;
    const variables = variablesIn(resolve, ...[shared, own].map((each) => get(each, 'Environment', 'Variables')));
    const code = { name, file: source, folder, handler, events: withSubscriptions(events, subscriptions) };
    return resourceOf(FUNCTION, at, code, variables, uri === undefined ? built : new Scalar(uri, 'string', at));
  });
  return {
    environment: environmentOfFile(source) ?? DEFAULT_ENVIRONMENT,
    tool: 'sam',
    source,
    resources: withSharedVariables(functions),
  };
}

export function sam(repository: Repository): Found {
  const files = repository.find(/\.(ya?ml|json|template)$/, /AWS::Serverless::Function/, /AWS::Serverless-2016-10-31/);
  return { stacks: files.filter((file) => !file.includes('.aws-sam/')).map((file) => stackOf(repository, file)) };
}
