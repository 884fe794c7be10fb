import type { DeclId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { lastName } from './calls.ts';
import { expression, named } from './expressions.ts';
import { partsOf, type Walk } from './walk.ts';

export interface Decorator {
  node: Syntax;
  /** The dotted name as `Walk.originOf` gives it, such as `functools.cache`. `name` is its last segment. */
  origin: string;
  name: string;
  args: Syntax[];
}

export function decoratorsOf(walk: Walk, whole: Syntax): Decorator[] {
  if (whole.type !== 'decorated_definition') return [];
  return whole.children.flatMap(({ type, children: [node] }) => {
    if (type !== 'decorator' || !node) return [];
    const list = node.field('arguments');
    const origin = walk.originOf(node.field('function') ?? node);
    return [{ node, origin, name: origin.slice(origin.lastIndexOf('.') + 1), args: list ? partsOf(list) : [] }];
  });
}

export const keywordOf = ({ args }: Decorator, name: string): Syntax | undefined =>
  args.find((arg) => arg.type === 'keyword_argument' && arg.field('name')?.text === name)?.field('value');

/** Records the decorators' sites, which start at the declaration that they decorate. */
export function decorate(walk: Walk, id: DeclId, decorators: Decorator[]): void {
  if (decorators.length === 0) return;
  const { facts } = walk;
  facts.decl(id).decorators = decorators.map(({ node }) => {
    const term = node.type === 'call' ? expression(walk, node) : named(walk, node);
    const called = facts.facts.terms[term];
    const head = node.field('function') ?? node;
    walk.site('ANNOTATED_BY', called?.[0] === 'call' ? called[1] : term, lastName(head), head.text);
    return term;
  });
}
