// Reads what stands before a declaration's name: modifiers, annotations and the doc comment.
import { docOf, signatureOf } from '../../../facts/builder.ts';
import type { Decl, SiteKind, TermId } from '../../../facts/facts.ts';
import { located } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { expression } from './expressions.ts';
import { isComment, type Place, partsOf, use } from './place.ts';
import { typeName } from './types.ts';

const TEST_ANNOTATION = /(?:^|\.)(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)$/;

export const hasModifier = (node: Syntax, word: string): boolean => node.child('modifiers')?.hasToken(word) ?? false;

export const annotationsOf = (node: Syntax): Syntax[] => partsOf(node.child('modifiers'));

export function annotation(node: Syntax, at: Place, kind: SiteKind = 'ANNOTATED_BY'): TermId {
  const { b } = at.file;
  const name = typeName(node.field('name') ?? node, at, kind);
  const written = node.field('arguments');
  if (!written) return name;
  const args = partsOf(written).map((argument) => {
    const key = argument.type === 'element_value_pair' && argument.field('key');
    if (!key) return expression(argument, at);
    use('WRITES', b.term(['op', 'argument', [name], key.text]), key, key, at);
    return b.term(['named', key.text, expression(argument.field('value'), at)]);
  });
  return b.term(['call', name, args]);
}

/** Reads the annotations of a local, a type or a package. They annotate no node, so each is a use of its type. */
export function annotationsWithin(node: Syntax, at: Place): void {
  for (const part of (node.child('modifiers') ?? node).children)
    if (part.type.endsWith('annotation')) annotation(part, at, 'USES_TYPE');
}

export function decoratorsOf(node: Syntax, at: Place): TermId[] | undefined {
  const written = annotationsOf(node);
  return written.length ? written.map((each) => annotation(each, at)) : undefined;
}

export function docBefore(node: Syntax): string | undefined {
  for (let before = node.previous; before && isComment(before); before = before.previous) {
    if (before.text.startsWith('/**')) return docOf(before.text);
  }
  return undefined;
}

/** The fields that every node of the graph has. The signature is the text before `end`, without annotations. */
export function headOf(node: Syntax, name: Syntax, end: number, at: Place): Omit<Decl, 'kind'> {
  const modifiers = node.child('modifiers');
  const words = modifiers?.tokens.map(({ type }) => type) ?? [];
  const holder = at.file.b.decl(at.owner);
  const open = holder.label === 'Interface' || holder.label === 'Annotation' || node.type === 'enum_constant';
  const head = at.file.text.slice(modifiers?.end ?? node.start, end).replace(/[\s;=]{1,80}$/, '');
  return {
    ...located(node, name, at),
    signature: signatureOf(`${words.join(' ')} ${head}`),
    doc: docBefore(node),
    visibility: words.find((word) => /^(?:public|protected|private)$/.test(word)) ?? (open ? 'public' : 'package'),
    static: words.includes('static') || undefined,
    test: annotationsOf(node).some((each) => TEST_ANNOTATION.test(each.field('name')?.text ?? '')) || undefined,
  };
}
