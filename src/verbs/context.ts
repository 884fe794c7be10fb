import type { Finding, Section } from '../answer/answer.ts';
import { oneLine, type SymbolJson, symbolJson, symbolRow, tally } from '../answer/rows.ts';
import { present, recordOf, sum } from '../common/collections.ts';
import { ACCESSES, type Properties } from '../format/code/schema.ts';
import { acrossAll } from '../query/everywhere/spread.ts';
import { contextSpread } from '../query/everywhere/verbs.ts';
import { aboutAnyNode } from '../query/names/ops-nodes.ts';
import { routesIn } from '../query/names/properties.ts';
import { nameParameter, siteRow } from '../query/names/subject.ts';
import { type Ownership, ownersRow, readOwners } from '../query/owners/owners.ts';
import { callNotes } from '../query/scope/blind-spots.ts';
import { callAgain, cursorParameter, Pager, type Window, within } from '../query/scope/cursor.ts';
import { noCallEdges, outlineNotes } from '../query/scope/outlined.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { type UnexplainedJson, unexplainedOf, unexplainedSection } from '../query/text/unexplained.ts';
import { areAccountedFor } from '../query/text/whole.ts';
import { type Namesakes, type PlacedSite, readNamesakeSites, type UnresolvedSite } from '../snapshot/code/ledger.ts';
import { readNeighbourhood } from '../snapshot/code/neighbourhood.ts';
import type { CodeNode } from '../snapshot/code/nodes.ts';
import { type List, type Role, readLists } from './context/lists.ts';
import { listSections, readUsingLines } from './context/rows.ts';

const DOC_LINES = 12;
const FIRST_UNRESOLVED = 20;

const textOf = (value: unknown): string | null => (typeof value === 'string' && value ? value : null);

function declaration(asked: Asked, node: CodeNode, properties: Properties): Section[] {
  const signature = textOf(properties.signature);
  const doc = textOf(properties.doc_comment)?.split(/\r?\n/).map(oneLine) ?? [];
  const more = (): string => callAgain(asked, 'describe', [node.key]);
  return [
    { items: [symbolRow(node)] },
    { items: signature ? [`signature: ${oneLine(signature.replace(/\s+/g, ' '))}`] : [] },
    ...(doc.length ? [{ title: 'doc', items: doc.slice(0, DOC_LINES), total: doc.length, more }] : []),
    ...(['serves', 'requests'] as const).map((side) => ({
      items: routesIn(properties, side).map((route) => `${side} ${oneLine(route)}`),
    })),
  ];
}

const openRow = ({ type, line, ref, reason }: Omit<UnresolvedSite, 'owner' | 'properties'>): string =>
  `line ${line ?? '?'}  ${oneLine(ref)}${type === 'CALLS' ? '' : `  [${oneLine(type)}]`}  (${oneLine(reason)})`;

async function namesakePage(
  { snapshot }: Asked,
  name: string,
  { first }: Namesakes,
  window: Window,
): Promise<PlacedSite[]> {
  const { offset, limit } = window;
  if (limit === 0 || offset + limit <= first.length) return within(first, window);
  const sites = await readNamesakeSites(snapshot, name, offset, limit);
  return sites.map(({ site: { line, ref, reason }, owner: { file, test } }) => ({ file, line, ref, reason, test }));
}

export type ContextData = Record<'members' | 'callers' | 'callees' | 'edges', List['rows']> & {
  symbol: SymbolJson;
  signature: string | null;
  doc: string | null;
  owners: Ownership[] | null;
  serves: string[];
  requests: string[];
  unexplained: UnexplainedJson;
  totals: { unresolved: number; unresolvedUses: Record<'production' | 'tests', number> };
  cursor: string | null;
};

