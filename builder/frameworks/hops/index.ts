// Adds the hops that frameworks take to a linked tree's graph. They rest on values, so they are found after linking.
import { groupBy, remembered } from '../../../src/common/collections.ts';
import type { Programs } from '../../flow/program.ts';
import type { GraphEdge, GraphNode } from '../../graph/graph.ts';
import { type Linked, Sym } from '../../link/api.ts';
import type { Tree } from '../../source/tree.ts';
import { evaluatorFor, inUse } from '../../wire/index.ts';
import { Reader } from '../../wire/reading/reader.ts';
import { bull } from './bull.ts';
import { celery } from './celery.ts';
import { djangoSignals } from './django-signals.ts';
import { type Hop, type HopFramework, weakest } from './hop.ts';
import { laravelPolicies } from './laravel-policies.ts';
import { mediatR } from './mediatr.ts';
import { myBatis } from './mybatis.ts';
import { nestCqrs } from './nest-cqrs.ts';
import { nestEvents } from './nest-events.ts';
import { nodeEvents } from './node-events.ts';
import { laravelMessages, symfonyMessages } from './php-messages.ts';
import { prisma } from './prisma.ts';
import { railsControllers } from './rails-controllers.ts';
import { activeJobs, sidekiqJobs } from './ruby-jobs.ts';
import { springEvents } from './spring-events.ts';

const FRAMEWORKS = [
  nodeEvents,
  nestEvents,
  nestCqrs,
  bull,
  prisma,
  djangoSignals,
  celery,
  springEvents,
  myBatis,
  mediatR,
  laravelMessages,
  laravelPolicies,
  symfonyMessages,
  sidekiqJobs,
  activeJobs,
  railsControllers,
];

/** A site that may reach more names than this is put in the ledger once, under the name that it calls. */
const MAX_DOUBTED_NAMES = 24;

type Placed = Omit<Hop, 'from' | 'to'> & { from: GraphNode; to: GraphNode };

/** Writes one framework's findings into the graph. */
class HopWriter {
  private readonly nodes: Map<string, GraphNode>;

  constructor(private readonly linked: Linked) {
    this.nodes = new Map(linked.graph.nodes.map((node) => [node.key, node]));
  }

  write(framework: HopFramework, found: Iterable<Hop | GraphNode>): void {
    const hops: Placed[] = [];
    for (const each of found) {
      if ('key' in each) this.add(each);
      else {
        const [from, to] = [each.from, each.to].map((end) =>
          end instanceof Sym ? this.linked.nodes.get(end.node) : end,
        );
        // A closure is no node, so its hop ends at the declaration around it, of which only a part runs.
        const isClosure = each.to instanceof Sym && each.to.node !== each.to.whole;
        if (from && to) hops.push({ ...each, from, to, fit: weakest(each.fit, isClosure ? 'likely' : 'yes') });
      }
    }
    for (const site of groupBy(hops, ({ type, from, line }) => `${type} ${line} ${from.key}`).values())
      for (const edge of this.edgesOf(framework, site)) this.linked.graph.edges.push(edge);
  }

  private add(node: GraphNode): string {
    return remembered(this.nodes, node.key, () => {
      this.linked.graph.nodes.push(node);
      return node;
    }).key;
  }

  /** One line's edges. An unproved hop goes to the ledger under its target's name, where `context` on the target finds it. */
  private *edgesOf({ name: by, doubt }: HopFramework, site: readonly Placed[]): Iterable<GraphEdge> {
    const { type, from, line, ref } = site[0] as Placed;
    const doubted = new Set<string>();
    for (const [to, ways] of groupBy(site, (hop) => hop.to)) {
      const _confidence = ways.some(({ fit }) => fit === 'yes') ? 'high' : 'medium';
      if (ways.every(({ fit }) => fit === 'maybe')) doubted.add(to.properties.name ?? '');
      else yield { src: from.key, dst: to.key, type, properties: { line, _ref: ref, _resolved_by: by, _confidence } };
    }
    const { file } = from.properties;
    for (const name of doubted.size > MAX_DOUBTED_NAMES ? ref.split('.').slice(-1) : doubted) {
      const properties = { name, file, _reason: doubt };
      const dst = this.add({ key: `?::${file}::${name}`, label: 'UnresolvedRef', extraLabels: [], properties });
      yield { src: from.key, dst, type, properties: { line, _ref: ref, _reason: doubt } };
    }
  }
}

export function addHops(linked: Linked, tree: Tree, programs: Programs): void {
  const imported = inUse(linked, FRAMEWORKS);
  let writer: HopWriter | undefined;
  for (const framework of FRAMEWORKS) {
    const { languages, paths } = framework;
    if (!imported.includes(framework) && !(paths && tree.paths.some((path) => paths.test(path)))) continue;
    for (const linker of linked.linkers) {
      const units = linker.units.filter(({ library, language }) => !library && languages.includes(language.name));
      if (units.length === 0) continue;
      const reader = new Reader(evaluatorFor(programs.of(linker, units), [framework], [framework], tree), tree);
      writer ??= new HopWriter(linked);
      writer.write(
        framework,
        framework.find(reader, linked, (problem) => linked.problems.push(problem)),
      );
    }
  }
}
