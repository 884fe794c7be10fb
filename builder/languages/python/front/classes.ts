// Declares a class, with its bases and the fields that its methods assign.
import { docOf } from '../../../facts/builder.ts';
import { type DeclId, NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { addTypeParameter, annotation, subscripted, typeParameters } from './annotations.ts';
import { variableNode } from './assignments.ts';
import { lastName } from './calls.ts';
import { clauseBody } from './control.ts';
import { decorate, decoratorsOf } from './decorators.ts';
import { expression, named } from './expressions.ts';
import { Frame } from './frame.ts';
import { headOf } from './functions.ts';
import { docstringOf } from './strings.ts';
import { nodeFields, partsOf, type Walk } from './walk.ts';

/** Binds the members of a module or a class: each name gets the value that it has at the end of the body. */
export function bindMembers({ facts }: Walk, { flow, given, scope, variables, overloads }: Frame): void {
  const isAssignment = (id: TermId): boolean => {
    const term = facts.facts.terms[id];
    return term?.[0] === 'decl' && facts.decl(term[1]).kind === 'variable';
  };
  for (const [name, terms] of given) {
    const variable = terms.every(isAssignment) ? variables?.get(name) : undefined;
    const last = variable === undefined ? (flow.get(name) ?? facts.union(terms)) : facts.ref(variable);
    const signatures = overloads?.get(name)?.map((id) => facts.ref(id));
    for (const term of signatures?.[0] === last ? signatures : [last]) facts.bind(scope, name, term);
  }
}

/** Each name that the methods assign through their receiver is a field, placed in `__init__` where that assigns it. */
function declareFields(walk: Walk, body: Frame): void {
  const { facts } = walk;
  const writes = body.fields ?? [];
  for (const { name, statement, value, type } of writes.sort((a, b) => +b.inConstructor - +a.inConstructor)) {
    const isNew = !body.given.has(name.text);
    if (!isNew && !body.variables?.has(name.text)) continue;
    const id = variableNode(walk, body, name, statement);
    if (isNew) {
      facts.decl(id).extra = { instance: true };
      body.bind(name.text, facts.ref(id));
    }
    facts.decl(id).type ??= type;
    if (value !== undefined) facts.assign(id, value);
  }
}

/** `Generic[A, B]` fixes the order of the type parameters, wherever it stands among the bases. */
function readBases(walk: Walk, id: DeclId, list: Syntax[]): void {
  const { facts } = walk;
  const decl = facts.decl(id);
  const bases = list.map((node) => {
    const [head = node, args = []] = subscripted(node) ?? [];
    return { head, args, marker: /^(?:typing\.)?(Generic|Protocol)$/.exec(walk.originOf(head))?.[1] };
  });
  for (const { args, marker } of bases) {
    if (marker === 'Protocol') Object.assign(decl, { label: 'Interface', abstract: true });
    for (const arg of marker ? args : []) addTypeParameter(walk, id, arg.text, [facts.type(expression(walk, arg))]);
  }
  walk.generic = id;
  decl.bases = bases.flatMap(({ head, args, marker }) => {
    if (marker && !walk.top.given.get(marker)?.some((term) => facts.facts.terms[term]?.[0] === 'decl')) return [];
    const base = named(walk, head);
    if (head.field('name')?.text === 'metaclass') decl.extra = { ...decl.extra, metaclass: base };
    if (head.type === 'keyword_argument' || head.type === 'dictionary_splat') return [];
    walk.site('EXTENDS', base, lastName(head), head.text);
    return [base === NONE ? NONE : facts.type(base, marker ? [] : args.map((arg) => annotation(walk, arg)))];
  });
  walk.generic = undefined;
}

export function classDefinition(walk: Walk, node: Syntax, whole: Syntax): void {
  const { facts, frame } = walk;
  const [name, block, list] = [node.field('name'), node.field('body'), node.field('superclasses')];
  if (!name || !block) return void node.children.map((child) => expression(walk, child));
  const id = facts.declare({
    kind: 'type',
    name: name.text,
    parent: frame.decl,
    ...nodeFields('Class', name, whole),
    signature: headOf(walk, node),
    doc: docOf(docstringOf(block)),
    members: facts.scope(NONE),
  });
  const body = new Frame('class', frame, id, block);
  body.scope = facts.decl(id).members ?? NONE;
  walk.within(frame, id, () => {
    decorate(walk, id, decoratorsOf(walk, whole));
    walk.typeScope = new Map();
    typeParameters(walk, id, node.field('type_parameters'));
    readBases(walk, id, list ? partsOf(list) : []);
    walk.within(body, id, () => clauseBody(walk, node));
  });
  declareFields(walk, body);
  bindMembers(walk, body);
  frame.bind(name.text, facts.ref(id));
}
