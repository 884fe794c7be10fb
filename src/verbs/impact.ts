import { z } from 'zod';
import type { Finding } from '../answer/answer.ts';
import { oneLine, type SymbolJson, symbolJson, symbolRow, tally } from '../answer/rows.ts';
import { groupBy, pluck, present } from '../common/collections.ts';
import { counted } from '../common/counted.ts';
import { ACCESSES, codeMeta } from '../format/code/schema.ts';
import type { Snapshot } from '../format/snapshot.ts';
import { withOnward } from '../query/across/onward.ts';
import type { Reach } from '../query/across/peers.ts';
import { radiusAcross } from '../query/across/radius.ts';
import { type AcrossData, acrossParameter, acrossPart } from '../query/across/sections.ts';
import { about, nameParameter } from '../query/names/subject.ts';
import { callNotes } from '../query/scope/blind-spots.ts';
import { callAgain, cursorParameter, Pager } from '../query/scope/cursor.ts';
import { noCallEdges, outlineNotes } from '../query/scope/outlined.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { type UnexplainedJson, unexplainedOf, unexplainedSection } from '../query/text/unexplained.ts';
import { isWhole } from '../query/text/whole.ts';
import { messagesOf, messagesPart, type Receiver, runningIt } from '../query/walk/messages.ts';
import { type Radius, type Reached, walkRadius } from '../query/walk/radius.ts';
import { namedServed, servedNotes, withRequests } from '../query/walk/requests.ts';
import { RouteReach } from '../query/walk/routes.ts';
import { idsOfStep, type ReachedJson, reachedJson, reachedRow } from '../query/walk/rows.ts';
import { membersOf } from '../query/walk/steps.ts';
import { Matcher, spell } from '../query/wire/match.ts';
import { readNamesakes } from '../snapshot/code/ledger.ts';
import { type CodeNode, nodesAt, readNodes } from '../snapshot/code/nodes.ts';
import { readWire } from '../snapshot/code/wire.ts';

const [DEFAULT_DEPTH, MAX_DEPTH] = [3, 6];
const FIRST_ROWS = 60;

function countsOf(snapshot: Snapshot, reached: readonly Reached[]): { production: number; tests: number } {
  const tests = reached.filter(({ src }) => src >= codeMeta(snapshot).firstTest).length;
  return { production: reached.length - tests, tests };
}

function boundNotes({ endedBy, reached }: Radius, depth: number): string[] {
  const deeper = depth < MAX_DEPTH ? ` (depth goes to ${MAX_DEPTH})` : '';
  return present(
    endedBy === 'depth' && `The walk stopped at depth ${depth}; more may lie beyond${deeper}.`,
    endedBy === 'budget' &&
      `The walk ran out of its budget at distance ${reached.at(-1)?.distance ?? 1}, so the counts are lower bounds.`,
  );
}

/** The matcher of a plane's own endpoints, if it publishes anything. */
const publishersOf = async (snapshot: Snapshot): Promise<Matcher | undefined> =>
  codeMeta(snapshot).publishes && new Matcher([{ ...(await readWire(snapshot)), plane: snapshot.plane }]);

type Input = { depth: number; across?: Reach; cursor?: string };

export type ImpactData = {
  symbol: SymbolJson;
  reached: ReachedJson[];
  routes: (SymbolJson & { route: string })[];
  receivers: Receiver[];
  totals: Record<'production' | 'tests' | 'routes' | 'members' | 'receivers', number>;
  unexplained: UnexplainedJson;
  across?: AcrossData;
};

