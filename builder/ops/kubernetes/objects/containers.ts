// Where Kubernetes objects state what they run. An operator's resource may hold pods at any depth: one for each role
// of a training job, or for each group of a Ray cluster's workers.
import { splitImage } from '../../../../src/format/ops/image.ts';
import type { Container } from '../../stacks/model.ts';
import { variablesOf } from '../../stacks/variables.ts';
import { hasHole, isUnknown } from '../../values/unknown.ts';
import { get, listAt, Mapping, mappingAt, Scalar, scalarAt, textAt, type Value } from '../../values/value.ts';

const POD_TEMPLATES = [
  ['spec', 'template'],
  ['spec', 'jobTemplate', 'spec', 'template'],
  ['spec', 'jobTargetRef', 'template'],
  [],
];
const BUILT_IN = /^(?:v1$|apps\/|batch\/|extensions\/)/;
/** The pods and images in these kinds describe other workloads, or are built, watched or matched rather than run. */
const KIND_RUNS_NOTHING = /^(?:PodTemplate|PodPreset|PodDefault|ConfigMap|Secret|CustomResourceDefinition)$|Policy$/;
const GROUP_RUNS_NOTHING =
  /^skaffold\/|^builtin$|(?:kyverno\.io|gatekeeper\.sh|fluxcd\.io|kpack\.io|shipwright\.io|(?:config|admissionregistration)\.k8s\.io|(?:build|image)\.openshift\.io)\//;
/** Besides a pod's own lists, those of Argo Workflows, Tekton and the like. */
const HOLDS_CONTAINERS = /^(?:containers?|initContainers|sidecars|sidecarContainers|steps|script|containerSpec)$/;
const COPIES = /^(?:metadata|status)$/;

export const podOf = (object: Mapping): Value =>
  POD_TEMPLATES.map((path) => get(object, ...path)).find((found) => get(found, 'spec', 'containers')) ?? null;

function containersIn(list: readonly Value[], key: string, workload: string): Container[] {
  const note = key === 'initContainers' ? 'init container' : undefined;
  return list.flatMap((container): Container[] => {
    if (container instanceof Scalar) return isUnknown(container) ? [{ name: '', image: container, note }] : [];
    if (!container) return [];
    const image = scalarAt(container, 'image') ?? new Scalar('', 'string', mappingAt(container)?.at);
    return [{ name: textAt(container, 'name') ?? workload, image, note, variables: variablesOf(container) }];
  });
}

/** A field such as `spec.image`, which an operator makes pods from. Without a tag it may be anything, such as a disk. */
function isImageField(key: string, value: Value): value is Scalar {
  if (!(value instanceof Scalar) || !/^(?:image|imageName|dockerImage|containerImage)$/.test(key)) return false;
  const { tag, digest } = splitImage(value.text);
  return !value.text.includes('://') && Boolean(tag ?? digest ?? hasHole(value.text));
}

/** `holder` is the name of the nearest thing around the value that has one. */
function nestedContainers(value: Value, holder: string): Container[] {
  if (Array.isArray(value)) return value.flatMap((item) => nestedContainers(item, holder));
  if (!(value instanceof Mapping)) return [];
  const name = textAt(value, 'name') ?? holder;
  const lists = [...value].sort(([a], [b]) => Number(a === 'initContainers') - Number(b === 'initContainers'));
  return lists.flatMap(([key, item]): Container[] => {
    if (isImageField(key, item)) return [{ name, image: item, note: 'an operator makes its pods' }];
    // An operator's resource may list containers only to adjust those that the operator adds.
    const listed = HOLDS_CONTAINERS.test(key)
      ? containersIn(listAt(item), key, name).filter(({ image }) => image.text)
      : [];
    return listed.length > 0 || COPIES.test(key) ? listed : nestedContainers(item, name);
  });
}

/** The containers that an object runs. Undefined for an object that is no workload. */
export function containersOf(object: Mapping, workload: string): Container[] | undefined {
  const apiVersion = textAt(object, 'apiVersion') ?? '';
  if (KIND_RUNS_NOTHING.test(textAt(object, 'kind') ?? '') || GROUP_RUNS_NOTHING.test(apiVersion)) return undefined;
  const pod = podOf(object);
  if (BUILT_IN.test(apiVersion)) {
    const lists = ['containers', 'initContainers'];
    return pod ? lists.flatMap((key) => containersIn(listAt(pod, 'spec', key), key, workload)) : undefined;
  }
  const nested = nestedContainers(object, workload);
  return nested.length > 0 || pod ? nested : undefined;
}
