// Reads classes, interfaces, traits and enums: their bases, and the members that only their docblocks declare.
import { signatureOf } from '../../../facts/builder.ts';
import { type Decl, type DeclId, NONE, type SiteKind, type TermId } from '../../../facts/facts.ts';
import { located, partsOf, use } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { attributesOf } from './calls.ts';
import { TagReader, withDocTypes } from './doc-types.ts';
import { type Docblock, docblockOf, type Tag, tagsNamed } from './docblocks.ts';
import { headOf } from './functions.ts';
import { type InClass, readMembers } from './members.ts';
import { classTerm, fullName, fullTerm, isName, useClass } from './names.ts';
import type { Class, Place } from './place.ts';
import { Sought } from './vocabulary.ts';

export const CLASS_LABELS: Readonly<Record<string, string | undefined>> = {
  class_declaration: 'Class',
  interface_declaration: 'Interface',
  trait_declaration: 'Trait',
  enum_declaration: 'Enum',
};

/** The bases that a clause names, each with the type arguments that a tag such as `@extends Base<Foo>` gives it. */
function basesIn(clause: Syntax | undefined, kind: SiteKind, tagged: readonly TermId[], at: InClass): TermId[] {
  const { b } = at.file;
  return partsOf(clause)
    .filter(isName)
    .map((name) => {
      // An anonymous class is no node, so the function around it only uses the type.
      const named = useClass(name, at, b.decl(at.owner).label ? kind : 'USES_TYPE');
      return tagged.find((id) => b.facts.terms[id]?.[0] === 'type' && b.facts.terms[id][1] === named) ?? b.type(named);
    });
}

const rolesIn = <Role extends string>(
  clauses: readonly (Syntax | undefined)[],
  role: Role,
  { names }: Place,
): [string, Role][] =>
  clauses
    .flatMap(partsOf)
    .filter(isName)
    .map(({ text }) => [fullName(text, names), role]);

const taggedBases = (doc: Docblock, at: Place): TermId[] =>
  tagsNamed(doc, /^(?:template-)?(?:extends|implements|use)$/).map((tag) => new TagReader(tag, at).type());

/** Binds `A::talk insteadof B` and `talk as speak` in the class itself, where they outrank what its traits give. */
function readTraitRules(line: Syntax, traits: readonly TermId[], at: InClass): void {
  const { b } = at.file;
  for (const rule of partsOf(line.child('use_list'))) {
    const [source, ...rest] = partsOf(rule);
    const [trait, method = source] = source?.type === 'name' ? [] : partsOf(source);
    if (!method) continue;
    const from = trait ? b.type(useClass(trait, at)) : b.union([...traits]);
    const term = use('REFERENCES', b.member(from, method.text, Sought.function), method, source ?? method, at);
    const isChoice = rule.type === 'use_instead_of_clause';
    if (isChoice) for (const other of rest.filter(isName)) useClass(other, at);
    const name = isChoice ? method : rest.find(isName);
    const isDeclared = b.facts.scopes[at.class.members]?.bindings.some(
      ([bound, space]) => bound === name?.text && space === Sought.function,
    );
    if (name && !isDeclared) b.bind(at.class.members, name.text, term, Sought.function);
  }
}

function declareTagged(
  tag: Tag,
  name: string,
  offset: number,
  details: Partial<Decl>,
  at: InClass,
): DeclId | undefined {
  const { b, source } = at.file;
  const space = details.kind === 'function' ? Sought.function : Sought.property;
  if (b.facts.scopes[at.class.members]?.bindings.some((bound) => bound[0] === name && bound[1] === space))
    return undefined;
  const line = source.lineAt(offset);
  const signature = signatureOf(`@${tag.name}${tag.text.split('\n')[0]}`);
  const place = { at: offset, line, startLine: line, endLine: line };
  const common = { name, parent: at.owner, ...place, signature, visibility: 'public', extra: { phpMagic: true } };
  return b.define(at.class.members, { kind: 'variable', ...common, ...details }, space);
}

