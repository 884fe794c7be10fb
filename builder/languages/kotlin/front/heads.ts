// Reads the head of a declaration: its modifiers, annotations, doc comment and signature.
import { docOf, signatureOf } from '../../../facts/builder.ts';
import type { Decl, TermId } from '../../../facts/facts.ts';
import { located } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { argumentsOf } from './calls.ts';
import { nameOf, type Place } from './place.ts';
import type { Preamble } from './simplify.ts';
import { segmentsOf, typeName } from './types.ts';

const TEST_ANNOTATIONS = ['Test', 'ParameterizedTest', 'RepeatedTest', 'TestFactory', 'TestTemplate'];

export const modifiersOf = (node: Syntax): string[] => node.child('modifiers')?.children.map(({ text }) => text) ?? [];

export const isAnnotationClass = (node: Syntax): boolean => modifiersOf(node).some((word) => word.startsWith('annot'));

/** Annotations may stand before any modifier, and before the keyword. */
function preamblesOf(node: Syntax, { file }: Place): Preamble[] {
  const keyword = node.child('modifiers') && node.tokens[0];
  const starts = [node, ...(node.child('modifiers')?.children ?? []), keyword ?? node].map(({ start }) => start);
  return [...new Set(starts)].flatMap((start) => file.preambles.get(start) ?? []);
}

const annotationsOf = (node: Syntax, at: Place): Syntax[] => preamblesOf(node, at).flatMap((each) => each.annotations);

export const contextOf = (node: Syntax, at: Place): Syntax | undefined =>
  preamblesOf(node, at).find(({ context }) => context)?.context;

const annotationName = (node: Syntax): Syntax => (node.type === 'call_expression' && node.children[0]) || node;

export const isAnnotated = (node: Syntax, names: readonly string[], at: Place): boolean =>
  annotationsOf(node, at).some((each) => names.includes(segmentsOf(annotationName(each)).at(-1)?.text ?? ''));

export function decoratorsOf(node: Syntax, at: Place): TermId[] | undefined {
  const { b } = at.file;
  const terms = annotationsOf(node, at).map((each) => {
    const name = typeName(annotationName(each), at, 'ANNOTATED_BY');
    const written = each.child('value_arguments');
    return written ? b.term(['call', name, argumentsOf(written, at)]) : name;
  });
  return terms.length ? terms : undefined;
}

export const visibilityOf = (node: Syntax): string =>
  modifiersOf(node).find((word) => /^(?:private|protected|internal)$/.test(word)) ?? 'public';

/** The fields that every node of the graph has. The signature is the text before `end`. */
export function headOf(node: Syntax, name: Syntax, end: number, at: Place): Omit<Decl, 'kind'> {
  const { text, preambles } = at.file;
  const { doc, start = node.start } = preambles.get(node.start) ?? {};
  const side = modifiersOf(node).find((word) => word === 'expect' || word === 'actual');
  return {
    ...located(node, name, at),
    name: nameOf(name),
    startLine: node.line - text.slice(start, node.start).split('\n').length + 1,
    signature: signatureOf(text.slice(node.start, end).replace(/[\s=]{1,80}$/, '')),
    doc: doc && docOf(doc),
    visibility: visibilityOf(node),
    test: isAnnotated(node, TEST_ANNOTATIONS, at) || undefined,
    extra: side ? { side } : undefined,
  };
}
