// Reads types, which C writes in two halves: a specifier (`const char`) and a declarator (`*names[4]`).
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { record } from './classes.ts';
import { expression, valueName } from './expressions.ts';
import { nameTerm, qualifiedOf, templateArguments } from './names.ts';
import type { Place } from './walk.ts';

const NAMED = /^(?:type_identifier|qualified_identifier|template_type|dependent_type)$/;
const NAME =
  /identifier$|^(?:destructor_name|operator_name|operator_cast|template_function|template_method|primitive_type)$/;
const RECORD = /^(?:class|struct|union|enum)_specifier$/;

export const isRecord = (node: Syntax | undefined): boolean => RECORD.test(node?.type ?? '');

/** The name in a type that is written by its name. */
export function typeName(node: Syntax | undefined): Syntax | undefined {
  if (!node || !NAMED.test(node.type)) return undefined;
  return node.type === 'dependent_type' ? node.children[0] : node;
}

function builtIn({ text }: Syntax): string {
  const name = text.replace(/\s+/g, ' ');
  return name === 'unsigned' ? 'unsigned int' : name.replace(/(?<=long|short) int$/, '');
}

function read(node: Syntax, place: Place): TermId {
  const { walk } = place;
  if (isRecord(node)) return record(node, place);
  if (node.type === 'primitive_type' || node.type === 'sized_type_specifier') return walk.primitive(builtIn(node));
  if (node.type === 'decltype') return expression(partsOf(node)[0], place);
  const written = typeName(node);
  if (!written) return NONE;
  const name = qualifiedOf(written);
  const term = nameTerm(name, Space.type, place);
  // The `SIZE` of `Buffer<SIZE>` is spelled like a type.
  const mayBeValue = node.parent?.parent?.type === 'template_argument_list' && node.parent.text === node.text;
  const named = mayBeValue && !name.last.args ? valueName(name, false, place) : term;
  walk.site('USES_TYPE', named, place, name.last.node, written);
  return walk.facts.type(term, templateArguments(name.last.args, place));
}

/** An instance of what a type specifier names. */
export const specifiedType = (node: Syntax | undefined, place: Place): TermId =>
  node ? place.walk.descent.into(read, node, place) : NONE;

export const isConst = (node: Syntax): boolean =>
  node.children.some(({ type, text }) => type === 'type_qualifier' && text === 'const');

/** The type of a declaration, a parameter or a cast, with its `const`. */
export function qualifiedType(node: Syntax, place: Place): TermId {
  const type = specifiedType(node.field('type'), place);
  const isConstant = node.children.some(({ type, text }) => type === 'type_qualifier' && text === 'constexpr');
  const head = node.field('declarator')?.type ?? '';
  // `constexpr` makes a variable constant, but not what a function returns or a pointer points to.
  return isConst(node) ||
    (isConstant && head === 'init_declarator' && !/^\W/.test(node.field('declarator')?.text ?? ''))
    ? place.walk.constant(type)
    : type;
}

/** What a declarator says. A reference has the type of what it refers to. */
export interface Declarator {
  name: Syntax | undefined;
  /** The type of the variable, or of what the function returns. */
  type: TermId;
  /** The part with the parameters, where a function is declared. */
  function: Syntax | undefined;
  value: Syntax | undefined;
  /** The declarator's `*` and `&` marks, as written. */
  marks: string;
  /** `&` or `&&`, where the declarator is a reference. */
  reference?: string;
  isArray?: boolean;
  /** `LOCAL(open)`, where a macro writes the name. `name` is then its last argument. */
  wrapped?: string;
}

const innerOf = (node: Syntax): Syntax | undefined =>
  node.field('declarator') ??
  node.children.find(({ type, role }) => !role && (/declarator$/.test(type) || NAME.test(type)));

export function declaredName(declarator: Syntax): Syntax | undefined {
  let node: Syntax | undefined = declarator;
  while (node && !NAME.test(node.type)) node = innerOf(node);
  return node;
}

function namesFunction(node: Syntax): boolean {
  let inner = innerOf(node);
  while (inner?.type === 'parenthesized_declarator' || inner?.type === 'attributed_declarator') inner = innerOf(inner);
  return NAME.test(inner?.type ?? '');
}

/** A macro with words for arguments, as one name: `LOCAL(open)`. */
export function wrappedName(macro: Syntax | undefined, list: Syntax | undefined): string | undefined {
  if (!macro || !list || !/^(?:field_)?identifier$/.test(macro.type) || list.end - list.start > 200) return undefined;
  const args = list.text.replace(/\s*([(,)])\s*/g, '$1');
  return /^\((?:\w+,)*[A-Za-z_]\w*\)$/.test(args) ? macro.text + args : undefined;
}

export function declaratorOf(outermost: Syntax | undefined, specified: TermId, place: Place): Declarator {
  const { walk } = place;
  const found: Declarator = { name: undefined, type: specified, function: undefined, value: undefined, marks: '' };
  for (let node = outermost; node && !found.name; node = innerOf(node)) {
    const { type } = node;
    if (NAME.test(type) || type === 'structured_binding_declarator') found.name = node;
    else if (type === 'init_declarator') found.value = node.field('value');
    else if (type.endsWith('reference_declarator')) {
      found.reference = node.tokens[0]?.type ?? '';
      found.marks += found.reference;
    } else if (type.endsWith('pointer_declarator') || type.endsWith('array_declarator')) {
      expression(node.field('size'), place);
      found.type = walk.pointer(found.type);
      found.marks += '*';
      found.isArray = type.endsWith('array_declarator') && (found.isArray ?? true);
      found.reference = undefined;
    } else if (type.endsWith('function_declarator')) {
      // No function returns a function, so in `int LOCAL(open)(void)` the first brackets are a macro's.
      const inner = innerOf(node);
      const list = inner?.type === 'function_declarator' ? inner.field('parameters') : undefined;
      found.wrapped = wrappedName(inner?.field('declarator'), list);
      if (found.wrapped) [found.function, found.name] = [node, partsOf(list).at(-1)];
      else if (namesFunction(node)) found.function = node;
      else found.type = functionType(node, found.type, place);
    }
  }
  const last = found.name && qualifiedOf(found.name).last.node;
  if (last?.type === 'operator_cast') found.function = last.field('declarator');
  return found;
}

export function functionType(node: Syntax, result: TermId, place: Place): TermId {
  const { facts } = place.walk;
  for (const param of partsOf(node.field('parameters'))) {
    const [written, declarator] = [param.field('type'), param.field('declarator')];
    const name = declarator && declaredName(declarator);
    specifiedType(written, place);
    if (name) facts.local(name.start);
  }
  return facts.ref(facts.declare({ kind: 'function', name: '', parent: place.parent, type: result }));
}

/** The type in a cast, an alias or a template's argument. */
export function describedType(node: Syntax | undefined, place: Place): TermId {
  if (node?.type !== 'type_descriptor') return specifiedType(node, place);
  return declaratorOf(node.field('declarator'), qualifiedType(node, place), place).type;
}
