// Reads the head of a declaration: its modifiers, annotations, doc comment and signature.
import { docOf, signatureOf } from '../../../facts/builder.ts';
import type { Decl, SiteKind, TermId } from '../../../facts/facts.ts';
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

function annotation(node: Syntax, at: Place, kind: SiteKind): TermId {
  at.file.annotationsRead.add(node);
  const name = typeName(annotationName(node), at, kind);
  const written = node.child('value_arguments');
  return written ? at.file.b.term(['call', name, argumentsOf(written, at, { annotation: name })]) : name;
}

export function decoratorsOf(node: Syntax, at: Place): TermId[] | undefined {
  const terms = annotationsOf(node, at).map((each) => annotation(each, at, 'ANNOTATED_BY'));
  return terms.length ? terms : undefined;
}

/** Reads the annotations of a type, an expression, an accessor or a file. They annotate no node, so each is a use. */
export function annotationsBefore(node: Syntax | undefined, at: Place): void {
  for (const each of (node && at.file.preambles.get(node.start)?.annotations) ?? [])
    if (!at.file.annotationsRead.has(each)) annotation(each, at, 'USES_TYPE');
}

export const visibilityOf = (node: Syntax): string =>
  modifiersOf(node).find((word) => /^(?:private|protected|internal)$/.test(word)) ?? 'public';

/** The fields that every node of the graph has. The signature is the text before `end`. */
export function headOf(node: Syntax, name: Syntax, end: number, at: Place): Omit<Decl, 'kind'> {
  const { text, preambles } = at.file;
  const { doc, start = node.start } = preambles.get(node.start) ?? {};
  const side = modifiersOf(node).find((word) => word === 'expect' || word === 'actual');
  // A modifier such as `data` may also be some node's name.
  for (const modifier of node.child('modifiers')?.children ?? []) at.file.b.local(modifier.start);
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
