// Reads the members of a class. All are declared before any body is read, since a body may assign a later property.
import { type Decl, type DeclId, NONE } from '../../../facts/facts.ts';
import { located, partsOf, positionOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { attributesOf } from './calls.ts';
import { typedVariable } from './doc-types.ts';
import { docblockOf, tagsNamed } from './docblocks.ts';
import { expression } from './expressions.ts';
import { declareFunction, headOf, readFunction, variableOf } from './functions.ts';
import type { Class, Place } from './place.ts';
import { readTestTags } from './tests.ts';
import { bestType, declaredType } from './types.ts';
import { Variables } from './variables.ts';
import { Sought } from './vocabulary.ts';

export type InClass = Place & { class: Class };

/** Reads what is left of a member once all are declared. */
type Rest = () => void;

/** In `public private(set)`, the second word restricts only writing. */
function modifiersOf(node: Syntax): Pick<Decl, 'visibility' | 'static'> {
  const written = node.children.find(({ type, children }) => type === 'visibility_modifier' && children.length === 0);
  return { visibility: written?.text.toLowerCase() ?? 'public', static: node.child('static_modifier') && true };
}

export function declareProperty(variable: Syntax, whole: Syntax, details: Partial<Decl>, at: InClass): DeclId {
  const name = variable.children[0] ?? variable;
  const decl = { kind: 'variable', name: name.text, parent: at.class.decl, label: 'Field', ...details } as const;
  const id = at.file.b.define(at.class.members, { ...decl, ...positionOf(name, whole) }, Sought.property);
  at.class.properties.set(`$${name.text}`, id);
  return id;
}

/** What a property's `get` and `set` hooks use counts for the property. */
function readHooks(holder: Syntax, property: DeclId, at: Place): void {
  const { b } = at.file;
  for (const hook of partsOf(holder.child('property_hook_list'))) {
    const variables = new Variables(b);
    const owner = b.declare({ kind: 'function', name: '', parent: property });
    variables.assign('$value', NONE, owner, b.decl(property).type);
    readFunction(hook, docblockOf(hook), { ...at, owner, variables });
  }
}

function properties(node: Syntax, at: InClass): Rest[] {
  const { b } = at.file;
  const doc = docblockOf(node);
  const elements = node.children.filter(({ type }) => type === 'property_element');
  return elements.map((element) => {
    const signature = headOf(node, node.child('property_hook_list'), at);
    const details = { ...modifiersOf(node), signature, doc: doc.prose };
    const owner = declareProperty(element.field('name') ?? element, node, details, at);
    const inner = { ...at, owner };
    const [documented] = tagsNamed(doc, /^var$/).map((tag) => typedVariable(tag, inner).type);
    b.decl(owner).type = bestType(declaredType(node.field('type'), inner), documented, inner);
    return () => {
      const value = element.field('default_value');
      b.decl(owner).decorators = attributesOf(node, inner);
      if (value) b.assign(owner, expression(value, inner));
      readHooks(node, owner, inner);
    };
  });
}

/** Declares the constants of a `const` line, in a class or in a namespace. */
export function constants(node: Syntax, at: Place): Rest[] {
  const { b } = at.file;
  const elements = node.children.filter(({ type }) => type === 'const_element');
  return elements.map((element) => {
    const [name = element, value] = partsOf(element);
    const details = { label: 'Constant', signature: headOf(node, undefined, at), doc: docblockOf(node).prose };
    const decl: Decl = { kind: 'variable', ...located(node, name, at), ...details };
    const owner = at.class
      ? b.define(at.class.members, { ...decl, ...modifiersOf(node), static: true }, Sought.constant)
      : b.declare({ ...decl, extra: { phpNamespace: at.names.namespace } });
    return () => {
      const inner = { ...at, owner };
      declaredType(node.field('type'), inner);
      b.decl(owner).decorators = attributesOf(node, inner);
      b.assign(owner, expression(value, inner));
    };
  });
}

function enumCase(node: Syntax, at: InClass): Rest[] {
  const { b } = at.file;
  const details = { label: 'EnumMember', signature: headOf(node, undefined, at), doc: docblockOf(node).prose };
  const decl: Decl = { kind: 'variable', ...located(node, node.field('name') ?? node, at), ...details, static: true };
  const owner = b.define(at.class.members, { ...decl, type: b.type(b.ref(at.class.decl)) }, Sought.constant);
  const rest = (): void => {
    const value = node.field('value');
    b.decl(owner).decorators = attributesOf(node, { ...at, owner });
    if (value) b.assign(owner, expression(value, { ...at, owner }));
  };
  return [rest];
}

function method(node: Syntax, at: InClass): Rest[] {
  const { b } = at.file;
  const name = node.field('name');
  if (!name) return [];
  const doc = docblockOf(node);
  const label = name.text.toLowerCase() === '__construct' ? 'Constructor' : 'Method';
  const details = { label, ...modifiersOf(node), abstract: node.field('body') ? undefined : true };
  const owner = b.define(at.class.members, { ...declareFunction(node, name, doc, at), ...details }, Sought.function);
  const promoted = partsOf(node.field('parameters'))
    .filter(({ type }) => type === 'property_promotion_parameter')
    .map((parameter): Rest => {
      const signature = headOf(parameter, parameter.child('property_hook_list'), at);
      const more = { ...modifiersOf(parameter), signature, doc: docblockOf(parameter).prose };
      const property = declareProperty(variableOf(parameter) ?? parameter, parameter, more, at);
      return () => readHooks(parameter, property, at);
    });
  const rest = (): void => {
    const inner = { ...at, owner, variables: new Variables(b) };
    readTestTags(node, doc, inner);
    readFunction(node, doc, inner);
  };
  return [rest, ...promoted];
}

const MEMBERS: Readonly<Record<string, ((node: Syntax, at: InClass) => Rest[]) | undefined>> = {
  property_declaration: properties,
  const_declaration: constants,
  enum_case: enumCase,
  method_declaration: method,
};

/** `declared` is called when the written members are declared, and before any body is read. */
export function readMembers(nodes: readonly Syntax[], at: InClass, declared: () => void): void {
  const members = nodes.flatMap((node) => (node.type === 'ERROR' ? node.children : [node]));
  const rests = members.flatMap((node) => MEMBERS[node.type]?.(node, at) ?? []);
  declared();
  for (const rest of rests) rest();
}
