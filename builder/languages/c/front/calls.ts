// Reads calls, constructions and the initialisers after a constructor's colon.
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { findLocal } from '../../../syntax/walk.ts';
import { MACRO } from './editor.ts';
import { expression, selection, valueName } from './expressions.ts';
import { listItem } from './initialisers.ts';
import { nameTerm, qualifiedOf, templateArguments } from './names.ts';
import { specifiedType, typeName, wrappedName } from './types.ts';
import type { Place } from './walk.ts';

const NAME = /^(?:identifier|qualified_identifier|template_function)$/;
const CAST = /^(?:static|dynamic|reinterpret|const|qobject|qgraphicsitem)_cast$/;
const MAKER = /^make_(?:unique|shared)$/i;

/** An argument that the grammar took for a parameter: `name`, `name()` or `name[…]`. */
function parameterAsArgument(node: Syntax, place: Place): TermId {
  const { walk } = place;
  const [written = node, suffix] = [node.field('type'), node.field('declarator')];
  const name = qualifiedOf(written);
  const isCalled = suffix?.type === 'abstract_function_declarator';
  const term = valueName(name, isCalled, place);
  if (!isCalled) {
    walk.site('REFERENCES', term, place, name.last.node, written);
    expression(suffix?.field('size'), place);
    return suffix ? walk.facts.op('index', term) : term;
  }
  const id = walk.facts.term(['call', term, argumentsOf(partsOf(suffix.field('parameters')), place)]);
  walk.site('CALLS', id, place, name.last.node, written);
  return id;
}

/** `type` is what the arguments initialise, where they may be designated. */
const argumentsOf = (nodes: readonly Syntax[], place: Place, type: TermId = NONE): TermId[] =>
  nodes.map((node) =>
    node.type === 'parameter_declaration'
      ? place.walk.descent.into(parameterAsArgument, node, place)
      : listItem(node, node.type === 'initializer_pair' ? type : NONE, place),
  );

/** The template's arguments within the term of a type, which has been read once and must not give its sites again. */
function argumentsIn(type: TermId, place: Place): TermId[] {
  const term = place.walk.facts.facts.terms[type];
  return term?.[0] === 'op' ? argumentsIn(term[2][0] ?? NONE, place) : term?.[0] === 'type' ? term[2] : [];
}

/** A site that calls a constructor, where the type turns out to be a class that has one. */
export function construction(written: Syntax, type: TermId, args: readonly Syntax[], place: Place): void {
  const name = qualifiedOf(written);
  const [callee, typeArgs] = [nameTerm(name, Space.type, place), argumentsIn(type, place)];
  const term = place.walk.facts.term(['new', callee, argumentsOf(args, place, type), typeArgs]);
  place.walk.site('CALLS', term, place, name.last.node, written);
}

/** `field(…)` or `Base(…)` after a constructor's colon. A parameter of that name does not hide it. */
export function memberInitialiser(node: Syntax, place: Place): void {
  const { walk } = place;
  const [written, list] = partsOf(node);
  if (!written) return;
  const name = qualifiedOf(written);
  const term = nameTerm(name, Space.value | Space.type, { ...place, locals: undefined });
  walk.site('WRITES', term, place, name.last.node, written);
  const id = walk.facts.term(['new', walk.facts.op('class', term), argumentsOf(partsOf(list), place, term)]);
  walk.site('CALLS', id, place, name.last.node, written);
}

/** `(*f)(x)` and `(f)(x)` call `f`. */
function unwrapped(callee: Syntax): Syntax {
  const inner = (callee.type === 'parenthesized_expression' && partsOf(callee)[0]) || callee;
  return (inner.type === 'pointer_expression' && inner.hasToken('*') && inner.field('argument')) || inner;
}

/** A cast to a reference gives just what it names, so its `const` is certain, unlike that of a template's argument. */
function castType(type: TermId, { walk }: Place): TermId {
  const term = walk.facts.facts.terms[type];
  return term?.[0] === 'op' && term[1] === 'doubt' ? (term[2][0] ?? NONE) : type;
}

/** The function in `LOCAL(open)(…)`, where a macro writes its name. */
function wrappedCallee(head: Syntax, place: Place): { term: TermId; name: Syntax } | undefined {
  const [macro, list] = [head.field('function'), head.field('arguments')];
  const [wrapped, name] = [wrappedName(macro, list), partsOf(list).at(-1)];
  if (!wrapped || !name || !MACRO.test(macro?.text ?? '') || findLocal(place.locals, name.text) !== undefined)
    return undefined;
  const { facts, macros } = place.walk;
  return { term: facts.name(place.scope, macros.spell(wrapped), Space.value), name };
}

export function call(node: Syntax, place: Place): TermId {
  const { walk } = place;
  const { facts } = walk;
  const [written, list] = [node.field('function'), node.field('arguments')];
  if (!written || !list) return NONE;
  const head = unwrapped(written);
  const isSelected = head.type === 'field_expression';
  const name =
    isSelected || NAME.test(head.type) ? qualifiedOf((isSelected && head.field('field')) || head) : undefined;
  const typeArgs = templateArguments(name?.last.args, place);
  const args = argumentsOf(partsOf(list), place);
  for (const child of node.children) if (child.type === 'ERROR') expression(child, place);
  if (head.type === 'primitive_type') return specifiedType(head, place);
  if (name && CAST.test(name.last.text))
    return facts.term(['cast', args[0] ?? NONE, castType(typeArgs[0] ?? NONE, place)]);

  let callee: TermId;
  const wrapped = head.type === 'call_expression' ? wrappedCallee(head, place) : undefined;
  if (wrapped) {
    expression(head, place);
    callee = wrapped.term;
  } else if (!name) callee = expression(head, place);
  else if (isSelected) callee = selection(head, name, place);
  else if (head === written) callee = valueName(name, true, place);
  else callee = nameTerm(name, Space.value | Space.type, place);
  const id = facts.term(name?.last.args ? ['call', callee, args, typeArgs] : ['call', callee, args]);
  walk.site('CALLS', id, place, name?.last.node ?? wrapped?.name ?? head, head);

  const made = name && MAKER.test(name.last.text) ? partsOf(name.last.args)[0] : undefined;
  const type = made?.field('declarator') ? undefined : typeName(made?.field('type'));
  if (type) {
    const named = qualifiedOf(type);
    const term = facts.term(['new', nameTerm(named, Space.type, place), args, argumentsIn(typeArgs[0] ?? NONE, place)]);
    walk.site('CALLS', term, place, named.last.node, type);
  }
  // Qt's results are not known, but this one's name says its type, which tells many a pair of overloads apart.
  if (isSelected && name?.last.text === 'toStdString')
    return facts.term(['cast', id, facts.type(facts.member(facts.import('::std'), 'string', Space.type))]);
  return id;
}
