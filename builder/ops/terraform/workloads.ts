// Where each provider's resources state their images.
import type { Container } from '../stacks/model.ts';
import { variablesOf } from '../stacks/variables.ts';
import { isUnknown } from '../values/unknown.ts';
import { get, joined, listAt, Mapping, mappingOf, Scalar, scalarAt, textAt, type Value } from '../values/value.ts';
import { decode } from './functions.ts';

/** The values at a dotted path, through every nested block on the way. An unknown value stands for all below it. */
function valuesAt(value: Value, path: string): Value[] {
  return path
    .split('.')
    .reduce<Value[]>((found, step) => found.flatMap((one) => (isUnknown(one) ? [one] : listAt(one, step))), [value]);
}

function container(value: Value, field: string, name: string, note?: string): Container[] {
  const image = isUnknown(value) && value instanceof Scalar ? value : scalarAt(value, field);
  return image ? [{ name: textAt(value, 'name') ?? name, image, note, variables: variablesOf(value) }] : [];
}

type Reader = (body: Mapping, name: string) => Container[];

const at =
  (field: string, ...paths: string[]): Reader =>
  (body, name) =>
    paths.flatMap((path) =>
      (path ? valuesAt(body, path) : [body]).flatMap((one) =>
        container(one, field, name, /init_container$/.test(path) ? 'init container' : undefined),
      ),
    );

const pod = (spec: string): Reader => at('image', `${spec}.container`, `${spec}.init_container`);

/** The AWS provider reads a container's JSON with its keys in any letter case. */
function awsContainer(value: Value, name: string): Container[] {
  const lowered =
    value instanceof Mapping ? mappingOf([...value].map(([key, item]) => [key.toLowerCase(), item])) : value;
  return container(lowered, 'image', name);
}

/** App Service states an image's registry apart from its name. */
const appService: Reader = (body, name) =>
  valuesAt(body, 'site_config.application_stack').flatMap((stack) => {
    const [registry, image] = ['docker_registry_url', 'docker_image_name'].map((key) => scalarAt(stack, key));
    if (!image) return [];
    const host = registry ? [new Scalar(`${registry.text.replace(/^https?:\/\/|\/$/g, '')}/`)] : [];
    return [{ name, image: joined([...host, image], image.at) }];
  });

const READERS: Record<string, Reader> = {
  aws_ecs_task_definition: (body, name) =>
    listAt(decode(get(body, 'container_definitions'))).flatMap((one) => awsContainer(one, name)),
  aws_batch_job_definition: (body, name) => awsContainer(decode(get(body, 'container_properties')), name),
  aws_ecs_express_gateway_service: at('image', 'primary_container'),
  aws_lambda_function: at('image_uri', ''),
  aws_apprunner_service: at('image_identifier', 'source_configuration.image_repository'),
  google_cloud_run_service: at('image', 'template.spec.containers'),
  google_cloud_run_v2_service: at('image', 'template.containers'),
  google_cloud_run_v2_worker_pool: at('image', 'template.containers'),
  google_cloud_run_v2_job: at('image', 'template.template.containers'),
  azurerm_container_app: pod('template'),
  azurerm_container_app_job: pod('template'),
  azurerm_container_group: at('image', 'container', 'init_container'),
  azurerm_linux_web_app: appService,
  azurerm_windows_web_app: appService,
  docker_service: at('image', 'task_spec.container_spec'),
  docker_container: at('image', ''),
  kubernetes_pod: pod('spec'),
  kubernetes_cron_job: pod('spec.job_template.spec.template.spec'),
  kubernetes_deployment: pod('spec.template.spec'),
  kubernetes_stateful_set: pod('spec.template.spec'),
  kubernetes_daemonset: pod('spec.template.spec'),
  kubernetes_daemon_set: pod('spec.template.spec'),
  kubernetes_job: pod('spec.template.spec'),
};

export function readerOf(type: string): Reader | undefined {
  const name = type.replace(/^(kubernetes_.*)_v1$/, '$1');
  return Object.hasOwn(READERS, name) ? READERS[name] : undefined;
}

export function statedName(body: Mapping): string | undefined {
  const names = ['family', 'function_name', 'service_name', 'name', 'metadata.name'].flatMap((path) =>
    valuesAt(body, path),
  );
  return textAt(names.find((name) => name instanceof Scalar && !isUnknown(name)));
}
