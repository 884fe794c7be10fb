import { append, compareText } from '../../src/common/collections.ts';
import { splitImage } from '../../src/format/ops/image.ts';
import type { ContainerRow, OpsEdgeType, OpsNode } from '../../src/format/ops/schema.ts';
import { whyNotAsWritten } from './kubernetes/helm/numbers.ts';
import { nameOf } from './repository/repository.ts';
import { DEFAULT_ENVIRONMENT } from './stacks/environment.ts';
import type { Container, Resource, Stack } from './stacks/model.ts';
import { tagPlace } from './values/origin.ts';
import { reasonIn, shown } from './values/unknown.ts';

const PLACEHOLDER =
  /\$[{(A-Za-z_]|\{\{|__[A-Z][A-Z_]*__|[<>%#]|^ko:\/\/|(?:^|[:/])(?:[A-Z]+_)*(?:TAG|IMAGE|VERSION|PLACEHOLDER)(?:_[A-Z]+)*$/;
const REFERENCE = /^(?:[\w.-]+(?::\d+)?\/)?[a-z0-9][a-z0-9._/-]*(?::\w[\w.-]{0,127})?(?:@\w+:[0-9a-fA-F]+)?$/;

function whyUnrendered(text: string): string | null {
  const reason = reasonIn(text);
  if (reason) return reason;
  if (text === '') return 'no image is stated';
  if (PLACEHOLDER.test(text)) return 'it holds a placeholder that something outside the manifests fills in';
  return REFERENCE.test(text) ? null : 'it is not a whole image reference';
}

interface Placed {
  stack: Stack;
  resource: Resource;
  id: number;
}

/** A resource whose name is absent or renders as nothing goes by its first container's, or else its file's. */
const shownName = ({ name, containers = [], at }: Resource): string =>
  [name, ...containers.map((one) => one.name)].map((one) => shown(one).trim()).find(Boolean) ?? nameOf(at.file);

function propertiesOf(written: Resource['properties']): OpsNode['properties'] {
  const entries = Object.entries(written ?? {}).filter(([, value]) => value?.length);
  return Object.fromEntries(
    entries.map(([name, value = '']) => [name, Array.isArray(value) ? value.map(shown) : shown(value)]),
  );
}

/** The rows of the snapshot's ops part, in an order that depends on the commit alone. */
export class OpsGraph {
  readonly nodes: OpsNode[] = [];
  readonly containers: (ContainerRow & { node: number })[] = [];
  readonly edges = new Map<string, [number, OpsEdgeType, number]>();
  private readonly keys = new Map<string, number>();
  /** How many nodes have asked for each key that was taken. */
  private readonly repeats = new Map<string, number>();
  private readonly ids = new Map<Resource, number>();

  constructor(stacks: readonly Stack[]) {
    const all = stacks
      .map((stack) => ({ ...stack, environment: shown(stack.environment).trim() || DEFAULT_ENVIRONMENT }))
      .flatMap((stack) => stack.resources.map((resource) => ({ stack, resource })));
    all.sort(
      (a, b) => compareText(a.stack.environment, b.stack.environment) || compareText(a.resource.name, b.resource.name),
    );
    const seen = new Map<string, number>();
    const placed: Placed[] = [];
    for (const { stack, resource } of all) {
      const { kind, name, namespace, at, containers = [] } = resource;
      const images = containers.map(({ image }) => image.text);
      const identity = JSON.stringify([stack.environment, stack.origin, kind, namespace, name, at, images]);
      const id = seen.get(identity) ?? this.addResource(stack, resource);
      if (!seen.has(identity)) placed.push({ stack, resource, id });
      seen.set(identity, id);
      this.ids.set(resource, id);
    }
    this.relate(placed);
  }

  private addNode(node: Omit<OpsNode, 'id'>, source = ''): number {
    let key = this.keys.has(node.key) ? `${node.key}~${source}` : node.key;
    for (const stem = key; this.keys.has(key); ) {
      const n = (this.repeats.get(stem) ?? 1) + 1;
      this.repeats.set(stem, n);
      key = `${stem}~${n}`;
    }
    const id = this.nodes.length + 1;
    this.nodes.push({ ...node, id, key });
    this.keys.set(key, id);
    return id;
  }

  private addEdge(source: number, type: OpsEdgeType, target: number): void {
    if (source !== target) this.edges.set(`${source} ${type} ${target}`, [source, type, target]);
  }

  private addResource(stack: Stack, resource: Resource): number {
    const { environment, tool, source, origin = 'manifest' } = stack;
    const { label, kind, namespace, at } = resource;
    const name = shownName(resource);
    const properties = propertiesOf({ kind, namespace, ...resource.properties, tool, source, origin });
    const key = `${environment}/${shown(kind)}/${name}`;
    const id = this.addNode({ key, label, name, environment, ...at, properties }, source);
    for (const container of resource.containers ?? []) this.addContainer(stack, resource, id, container);
    return id;
  }

  private addContainer(stack: Stack, resource: Resource, workload: number, container: Container): void {
    const { environment, tool, source, origin = 'manifest' } = stack;
    const [name, image] = [shown(container.name) || shownName(resource), shown(container.image.text).trim()];
    const [fault, changed] = [whyUnrendered(container.image.text.trim()), whyNotAsWritten(container.image)];
    const unrendered = fault && [fault, changed].filter(Boolean).join('; ');
    const note = [container.note, changed].filter(Boolean).join('; ') || undefined;
    const at = tagPlace(container.image) ?? resource.at;
    const properties = propertiesOf({ image, unrendered: unrendered ?? undefined, note, origin });
    const key = `${this.nodes[workload - 1]?.key}/${name}`;
    const node = this.addNode({ key, label: 'Container', name, environment, ...at, properties });
    this.addEdge(workload, 'CONTAINS', node);
    const namespace = resource.namespace ? shown(resource.namespace) : null;
    const of = { environment, workload: shownName(resource), kind: shown(resource.kind), namespace };
    const row = { node, ...of, container: name, image, unrendered, note: note ?? null, origin, tool, source, ...at };
    this.containers.push(row);
    if (unrendered) return;
    const parts = splitImage(image);
    const fresh = { key: image, label: 'Image', name: parts.name, environment: null, ...at } as const;
    const pinned = propertiesOf({ tag: parts.tag, digest: parts.digest });
    this.addEdge(node, 'RUNS', this.keys.get(image) ?? this.addNode({ ...fresh, properties: pinned }));
  }

  /** Names and selectors reach within one stack; those of plain Kubernetes files, across an environment's files. */
  private relate(placed: readonly Placed[]): void {
    const index = new Map<string, Placed[]>();
    const keyOf = ({ stack, resource }: Placed, what: string): string =>
      [stack.environment, stack.origin, stack.tool === 'kubernetes' ? '' : stack.source, resource.namespace, what].join(
        '\0',
      );
    for (const one of placed) {
      const { kind, name, address, podLabels = [] } = one.resource;
      for (const what of [`${kind}/${name}`, `/${address}`, ...podLabels]) append(index, keyOf(one, what), one);
    }
    for (const one of placed) {
      const { links = [], selector = [], owner } = one.resource;
      const named = (what: string | undefined): Placed[] => (what && index.get(keyOf(one, what))) || [];
      for (const link of links)
        for (const other of named(`${link.kind}/${link.name}`)) this.addEdge(one.id, link.type, other.id);
      for (const other of named(selector[0])) {
        if (selector.every((label) => other.resource.podLabels?.includes(label)))
          this.addEdge(one.id, 'SELECTS', other.id);
      }
      const release = owner && this.ids.get(owner);
      if (release) this.addEdge(release, 'DEPLOYS', one.id);
    }
  }
}
