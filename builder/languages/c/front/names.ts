// Reads qualified names such as `a::b<T>::c`, and makes the terms that look them up.
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { findLocal } from '../../../syntax/walk.ts';
import { expression } from './expressions.ts';
import { describedType } from './types.ts';
import { LITERAL, TAG } from './vocabulary.ts';
import type { Place } from './walk.ts';

interface Segment {
  text: string;
  node: Syntax;
  args: Syntax | undefined;
}

export interface Qualified {
  /** Whether the name starts with `::`. */
  rooted: boolean;
  qualifiers: Segment[];
  last: Segment;
}

const MAX_SEGMENTS = 32;

function segmentOf(written: Syntax): Segment {
  const inner = (written.type === 'dependent_name' && written.children[0]) || written;
  const node = (inner.type.startsWith('template_') && inner.field('name')) || inner;
  const text = node.type === 'operator_cast' ? node.text.replace(/\s*\([\s\S]*/, '') : node.text;
  return { text: text.replace(/\s+(?=\W)|(?<=\W)\s+/g, ''), node, args: inner.field('arguments') };
}

export function qualifiedOf(node: Syntax): Qualified {
  const qualifiers: Segment[] = [];
  const isNested = ({ type }: Syntax): boolean =>
    type === 'qualified_identifier' || type === 'nested_namespace_specifier';
  let rest = node;
  while (isNested(rest) && rest.children.length && qualifiers.length < MAX_SEGMENTS) {
    const parts = partsOf(rest);
    if (parts.length > 1) qualifiers.push(segmentOf(parts[0] as Syntax));
    rest = parts.at(-1) ?? (rest.children[0] as Syntax);
  }
  return { rooted: isNested(node) && partsOf(node).length === 1, qualifiers, last: segmentOf(rest) };
}

export const spelled = (segments: readonly Segment[]): string => segments.map(({ text }) => text).join('::');

/** A template's arguments. Of those that are values, only plain literals say anything. */
export const templateArguments = (list: Syntax | undefined, place: Place): TermId[] =>
  partsOf(list).map((part) => {
    const { facts } = place.walk;
    if (part.type === 'type_descriptor') {
      const type = describedType(part, place);
      // A type does not record that it is a reference or volatile, so it must not pass for the plain one.
      if (part.children.some(({ text, type }) => type === 'type_qualifier' && text === 'volatile')) return NONE;
      return /&\s*$/.test(part.field('declarator')?.text ?? '') ? facts.op('doubt', type) : type;
    }
    expression(part, place);
    const isLiteral = part.end - part.start < 12 && /^(?:true|false|0|[1-9]\d*)$/.test(part.text);
    return isLiteral ? facts.op(`${LITERAL}${part.text.replace('true', '1').replace('false', '0')}`) : NONE;
  });

export function lookUp(name: string, space: number, place: Place): TermId {
  const { facts } = place.walk;
  const local = findLocal(place.locals, name);
  const isHidden =
    local !== undefined && !(space & Space.value) && /^(?:variable|parameter)$/.test(facts.decl(local).kind);
  return local === undefined || isHidden ? facts.name(place.scope, name, space) : facts.ref(local);
}

/** The namespace or class that each leading part of a qualified name stands for. */
export function prefixes({ rooted, qualifiers }: Qualified, place: Place): TermId[] {
  const { facts } = place.walk;
  const terms = rooted ? [facts.import('::')] : [];
  for (const { text, node, args } of qualifiers) {
    const outer = terms.at(-1);
    const term = outer === undefined ? lookUp(text, Space.type, place) : facts.member(outer, text, Space.type);
    if (place.walk.isNewQualifier(node)) place.walk.site('USES_TYPE', facts.op('qualifier', term), place, node, node);
    terms.push(args ? facts.type(term, templateArguments(args, place)) : term);
  }
  return terms;
}

/** What a name denotes, without the template arguments of its last part. */
export function nameTerm(name: Qualified, space: number, place: Place): TermId {
  const outer = prefixes(name, place).at(-1);
  const { text } = name.last;
  return outer === undefined ? lookUp(text, space, place) : place.walk.facts.member(outer, text, space & ~TAG || space);
}
