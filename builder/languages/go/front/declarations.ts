// Reads `var`, `const` and `type` declarations.
import { type Decl, type DeclId, NONE, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression } from './expressions.ts';
import { docAbove, nodeFields } from './nodes.ts';
import { typeBody, typeOf, typeParameters } from './types.ts';
import type { Walk } from './walk.ts';

const MAX_HEAD = 120;
const TYPE_LABELS: Record<string, string | undefined> = { struct_type: 'Struct', interface_type: 'Interface' };

/** The entries of an `import`, `var`, `const` or `type`, grouped or not. */
export const specsOf = (node: Syntax): Syntax[] =>
  partsOf(node).flatMap((part) => (part.type.endsWith('_list') ? partsOf(part) : part));

/** The node fields of one entry. If it stands on its keyword's line, it takes the doc comment above that keyword. */
function specFields(label: string, name: Syntax, spec: Syntax, declaration: Syntax, head: string): Partial<Decl> {
  const text = head.length > MAX_HEAD ? `${head.slice(0, MAX_HEAD)}…` : head;
  const fields = nodeFields(label, name, spec, `${declaration.tokens[0]?.type} ${text}`);
  return spec.line === declaration.line ? { ...fields, doc: docAbove(declaration) } : fields;
}

/** Reads the right side of an assignment, and returns a value for each of the `count` names on the left. */
export function valuesFor(walk: Walk, count: number, right: Syntax | undefined): TermId[] {
  const nodes = right?.type === 'expression_list' ? partsOf(right) : right ? [right] : [];
  const values = nodes.map((node) => expression(walk, node));
  const [only = NONE] = values;
  if (count < 2 || values.length !== 1) return values;
  // An index, an assertion and a receive can each give a second value, which only says whether it worked.
  const isCommaOk = /^(?:index_expression|type_assertion_expression|unary_expression)$/.test(nodes[0]?.type ?? '');
  return isCommaOk ? [only] : Array.from({ length: count }, (_, i) => walk.facts.term(['item', only, i]));
}

export function declareLocal(walk: Walk, name: string, fields: Partial<Decl>): void {
  if (name !== '_') walk.bind(name, walk.facts.declare({ kind: 'variable', name, parent: walk.owner, ...fields }));
}

/** A variable keeps the type of its first value, whatever it is given later. */
export function reassign({ facts }: Walk, variable: TermId | undefined, value: TermId): void {
  const term = facts.facts.terms[variable ?? NONE];
  if (term?.[0] !== 'decl' || facts.decl(term[1]).kind !== 'variable') return;
  facts.decl(term[1]).type ??= facts.decl(term[1]).value;
  facts.assign(term[1], value);
}

export function valueDeclaration(walk: Walk, node: Syntax): void {
  const { facts } = walk;
  const isTop = walk.function === undefined;
  const label = node.type === 'const_declaration' ? 'Constant' : 'Variable';
  let repeated: TermId | undefined;
  for (const spec of specsOf(node)) {
    const [names, written, right] = [spec.fields('name'), spec.field('type'), spec.field('value')];
    if (names.length === 0) expression(walk, spec);
    const ids = names.map((name): DeclId | undefined => {
      if (name.text === '_') return undefined;
      if (!isTop) walk.declares(name);
      const decl: Decl = { kind: 'variable', name: name.text, parent: walk.owner };
      return isTop
        ? facts.define(facts.top, { ...decl, ...specFields(label, name, spec, node, spec.text) })
        : facts.declare(decl);
    });
    const [type, values] = walk.within(
      { owner: isTop ? (ids[0] ?? walk.owner) : walk.owner },
      () => [written && typeOf(walk, written), valuesFor(walk, names.length, right)] as const,
    );
    if (right || written) repeated = type ?? values[0];
    ids.forEach((id, i) => {
      if (id === undefined) return;
      Object.assign(facts.decl(id), { type: right ? type : repeated, value: values[i] });
      if (!isTop) walk.bind(facts.decl(id).name, id);
    });
  }
}

export function typeDeclaration(walk: Walk, node: Syntax): void {
  const { facts } = walk;
  for (const spec of specsOf(node)) {
    const [name, written] = [spec.field('name'), spec.field('type')];
    if (!name) continue;
    const shape = TYPE_LABELS[written?.type ?? ''];
    const isAlias = spec.type === 'type_alias' && !shape;
    const head = shape && written ? walk.text.slice(spec.start, written.start) + shape.toLowerCase() : spec.text;
    const fields = specFields(shape ?? (isAlias ? 'TypeAlias' : 'Type'), name, spec, node, head);
    const id = facts.declare({ kind: isAlias ? 'alias' : 'type', name: name.text, parent: walk.owner, ...fields });
    if (walk.function === undefined) facts.bind(facts.top, name.text, facts.ref(id));
    else walk.bind(name.text, id);
    walk.within({ owner: id }, () => {
      typeParameters(walk, id, spec.field('type_parameters'));
      typeBody(walk, id, written);
    });
  }
}
