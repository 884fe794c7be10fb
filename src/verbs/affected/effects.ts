// Walks from a change to the tests, routes and other planes that it reaches.

import { symbolJson } from '../../answer/rows.ts';
import { groupBy } from '../../common/collections.ts';
import type { WireSite } from '../../format/endpoint.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { Reach } from '../../query/across/peers.ts';
import { type RadiusAcross, radiusAcross } from '../../query/across/radius.ts';
import type { Asked } from '../../query/scope/verb.ts';
import { type UnexplainedJson, unexplainedOf } from '../../query/text/unexplained.ts';
import { isWhole } from '../../query/text/whole.ts';
import { type Messages, messagesOf, runningIt } from '../../query/walk/messages.ts';
import { type Radius, type Reached, walkRadius } from '../../query/walk/radius.ts';
import { RouteReach } from '../../query/walk/routes.ts';
import { membersOf, type Step, stepsInto } from '../../query/walk/steps.ts';
import { type CodeNode, readNodes } from '../../snapshot/code/nodes.ts';
import { type Change, type ChangedJson, removedSince } from './change.ts';
import { declaredRoutes, type Routes, routesOf } from './routes.ts';
import { type ServiceEffects, servicesAffected } from './services.ts';
import { type Importing, importingTests, runnable } from './tests.ts';

/** All that a change reaches. A negative id is a node of the earlier snapshot. */
export interface Effects {
  changed: ChangedJson[];
  /** The routes whose handler, declaration or middleware the change reaches. */
  served: WireSite[];
  services: ServiceEffects;
  messages: Messages;
  radius: Radius;
  routes: Routes;
  /** The lines that hold the name of a changed declaration, where no edge leads on. */
  unexplained: UnexplainedJson;
  /** No use that names a symbol of the radius was missed. */
  whole: boolean;
  /** The tests that reach the change, nearest first. */
  tests: CodeNode[];
  /** Test files that load changed code, and hold none of `tests`. */
  importing: Importing;
  /** What other planes have to do with today's symbols, and with the removed ones. */
  across?: RadiusAcross;
  acrossRemoved?: RadiusAcross;
  /** The edges from a node to the change; none for what changed itself. */
  pathFrom(id: number): Reached[];
  nodesAt(ids: readonly number[]): Promise<(id: number) => CodeNode>;
}

interface Reaching {
  depth: number;
  across?: Reach;
  /** The snapshot of the commit that the change is measured from, if the store has one. */
  earlier?: Snapshot;
}

const isCurrent = (id: number): boolean => id > 0;

/** A type whose own lines changed, such as its base or its decorator, may have changed each member. */
async function withMembers(snapshot: Snapshot, { seeds, edited }: Change): Promise<number[]> {
  const members = await Promise.all(edited.map((node) => membersOf(snapshot, node)));
  return [...new Set([...seeds.map(({ id }) => id), ...members.flat()])];
}

export async function effectsOf(asked: Asked, change: Change, { depth, across, earlier }: Reaching): Promise<Effects> {
  const { snapshot } = asked;
  const [seeds, routes, removed] = await Promise.all([
    withMembers(snapshot, change),
    routesOf(asked, earlier, across),
    earlier && removedSince(earlier, snapshot, change.removed),
  ]);
  const added = groupBy([...routes.steps, ...(removed?.steps ?? [])], ({ dst }) => dst);
  const reach = new RouteReach(routes.served, new Set(seeds), await declaredRoutes(snapshot, routes.served));
  async function stepsTo(ids: readonly number[]): Promise<Step[]> {
    // An import runs no function. Those who only import a change are listed apart.
    const uses = (await stepsInto(snapshot, ids.filter(isCurrent), false)).filter(({ type }) => type !== 'IMPORTS');
    return reach.stepsInto(ids, uses, (id) => added.get(id) ?? []);
  }
  const gone = [...added.keys()].filter((id) => id < 0);
  const radius = await walkRadius(snapshot, [...seeds, ...gone], depth, stepsTo);
  const hops = new Map<number, Reached>(radius.reached.map((hop) => [hop.src, hop]));
  const inside = new Set([...seeds, ...hops.keys()]);
  const served = reach.routes(inside);
  const removedIds = [...(removed?.nodes.values() ?? [])].map(({ id }) => id);
  const named = change.seeds.filter(({ label }) => label !== 'Module' && label !== 'Constructor');
  const [unexplained, whole, tests, importing, beyond, beyondRemoved] = await Promise.all([
    unexplainedOf(snapshot, named),
    change.removed.length + change.codeless.length === 0 && isWhole(snapshot, seeds, radius),
    runnable(snapshot, [...inside]),
    importingTests(snapshot, change.modules),
    across && radiusAcross(asked, seeds, radius.reached, across, served),
    across && earlier && removedIds.length
      ? radiusAcross({ ...asked, snapshot: earlier }, removedIds, [], across)
      : undefined,
  ]);
  const [matcher, home] = [beyond?.matcher ?? routes.matcher, snapshot.plane];
  const running = runningIt([...seeds, ...gone], radius.reached);
  const tested = new Set(tests.map(({ file }) => file));
  return {
    // `changed` begins with the removed symbols, which only the earlier snapshot has keys for.
    changed: change.changed.map((row, i) => {
      const node = change.removed[i] && removed?.nodes.get(change.removed[i]);
      return node ? { ...row, ...symbolJson(node) } : row;
    }),
    served,
    services: servicesAffected({ matcher, home, files: change.files, served, running, broken: routes.broken }),
    messages: messagesOf(matcher, home, running),
    radius,
    routes,
    unexplained,
    whole,
    tests,
    importing: { ...importing, files: importing.files.filter((file) => !tested.has(file)) },
    across: beyond,
    acrossRemoved: beyondRemoved,
    pathFrom(id) {
      const path: Reached[] = [];
      for (let hop = hops.get(id); hop && !path.includes(hop); hop = hops.get(hop.dst)) path.push(hop);
      return path;
    },
    async nodesAt(ids) {
      const earlierIds = ids.filter((id) => id < 0).map((id) => -id);
      const [now, before] = await Promise.all([
        readNodes(snapshot, ids.filter(isCurrent)),
        readNodes(earlier ?? snapshot, earlierIds),
      ]);
      return (id) => (id > 0 ? now(id) : before(-id));
    },
  };
}
