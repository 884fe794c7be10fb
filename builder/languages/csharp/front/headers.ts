// Reads what stands before a declaration's body: its documentation, attributes, modifiers and signature.
import { docOf, signatureOf } from '../../../facts/builder.ts';
import type { Decl, TermId } from '../../../facts/facts.ts';
import { located, partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { isForOtherBuild } from './branches.ts';
import { setMember } from './calls.ts';
import { expression } from './expressions.ts';
import { childrenOf, itemsOf, modifiersOf, type Place } from './place.ts';
import { lastNameOf, typeArguments, typeName } from './types.ts';

const TEST_ATTRIBUTE =
  /(?:^|\.)(?:Fact|Theory|Test|TestCase|TestCaseSource|TestMethod|DataTestMethod|TestFixture|TestClass)$/;

const attributesOf = (node: Syntax): Syntax[] =>
  node.children
    .flatMap((child) => (child.type.startsWith('preproc_if') ? itemsOf(child) : child))
    .flatMap((list) => (list.type === 'attribute_list' ? childrenOf(list, 'attribute') : []));

export function attribute(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const written = node.field('name') ?? node;
  const name = typeName(written, at, 'ANNOTATED_BY', written.text.endsWith('Attribute') ? '' : 'Attribute');
  typeArguments(lastNameOf(written), at);
  const list = node.child('attribute_argument_list');
  if (!list) return name;
  const args = partsOf(list).map((argument) => {
    const assigned = argument.child('assignment_expression');
    const [first, second] = partsOf(assigned ?? argument);
    if (!first || !second) return expression(first, at);
    // `name: x` names a parameter of the constructor, and `Name = x` sets a property.
    if (argument.hasToken(':')) b.local(first.start);
    else setMember(b.type(name), first, at);
    return b.term(['named', first.text, expression(second, at)]);
  });
  return b.term(['call', name, args]);
}

export function decoratorsOf(node: Syntax, at: Place): TermId[] | undefined {
  const written = attributesOf(node);
  return written.length ? written.map((each) => attribute(each, at)) : undefined;
}

/** The summary of an XML comment, without its tags. */
function docBefore(node: Syntax): string | undefined {
  const lines: string[] = [];
  for (let before = node.previous; before?.text.startsWith('///'); before = before.previous) lines.push(before.text);
  const xml = lines.reverse().join('\n').slice(0, 8000);
  const summary = /<summary>([\s\S]*?)<\/summary>/.exec(xml)?.[1] ?? xml;
  return docOf(summary.replace(/<\w+ \w+="([^"]*)" ?\/>|<\/?\w[^<>]*>/g, '$1'));
}

/** The fields that every declaration has. The signature is the text before `end`, without attributes. */
export function headerOf(node: Syntax, name: Syntax, end: number, at: Place): Omit<Decl, 'kind'> {
  const words = modifiersOf(node);
  const { label } = at.file.b.decl(at.owner);
  const unstated = label === 'Interface' || label === 'Enum' ? 'public' : at.type ? 'private' : 'internal';
  const start = childrenOf(node, 'attribute_list').at(-1)?.end ?? node.start;
  return {
    ...located(node, name, at),
    signature: signatureOf(at.file.text.slice(start, end).replace(/[\s;=]{1,80}$/, '')),
    doc: docBefore(node),
    visibility: ['public', 'protected', 'internal', 'private'].find((word) => words.includes(word)) ?? unstated,
    static: words.includes('static') || words.includes('const') || undefined,
    extra: isForOtherBuild(node) ? { otherBuild: true } : undefined,
    test: attributesOf(node).some((each) => TEST_ATTRIBUTE.test(each.field('name')?.text ?? '')) || undefined,
  };
}
