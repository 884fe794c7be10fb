import type { Finding, Section } from '../answer/answer.ts';
import { oneLine, type SymbolJson, symbolJson, symbolRow, tally } from '../answer/rows.ts';
import { recordOf, sum } from '../common/collections.ts';
import type { Properties } from '../format/code/schema.ts';
import { aboutAnyNode } from '../query/names/ops-nodes.ts';
import { routesIn } from '../query/names/properties.ts';
import { nameParameter, siteRow } from '../query/names/subject.ts';
import { callNotes } from '../query/scope/blind-spots.ts';
import { callAgain, cursorParameter, Pager, type Window, within } from '../query/scope/cursor.ts';
import { type Asked, defineVerb } from '../query/scope/verb.ts';
import { type Namesakes, type PlacedSite, readNamesakePage, type UnresolvedSite } from '../snapshot/code/ledger.ts';
import { readNeighbourhood } from '../snapshot/code/neighbourhood.ts';
import type { CodeNode } from '../snapshot/code/nodes.ts';
import { type List, neighbourRow, type Role, readLists } from './context/lists.ts';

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

const openRow = ({ type, line, ref, reason }: Omit<UnresolvedSite, 'owner'>): string =>
  `line ${line ?? '?'}  ${oneLine(ref)}${type === 'CALLS' ? '' : `  [${oneLine(type)}]`}  (${oneLine(reason)})`;

async function usesOf({ snapshot }: Asked, name: string, { first }: Namesakes, window: Window): Promise<PlacedSite[]> {
  const { offset, limit } = window;
  if (limit === 0 || offset + limit <= first.length) return within(first, window);
  return readNamesakePage(snapshot, name, offset, limit);
}

function listSections({ role, title, window, rows }: List, continued: boolean): Section[] {
  if (role === 'callers' && !window.shown && !continued) return [{ items: ['callers: none recorded'] }];
  return window.section(title, rows.map(neighbourRow));
}

export type ContextData = Record<'members' | 'callers' | 'callees' | 'edges', List['rows']> & {
  symbol: SymbolJson;
  signature: string | null;
  doc: string | null;
  serves: string[];
  requests: string[];
  totals: { unresolved: number; unresolvedUses: Record<'production' | 'tests', number> };
  cursor: string | null;
};

async function contextOf(asked: Asked, node: CodeNode, cursor: string | undefined): Promise<Finding<ContextData>> {
  const { snapshot } = asked;
  const pager = new Pager(asked, cursor, (next) => callAgain(asked, 'context', [node.key], { cursor: next }));
  const around = await readNeighbourhood(snapshot, node);
  const { open, namesakes } = around;
  const { properties } = around.details;
  const lists = await readLists(snapshot, node, around, pager);
  const unresolved = pager.list('unresolved', open, FIRST_UNRESOLVED);
  const { production, tests } = namesakes;
  const usesWindow = pager.window('uses', production + tests, namesakes.first.length);
  const unresolvedUses = await usesOf(asked, node.name, namesakes, usesWindow);

  const rowsOf = (role: Role): List['rows'] => lists.flatMap((list) => (list.role === role ? list.rows : []));
  const totalOf = (role: Role): Record<string, number> => {
    const count = (of: 'production' | 'tests' | 'external'): number =>
      sum(lists.map((list) => (list.role === role ? list.degree[of] : 0)));
    return { production: count('production'), tests: count('tests'), external: count('external') };
  };
  const roles = ['members', 'callers', 'callees', 'edges'] as const;
  const [container] = rowsOf('container');
  return {
    status: 'ok',
    data: {
      symbol: symbolJson(node),
      signature: textOf(properties.signature),
      doc: textOf(properties.doc_comment),
      serves: routesIn(properties, 'serves'),
      requests: routesIn(properties, 'requests'),
      container: container ? symbolJson(container) : null,
      ...recordOf(roles, rowsOf),
      unresolved: unresolved.shown.map(({ owner: _, ...site }) => site),
      unresolvedUses,
      totals: { ...recordOf(roles, totalOf), unresolved: open.length, unresolvedUses: { production, tests } },
      cursor: pager.finish(),
    },
    sections: [
      ...(pager.continued ? [{ items: [symbolRow(node)] }] : declaration(asked, node, properties)),
      ...lists.flatMap((list) => listSections(list, pager.continued)),
      ...unresolved.section(`unresolved in its body (${open.length})`, openRow),
      ...usesWindow.section(
        `unresolved sites that use the name ${oneLine(node.name)}, and may mean it (${tally(production, tests)})`,
        unresolvedUses.map(siteRow),
      ),
    ],
    notes: callNotes(snapshot),
  };
}

export const context = defineVerb({
  name: 'context',
  description:
    'Start here for a named symbol. Its declaration, members, callers with lines, callees, other edges, routes and unresolved calls.',
  input: { name: nameParameter, cursor: cursorParameter },
  positional: ['name'],
  run: (input, asked) => aboutAnyNode('context', input, asked, (node) => contextOf(asked, node, input.cursor)),
});
