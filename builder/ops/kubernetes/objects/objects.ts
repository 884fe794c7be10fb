import type { Link, Resource } from '../../stacks/model.ts';
import { UNREAD_VALUE } from '../../stacks/variables.ts';
import { doubted } from '../../values/unknown.ts';
import { get, listAt, Mapping, mappingAt, Scalar, textAt, type Value } from '../../values/value.ts';
import { containersOf, podOf } from './containers.ts';
import { doubtOf } from './doubt.ts';
import { whyRewritten } from './rewriters.ts';

const INFRASTRUCTURE = /^(?:Namespace|ConfigMap|Secret|PersistentVolume(?:Claim)?|HorizontalPodAutoscaler|Gateway)$/;

export const kindOf = (object: Value): string => textAt(object, 'kind') ?? '';

export const nameOfObject = (object: Value): string =>
  textAt(object, 'metadata', 'name') ?? textAt(object, 'metadata', 'generateName') ?? '';

export const namespaceOf = (object: Value): string | undefined => textAt(object, 'metadata', 'namespace');

export const isOfGroup = (object: Value, group: string): boolean =>
  textAt(object, 'apiVersion')?.startsWith(`${group}/`) ?? false;

/** The Kubernetes objects among some documents, with lists opened. */
export function objectsIn(documents: readonly Value[]): Mapping[] {
  return documents.flatMap((document) => {
    if (Array.isArray(document)) return objectsIn(document);
    if (!(document instanceof Mapping) || !kindOf(document)) return [];
    if (kindOf(document).endsWith('List') && document.has('items')) return objectsIn(listAt(document, 'items'));
    return document.has('apiVersion') ? [document] : [];
  });
}

const pairs = (labels: Mapping | undefined): string[] =>
  [...(labels ?? [])].map(([key, value]) => `${key}=${textAt(value)}`);

/** The values of a key, at any depth. */
function everyValueOf(key: string, value: Value): Value[] {
  if (value === null || value instanceof Scalar) return [];
  return [...value.entries()].flatMap(([name, item]) => (name === key ? listAt(item) : everyValueOf(key, item)));
}

function linksOf(value: Value, type: Link['type'], kind: string, ...fields: string[]): Link[] {
  return fields.flatMap((field) => {
    const [key = '', ...path] = field.split('.');
    return everyValueOf(key, value)
      .flatMap((found) => textAt(found, ...path) ?? [])
      .map((name) => ({ type, kind, name }));
  });
}

const textsOf = (value: Value, ...keys: string[]): string[] => [
  ...new Set(keys.flatMap((key) => everyValueOf(key, value).flatMap((found) => textAt(found) ?? []))),
];

type Details = Omit<Resource, 'kind' | 'name' | 'at'>;

function workload(object: Mapping): Details | undefined {
  const containers = containersOf(object, nameOfObject(object))?.map((one) => {
    const doubt = doubtOf(object) ?? whyRewritten(object, one.name);
    return doubt ? { ...one, image: doubted(one.image, doubt) } : one;
  });
  if (!containers) return undefined;
  const pod = podOf(object) ?? get(object, 'spec');
  return {
    label: 'Workload',
    containers,
    podLabels: pairs(mappingAt(pod, 'metadata', 'labels')),
    properties: { replicas: textAt(object, 'spec', 'replicas'), schedule: textAt(object, 'spec', 'schedule') },
    links: [
      ...linksOf(pod, 'DEPENDS_ON', 'ConfigMap', 'configMap.name', 'configMapRef.name', 'configMapKeyRef.name'),
      ...linksOf(pod, 'DEPENDS_ON', 'Secret', 'secretName', 'secretRef.name', 'secretKeyRef.name'),
      ...linksOf(pod, 'DEPENDS_ON', 'PersistentVolumeClaim', 'claimName'),
    ],
  };
}

function dataOf(object: Mapping): Resource['data'] {
  const kind = kindOf(object);
  if (kind !== 'ConfigMap' && kind !== 'Secret') return undefined;
  const entries = ['data', 'stringData'].flatMap((key) => [...(mappingAt(object, key) ?? [])]);
  return new Map(
    entries.map(([key, value]) => [key, (kind === 'ConfigMap' ? textAt(value) : undefined) ?? UNREAD_VALUE]),
  );
}

function other(object: Mapping): Details | undefined {
  const kind = kindOf(object);
  const spec = get(object, 'spec');
  if (kind === 'Service') {
    const properties = { type: textAt(spec, 'type'), ports: textsOf(spec, 'port') };
    const external = textAt(spec, 'externalName');
    const network = external ? { aliases: [[nameOfObject(object), external] as const] } : undefined;
    return { label: 'Service', selector: pairs(mappingAt(spec, 'selector')), properties, network };
  }
  if (/^(?:Ingress|HTTPRoute|GRPCRoute)$/.test(kind)) {
    const links = linksOf(spec, 'ROUTES_TO', 'Service', 'service.name', 'serviceName', 'backendRefs.name');
    const paths = everyValueOf('path', spec).flatMap((path) => textAt(path) ?? textAt(path, 'value') ?? []);
    return { label: 'Ingress', links, properties: { hosts: textsOf(spec, 'host', 'hostnames'), paths } };
  }
  if (!INFRASTRUCTURE.test(kind)) return undefined;
  const scaled = textAt(spec, 'scaleTargetRef', 'kind') ?? '';
  return {
    label: 'Infrastructure',
    links: linksOf(spec, 'DEPENDS_ON', scaled, 'scaleTargetRef.name'),
    data: dataOf(object),
  };
}

export function headerOf(object: Mapping, source: string): Omit<Resource, 'label'> {
  const at = object.at ?? { file: source, line: 1 };
  return { kind: kindOf(object), name: nameOfObject(object), namespace: namespaceOf(object), at };
}

/** What the snapshot keeps of an object, if anything. */
export function resourceOf(object: Mapping, source: string): Resource | undefined {
  const details = workload(object) ?? other(object);
  return details && { ...details, ...headerOf(object, source) };
}
