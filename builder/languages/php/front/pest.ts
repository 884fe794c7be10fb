// Pest runs a test's closure as a method of a class that it makes for the file. Here that class is a type without a
// name. Its members are what the file assigns to `$this`, and its bases are chosen by `uses(…)` or `pest()->extend(…)`.
import { type DeclId, NONE, type TermId } from '../../../facts/facts.ts';
import { partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import type { Place } from './place.ts';
import { stringValue } from './strings.ts';
import { Sought } from './vocabulary.ts';

const BINDS_THIS = /^(?:it|test|beforeeach|aftereach)$/;

/** The place for the arguments of a function, given its name in lower case. */
export function withinTest(word: string, at: Place): Place {
  if (at.class || !BINDS_THIS.test(word)) return at;
  const { b } = at.file;
  at.file.pestCase ??= b.declare({
    kind: 'type',
    name: '',
    parent: b.module,
    members: b.scope(NONE),
    extra: { phpPestCase: true },
  });
  return { ...at, pestCase: at.file.pestCase };
}

/** Notes that a test assigns `$this->name`. */
export function assignToCase(testCase: DeclId, name: string, value: TermId, { file: { b } }: Place): void {
  const { members = NONE } = b.decl(testCase);
  const known = b.facts.terms[b.facts.scopes[members]?.bindings.find(([bound]) => bound === name)?.[2] ?? NONE];
  if (known?.[0] === 'decl') b.assign(known[1], value);
  else b.define(members, { kind: 'variable', name, parent: testCase, value }, Sought.property);
}

/** Reads a statement such as `uses(TestCase::class)->in('Feature')`, whose terms are known. */
export function readUses(statement: Syntax, { file: { b } }: Place): void {
  const bases: TermId[] = [];
  let folders: string[] | undefined;
  let [node] = partsOf(statement);
  for (; node; node = node.field('object')) {
    const name = (node.field('name') ?? node.field('function'))?.text;
    const args = partsOf(node.field('arguments')).flatMap(partsOf);
    if (name === 'in') folders = args.flatMap((arg) => (arg.text === '__DIR__' ? '.' : (stringValue(arg) ?? [])));
    if (/^(?:uses?|extends?)$/.test(name ?? '')) bases.unshift(...args.map(({ term }) => term));
    if (node.type !== 'function_call_expression' || (name !== 'uses' && name !== 'pest')) continue;
    const module = b.decl(b.module);
    const uses = { bases: bases.map((base) => b.type(base)), folders };
    module.extra = { ...module.extra, phpPestUses: [...(module.extra?.phpPestUses ?? []), uses] };
  }
}
