// The structure of RSpec's and Minitest's specs. Both make a class of each `describe`, which inherits from the group
// around it, and run each example on an instance of that class. So a group is a type here, and `let` defines a method.
import { type DeclId, NONE, type TermId } from '../../../facts/facts.ts';
import { words } from '../../../syntax/words.ts';
import { isMacro } from './macros.ts';
import { constantNamed, constantPath, defineMethod, defineType, madeBy, mixIn, reopen } from './members.ts';
import { inBodyOf, onSide, type Place, type Reader, type WrittenCall } from './place.ts';
import { literalText } from './strings.ts';

const OUTER_GROUPS = words('describe xdescribe fdescribe feature');
const INNER_GROUPS = words('context xcontext fcontext it_behaves_like it_should_behave_like');
const SHARED_GROUPS = words('shared_examples shared_examples_for shared_context');
const INCLUSIONS = words('include_context include_examples');
const EXAMPLES =
  words(`it xit fit its specify example scenario test should before after around setup teardown background
  prepend_before append_after`);
const HELPERS = words('let let! let_it_be given given! subject subject!');
const TEST_CLASS = /(?:Test|Spec|TestCase)$|^Test[A-Z]/;

/** A shared group is a module, under a name that no constant can have. */
const sharedName = ({ args: [first] }: WrittenCall): string => `shared ${literalText(first) ?? first?.text}`;

function inTests({ file: { b }, body }: Place): boolean {
  const { test, name, bases } = b.decl(body.holder);
  const type = b.facts.terms[bases?.[0] ?? NONE];
  const base = type?.[0] === 'type' ? b.facts.terms[type[1]] : undefined;
  const baseName = base?.[0] === 'name' || base?.[0] === 'member' ? base[2] : '';
  return !!test || TEST_CLASS.test(baseName) || (body.holder !== b.module && TEST_CLASS.test(name));
}

function readGroup(call: WrittenCall, at: Place): (() => void) | undefined {
  const { b } = at.file;
  const [first] = call.args;
  const isShared = SHARED_GROUPS.has(call.name);
  const title = (literalText(first) ?? first?.text ?? '').slice(0, 60).match(/[\p{L}\p{N}]+/gu);
  const isNested = inTests(at);
  // A shared group within a group is seen only there, and runs with that group's helpers.
  const extra = isShared && !isNested ? { constantPath: ['', sharedName(call)], isModule: true } : {};
  const stated = call.receiver && !isShared ? constantNamed('::RSpec::Core::ExampleGroup', at) : undefined;
  const base = isNested ? b.ref(at.body.holder) : stated;
  const holder: DeclId = defineType(
    {
      name: title?.join('_') ?? 'group',
      parent: isNested ? at.body.holder : at.nesting,
      test: true,
      bases: base === undefined ? undefined : [b.type(base)],
      extra: { ...extra, isExampleGroup: true },
    },
    at,
  );
  if (call.block) call.places.set(call.block, inBodyOf(at, holder));
  if (!first || isShared || !constantPath(first)) return undefined;
  return () => {
    const implied = (name: string, value: TermId, isStatic: boolean): void => {
      if (b.facts.scopes[b.decl(holder).members ?? NONE]?.bindings.some(([bound]) => bound === name && !isStatic))
        return;
      defineMethod(name, { label: undefined, value }, at, { holder, isStatic });
    };
    implied('described_class', first.term, false);
    implied('described_class', first.term, true);
    if (!isNested) implied('subject', b.op('instance', first.term), false);
  };
}

function readHelper(call: WrittenCall, at: Place): void {
  const { b } = at.file;
  const [first] = call.args;
  const name = literalText(first);
  const isSubject = call.name.startsWith('subject');
  if (!call.block || (!name && !isSubject)) return;
  const method = defineMethod(name ?? 'subject', madeBy(call.node, first ?? call.node, at), at);
  if (name && isSubject)
    defineMethod('subject', { label: undefined, partOf: method, value: b.term(['call', b.ref(method), []]) }, at);
  call.places.set(call.block, { ...onSide(at, at.body.holder, false), method });
}

/** `config.include Helpers` within `RSpec.configure` gives every group the module. */
function readConfiguration(call: WrittenCall, at: Place): (() => void) | undefined {
  const [module] = call.args;
  let around = call.node.parent;
  while (around && !(around.type === 'call' && around.field('method')?.text === 'configure')) around = around.parent;
  if (!module || around?.field('receiver')?.text !== 'RSpec') return undefined;
  const holder = reopen(['', 'RSpec', 'Core', 'ExampleGroup'], at);
  return () => mixIn(holder, call.name === 'extend' ? 'extend' : 'include', module.term, at);
}

export const readSpec: Reader = (call, at) => {
  const { name, block, receiver } = call;
  if (receiver?.type === 'identifier' && (name === 'include' || name === 'extend')) return readConfiguration(call, at);
  const isOfRSpec = receiver?.text === 'RSpec' || receiver?.text === '::RSpec';
  if (!isOfRSpec && !isMacro(call, at)) return undefined;
  const isOuter = OUTER_GROUPS.has(name) || SHARED_GROUPS.has(name) || (isOfRSpec && name === 'context');
  const mayStart = isOfRSpec || at.body.holder === at.file.b.module || at.file.b.decl(at.body.holder).extra?.isModule;
  if (block && ((isOuter && mayStart) || ((isOuter || INNER_GROUPS.has(name)) && inTests(at))))
    return readGroup(call, at);
  if (!inTests(at)) return undefined;
  if (HELPERS.has(name)) readHelper(call, at);
  else if (INCLUSIONS.has(name)) mixIn(at.body.holder, 'include', constantNamed(`::${sharedName(call)}`, at), at);
  else if (block && EXAMPLES.has(name)) {
    const span = { line: block.line, startLine: block.line, endLine: block.endLine };
    const method = at.file.b.declare({ kind: 'function', name: '', parent: at.owner, test: true, ...span });
    call.places.set(block, { ...onSide(at, at.body.holder, false), method });
  }
  return undefined;
};