function readTaggedMembers(doc: Docblock, at: InClass): void {
  for (const tag of tagsNamed(doc, /^property(?:-read|-write)?$/)) {
    const reader = new TagReader(tag, at);
    const type = /^\s*\$(?!this\b)/.test(tag.text) ? NONE : reader.type();
    const offset = reader.offset + 1;
    const name = reader.take(/\$\w+/y);
    if (name) declareTagged(tag, name.slice(1), offset, { label: 'Field', type }, at);
  }
  for (const tag of tagsNamed(doc, /^method$/)) {
    const reader = new TagReader(tag, at);
    // In `@method static make()`, the word is the result's type.
    const isStatic = reader.take(/static\s+(?!\w+\()/y) !== undefined;
    const type = reader.take(/(?=(?!callable|Closure)\w+\s*\()/y) === undefined ? reader.type() : NONE;
    const { offset } = reader;
    const name = reader.take(/\w+(?=\s*\()/y);
    const details = { kind: 'function', label: 'Method', type, static: isStatic, suffix: '()' } as const;
    const id = name && reader.take(/\(/y) ? declareTagged(tag, name, offset, details, at) : undefined;
    if (id !== undefined) at.file.b.decl(id).params = reader.parameters(id);
  }
}

/** Reads a declaration of any of the four kinds, or an anonymous class. */
export function readClass(node: Syntax, outer: Place): DeclId {
  const { b, readers } = outer.file;
  const [name, body, label] = [node.field('name'), node.field('body'), CLASS_LABELS[node.type]];
  const doc = docblockOf(node);
  const members = b.scope(NONE);
  const named = name && { ...located(node, name, outer), label, signature: headOf(node, body, outer), doc: doc.prose };
  const id = b.declare({ kind: 'type', name: '', parent: outer.owner, ...named, members });
  const decl = b.decl(id);
  const isInterface = label === 'Interface';
  const extended = node.child('base_clause');
  const parentName = isInterface ? undefined : extended?.children.find(isName);
  const traitLines = partsOf(body).filter(({ type }) => type === 'use_declaration');
  const hasSetter = partsOf(body).some((member) => member.field('name')?.text === '__set');
  const own: Class = {
    decl: id,
    members,
    isTrait: label === 'Trait',
    parent: parentName && classTerm(parentName.text, outer),
    properties: new Map(),
    standsAlone: label === 'Class' && !extended && traitLines.length === 0 && !hasSetter,
  };
  const at = withDocTypes(doc.tags, { ...outer, owner: id, class: own, returns: undefined, yields: undefined });

  const tagged = taggedBases(doc, at);
  const written = basesIn(extended, 'EXTENDS', tagged, at);
  const parent = isInterface ? undefined : written[0];
  const implemented = isInterface ? extended : node.child('class_interface_clause');
  const interfaces = isInterface ? written : basesIn(implemented, 'IMPLEMENTS', tagged, at);
  if (label === 'Enum') interfaces.push(b.type(fullTerm(node.child('primitive_type') ? 'BackedEnum' : 'UnitEnum', at)));
  const traits = traitLines.flatMap((line) =>
    basesIn(line, 'EXTENDS', [...taggedBases(docblockOf(line), at), ...tagged], at),
  );
  const mixins = tagsNamed(doc, /^mixin$/).map((tag) => new TagReader(tag, at).type());
  decl.bases = [...traits, ...(parent === undefined ? [] : [parent]), ...interfaces];
  decl.abstract = isInterface || undefined;
  decl.decorators = attributesOf(node, at);
  decl.extra = {
    phpNamespace: name && at.names.namespace,
    phpBases: { parent, traits, interfaces },
    phpRoles: [...rolesIn(traitLines, 'trait', at), ...rolesIn([implemented], 'interface', at)],
    phpMixins: mixins.length ? mixins : undefined,
  };

  readMembers(partsOf(body), at, () => {
    for (const line of traitLines) readTraitRules(line, traits, at);
    readTaggedMembers(doc, at);
  });
  for (const reader of readers) reader.class?.(node, at);
  return id;
}
