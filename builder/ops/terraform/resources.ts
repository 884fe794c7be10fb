import { renderRelease, setValue } from '../kubernetes/helm/release.ts';
import { doubtObjects } from '../kubernetes/objects/doubt.ts';
import { objectsIn, resourceOf } from '../kubernetes/objects/objects.ts';
import { Rendering } from '../kubernetes/objects/rendering.ts';
import type { Link, Resource } from '../stacks/model.ts';
import { doubted, isUnknown, reasonIn, unknown } from '../values/unknown.ts';
import { clone, get, listAt, type Mapping, textAt } from '../values/value.ts';
import { type Block, bodyOf, type Instance, ignoredChanges, instancesOf, sourceOfAttribute } from './blocks.ts';
import { decode, encodedIn } from './functions.ts';
import { type Module, pathIn } from './module.ts';
import { subscriptionOf } from './queues.ts';
import { moduleContainers } from './remote-modules.ts';
import { readerOf, statedName } from './workloads.ts';

const REFERENCE = /(?<![\w.])(?:[a-z][a-z\d]*_\w+|module)\.[A-Za-z_][\w-]*/g;
const IGNORES_IMAGE =
  /^all$|\b(?:image|image_uri|image_identifier|container_definitions|(?:template|spec|containers?|source_configuration)(?:\[\d+\])?)"?\s*[,\]]/;

/** Whether Terraform is told to leave the image alone, so that something else must deploy it. */
function isDeployedElsewhere(block: Block, module: Module): boolean {
  const uses = (service: Block): boolean =>
    /^all$|\btask_definition\b/.test(ignoredChanges(service)) &&
    sourceOfAttribute(service, 'task_definition')?.match(REFERENCE)?.includes(block.labels.join('.')) === true;
  return (
    IGNORES_IMAGE.test(ignoredChanges(block)) ||
    module.blocks.some((other) => other.labels[0] === 'aws_ecs_service' && uses(other))
  );
}

function helmObjects(body: Mapping, { plan }: Module): Mapping[] {
  const chart = textAt(body, 'chart') ?? '';
  const folder = get(body, 'repository') && !chart.startsWith('\0') ? undefined : pathIn(plan, chart);
  const layers = listAt(body, 'values').map((layer) => encodedIn(layer) ?? layer);
  const sets = listAt(body, 'set').map((one) =>
    setValue(textAt(one, 'name') ?? '', get(one, 'value'), textAt(one, 'type') === 'string'),
  );
  const hidden = listAt(body, 'set_sensitive').map((one) =>
    setValue(textAt(one, 'name') ?? '', unknown('', 'it is set by set_sensitive')),
  );
  const [name = '', namespace] = [textAt(body, 'name'), textAt(body, 'namespace')];
  const objects = renderRelease(new Rendering(plan.repository), {
    chart: chart.replace('\0', ''),
    version: textAt(body, 'version'),
    folder,
    name,
    namespace,
    values: [...layers, ...sets, ...hidden],
    at: body.at,
  });
  const unread = listAt(body, 'set').find(isUnknown);
  if (unread) doubtObjects(objects, reasonIn(textAt(unread) ?? '') ?? '');
  return objects;
}

function kubernetesObjects(type: string, body: () => Mapping, module: Module): Mapping[] {
  if (type === 'helm_release') return helmObjects(body(), module);
  if (type === 'kubernetes_manifest') return objectsIn([get(body(), 'manifest')]);
  return type === 'kubectl_manifest' ? objectsIn([decode(get(body(), 'yaml_body'))]) : [];
}

function instanceResources(block: Block, { scope, index }: Instance, module: Module, prefix: string): Resource[] {
  const [kind = '', label = ''] = block.type === 'module' ? ['module', ...block.labels] : block.labels;
  const links = [...new Set(block.text.match(REFERENCE))].map(
    (name): Link => ({ type: 'DEPENDS_ON', kind: '', name: prefix + name }),
  );
  const address = `${prefix}${kind}.${label}`;
  const { at } = block;
  const name = prefix.replaceAll('module.', '') + label + index;
  const properties = { address: address + index };
  const resource: Resource = { label: 'Infrastructure', kind, name, address, at, links, properties };
  const body = (): Mapping => bodyOf(block, scope);
  const subscription = subscriptionOf(kind, body);
  if (subscription) return [{ ...resource, subscription }];
  const read = kind !== 'module' ? readerOf(kind) : module.called(block) ? undefined : moduleContainers;
  const unmerged = module.unmerged && `${module.unmerged} may change it, and is broken or in JSON`;
  if (!read) {
    const objects = kubernetesObjects(kind, body, module).map(clone);
    doubtObjects(objects, unmerged);
    const owned = objects.flatMap((object) => resourceOf(object, at.file) ?? []);
    return [resource, ...owned.map((one) => ({ ...one, owner: resource }))];
  }
  const stated = body();
  const workload = statedName(stated) || name;
  const doubt = isDeployedElsewhere(block, module)
    ? 'ignore_changes covers it, so something other than Terraform deploys it'
    : unmerged;
  const containers = read(stated, workload).map((one) => (doubt ? { ...one, image: doubted(one.image, doubt) } : one));
  return [containers.length > 0 ? { ...resource, label: 'Workload', name: workload, containers } : resource];
}

/** The resources of a module and of the local modules that it calls. */
export function resourcesOf(module: Module, prefix = ''): Resource[] {
  const { repository } = module.plan;
  return module.blocks.flatMap((block) => {
    if (block.type !== 'resource' && block.type !== 'module') return [];
    const work = (): Resource[] => [
      ...instancesOf(block, module.scope).flatMap((instance) => instanceResources(block, instance, module, prefix)),
      ...(module.called(block) ?? []).flatMap((call) =>
        resourcesOf(call.module, `${prefix}module.${block.labels[0]}${call.index}.`),
      ),
    ];
    return repository.attempt(block.at.file, work) ?? [];
  });
}