async function impactOf(asked: Asked, node: CodeNode, { depth, across, cursor }: Input): Promise<Finding<ImpactData>> {
  const { snapshot } = asked;
  const flags = { depth: depth === DEFAULT_DEPTH ? undefined : depth, across };
  const pager = new Pager(asked, cursor, (next) => callAgain(asked, 'impact', [node.key], { ...flags, cursor: next }));
  const [members, served, namesakes] = await Promise.all([
    membersOf(snapshot, node),
    namedServed(snapshot),
    readNamesakes(snapshot, node.name),
  ]);
  const reach = new RouteReach(served, new Set([node.id, ...members]));
  const radius = await walkRadius(snapshot, [node.id, ...members], depth, withRequests(snapshot, served, reach));
  const inside = new Set([node.id, ...members, ...radius.reached.map(({ src }) => src)]);
  const allRoutes = reach.routes(inside);
  const routeList = pager.list('routes', allRoutes, FIRST_ROWS);
  const rings = [...groupBy(radius.reached, ({ distance }) => distance)].map(([distance, all]) => ({
    distance,
    ...pager.list(`d${distance}`, all, FIRST_ROWS),
    ...countsOf(snapshot, all),
  }));
  const shown = rings.flatMap((ring) => ring.shown);
  const accessors = radius.reached.flatMap(({ src, type, dst }) => (type === ACCESSES && dst === node.id ? src : []));
  const [nodeAt, unexplained, whole] = await Promise.all([
    readNodes(snapshot, [...shown.flatMap(idsOfStep), ...pluck(routeList.shown, 'id')], [node]),
    nodesAt(snapshot, accessors).then((others) => unexplainedOf(snapshot, [node, ...others])),
    isWhole(snapshot, [node.id, ...members], radius),
  ]);
  const routes = routeList.shown.map((site) => ({ route: spell(site), ...symbolJson(nodeAt(site.id)) }));
  const { production, tests } = countsOf(snapshot, radius.reached);
  const atLeast = radius.endedBy === 'budget';
  const whom = members.length ? `it or its ${counted(members.length, 'member')}` : 'it';
  const open = namesakes.production + namesakes.tests;
  const unreached = allRoutes.length
    ? `nothing in this plane is seen to reach ${whom}, but it is served, so its callers may lie elsewhere`
    : open || unexplained.total !== 0
      ? `no edge reaches ${whom}, but lines that hold the name may use it`
      : `nothing recorded reaches ${whom}`;
  const lack = noCallEdges(snapshot, [node.file]);
  const summary = radius.reached.length
    ? `reaching ${whom} within depth ${depth}: ${atLeast ? 'at least ' : ''}${counted(production + tests, 'symbol')}${tests ? ` (${production} production, ${tests} in tests)` : ''}`
    : lack
      ? `what reaches ${whom} is not known, since ${lack}`
      : unreached;
  const direct = across && (await radiusAcross(asked, [node.id, ...members], radius.reached, across, allRoutes));
  const goesOn = direct && across === 'all';
  const beyond = goesOn ? await withOnward(asked, [node.id, ...members], radius.reached, depth, direct) : direct;
  const part = beyond && acrossPart(beyond, snapshot.plane, pager);
  const matcher = beyond ? beyond.matcher : await publishersOf(snapshot);
  const messages = messagesOf(matcher, snapshot.plane, runningIt([node.id, ...members], radius.reached));
  const sent = messagesPart(messages, snapshot.plane, pager, !!beyond);
  return {
    status: 'ok',
    data: {
      symbol: symbolJson(node),
      depth,
      reached: shown.map((each) => reachedJson(each, nodeAt)),
      routes,
      receivers: sent.shown,
      totals: {
        production,
        tests,
        routes: allRoutes.length,
        members: members.length,
        receivers: messages.receivers.length,
      },
      distances: rings.map((ring) => ({ distance: ring.distance, production: ring.production, tests: ring.tests })),
      endedBy: radius.endedBy,
      unexplained,
      across: part?.data,
      cursor: pager.finish(),
    },
    sections: [
      { items: [symbolRow(node)] },
      { items: [summary] },
      ...rings.flatMap((ring) =>
        ring.section(`distance ${ring.distance} (${tally(ring.production, ring.tests)})`, (each) =>
          reachedRow(reachedJson(each, nodeAt), node.key),
        ),
      ),
      ...routeList.section(
        `routes (${allRoutes.length})`,
        (site) => `${oneLine(spell(site))}  ${symbolRow(nodeAt(site.id))}`,
      ),
      ...sent.sections,
      ...(pager.continued ? [] : unexplainedSection(unexplained, 'the name', callAgain(asked, 'uses', [node.key]))),
      ...(part?.sections ?? []),
    ],
    notes: [
      ...(beyond?.notes ?? []),
      ...boundNotes(radius, depth),
      ...servedNotes(allRoutes, !!beyond),
      ...sent.notes,
      ...(open
        ? [`The name ${oneLine(node.name)} is also used at ${counted(open, 'unresolved site')}, which uses lists.`]
        : []),
      ...outlineNotes(snapshot, [node.file]),
      ...callNotes(snapshot, whole),
    ],
  };
}

export const impact = defineVerb({
  name: 'impact',
  description:
    'What a change to a symbol may break. Everything that reaches it (for a type, also its members) by distance, and the routes among that.',
  input: {
    name: nameParameter,
    depth: z.number().int().min(1).max(MAX_DEPTH).default(DEFAULT_DEPTH),
    across: acrossParameter,
    cursor: cursorParameter,
  },
  positional: ['name'],
  everywhere: 'from its declaration',
  bare: ['across'],
  run: ({ name, ...input }, asked) =>
    about(asked, name, (node) => impactOf(asked, node, input), { cursor: input.cursor }),
});
