// Parses GraphQL documents, and says which top-level fields an operation asks for.
import type { DefinitionNode, FragmentDefinitionNode, OperationDefinitionNode, SelectionSetNode } from 'graphql';
import { parse } from 'graphql/language/parser.js';
import { HOLE_MARK } from '../../../flow/values.ts';

/** Stands in a document for a name that only run time knows. */
const UNKNOWN_NAME = '_unknown_';
const MAX_TOKENS = 200_000;

/** A hole between definitions is most likely a fragment, and is left out. One within brackets stands as a name. */
function withoutHoles(text: string): string {
  let depth = 0;
  return text.replace(/"(?:[^"\\\n]|\\.)*"|#[^\n]*|[{}()\0]/g, (found) => {
    if (found === '{' || found === '(') depth++;
    if (found === '}' || found === ')') depth--;
    return found.replaceAll(HOLE_MARK, depth > 0 ? UNKNOWN_NAME : '');
  });
}

/** The definitions of a document, or none if it is no GraphQL. */
export function definitionsOf(text: string): readonly DefinitionNode[] {
  try {
    return parse(withoutHoles(text), { noLocation: true, maxTokens: MAX_TOKENS }).definitions;
  } catch {
    return [];
  }
}

export const isOperation = (node: DefinitionNode): node is OperationDefinitionNode =>
  node.kind === 'OperationDefinition';
export const isFragment = (node: DefinitionNode): node is FragmentDefinitionNode => node.kind === 'FragmentDefinition';

/** The fields that a server is asked for. An empty name stands for those that cannot be read. */
export function topFields(
  { selections }: SelectionSetNode,
  fragmentNamed: (name: string) => FragmentDefinitionNode | undefined,
  seen = new Set<string>(),
): string[] {
  return selections.flatMap((selection) => {
    if (selection.directives?.some(({ name }) => name.value === 'client')) return [];
    if (selection.kind === 'InlineFragment') return topFields(selection.selectionSet, fragmentNamed, seen);
    const name = selection.name.value;
    if (selection.kind === 'Field') return name.includes(UNKNOWN_NAME) ? '' : name.startsWith('__') ? [] : name;
    if (seen.has(name)) return [];
    seen.add(name);
    const fragment = fragmentNamed(name);
    return fragment ? topFields(fragment.selectionSet, fragmentNamed, seen) : '';
  });
}