async function contextOf(asked: Asked, node: CodeNode, cursor: string | undefined): Promise<Finding<ContextData>> {
  const { snapshot } = asked;
  const pager = new Pager(asked, cursor, (next) => callAgain(asked, 'context', [node.key], { cursor: next }));
  const reading = readNeighbourhood(snapshot, node);
  const listing = reading.then((found) => readLists(snapshot, node, found, pager));
  const [around, lists, texts, unexplained, whole, codeowners] = await Promise.all([
    reading,
    listing,
    asked.format === 'json' ? new Map() : readUsingLines(snapshot, node, reading, listing),
    unexplainedOf(snapshot, [node]),
    areAccountedFor(snapshot, [node]),
    readOwners(asked),
  ]);
  const owners = codeowners.file && node.file && !node.external ? codeowners.of(node.file) : null;
  const { namesakes } = around;
  const { properties } = around.details;
  // A body reads far more than it calls, and most reads that are not bound are of plain data.
  const open = around.open.filter(({ type }) => type !== 'REFERENCES' && type !== 'USES_TYPE');
  const hasAccessors = lists.some(({ degree }) => degree.type === ACCESSES && degree.direction === 'in');
  const allUses = callAgain(asked, 'uses', [node.key]);
  const unresolved = pager.list('unresolved', open, FIRST_UNRESOLVED);
  const { production, tests } = namesakes;
  const usesWindow = pager.window('uses', production + tests, namesakes.first.length);
  const unresolvedUses = await namesakePage(asked, node.name, namesakes, usesWindow);

  const rowsOf = (role: Role): List['rows'] => lists.flatMap((list) => (list.role === role ? list.rows : []));
  const totalOf = (role: Role): Record<string, number> => {
    const count = (of: 'production' | 'tests' | 'external'): number =>
      sum(lists.map((list) => (list.role === role ? list.degree[of] : 0)));
    return { production: count('production'), tests: count('tests'), external: count('external') };
  };
  const roles = ['members', 'callers', 'callees', 'edges'] as const;
  const [container] = rowsOf('container');
  const [doubt] = present(
    noCallEdges(snapshot, [node.file]),
    routesIn(properties, 'serves').length && 'it is served, and wire lists the requests that reach it',
    (production + tests > 0 || unexplained.total) && 'lines below hold the name and may use it',
  );
  return {
    status: 'ok',
    data: {
      symbol: symbolJson(node),
      signature: textOf(properties.signature),
      doc: textOf(properties.doc_comment),
      serves: routesIn(properties, 'serves'),
      requests: routesIn(properties, 'requests'),
      owners,
      container: container ? symbolJson(container) : null,
      ...recordOf(roles, rowsOf),
      unresolved: unresolved.shown.map(({ owner: _, properties: __, ...site }) => site),
      unresolvedUses,
      unexplained,
      totals: { ...recordOf(roles, totalOf), unresolved: open.length, unresolvedUses: { production, tests } },
      cursor: pager.finish(),
    },
    sections: [
      ...(pager.continued ? [{ items: [symbolRow(node)] }] : declaration(asked, node, properties)),
      { items: owners && !pager.continued ? [ownersRow(owners)] : [] },
      ...listSections(node, lists, { texts, doubt, continued: pager.continued }),
      ...unresolved.section(`unresolved in its body (${open.length})`, openRow),
      ...usesWindow.section(
        `unresolved sites that use the name ${oneLine(node.name)}, and may mean it (${tally(production, tests)})`,
        unresolvedUses.map(siteRow),
      ),
      ...(pager.continued ? [] : unexplainedSection(unexplained, 'the name', allUses)),
    ],
    notes: [
      ...(hasAccessors ? [`Generated accessors stand for it; their callers are listed by: ${allUses}`] : []),
      ...codeowners.notes,
      ...outlineNotes(snapshot, [node.file]),
      ...callNotes(snapshot, whole && !hasAccessors && open.length === 0),
    ],
  };
}

export const context = defineVerb({
  name: 'context',
  description:
    'Start here for a named symbol. Its declaration, members, callers with lines, callees, other edges, routes and unresolved calls.',
  input: { name: nameParameter, across: acrossAll, cursor: cursorParameter },
  positional: ['name'],
  everywhere: contextSpread,
  run: (input, asked) => aboutAnyNode('context', input, asked, (node) => contextOf(asked, node, input.cursor)),
});
