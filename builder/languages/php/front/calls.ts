// Reads calls, `new` and attributes.
import { signatureOf } from '../../../facts/builder.ts';
import { NONE, type TermId } from '../../../facts/facts.ts';
import { partsOf, positionOf, use } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { words } from '../../../syntax/words.ts';
import { changeArray } from './assignments.ts';
import { readClass } from './classes.ts';
import { expression, scopeOf } from './expressions.ts';
import { classTerm, dotted, globalTerm, isName, isRelative, lastWord } from './names.ts';
import { assume } from './narrowing.ts';
import { withinTest } from './pest.ts';
import type { Place } from './place.ts';
import { formatted, stringValue, useInString } from './strings.ts';
import { readExpectation } from './tests.ts';
import { CHANGES_ARRAY } from './variables.ts';
import { Sought } from './vocabulary.ts';

/** These look like functions, but are part of the language. */
const CONSTRUCTS = /^(?:isset|empty|unset|eval|exit|die)$/;

/** Built-in functions whose first or second argument is a callback, which may be a function's name in a string. */
const CALLS_FIRST = words(`array_map call_user_func call_user_func_array register_shutdown_function set_error_handler
  set_exception_handler spl_autoload_register ob_start`);
const CALLS_SECOND = words('array_filter array_reduce array_walk usort uasort uksort preg_replace_callback');

const valuesIn = (list: Syntax | undefined): Syntax[] => partsOf(list).map((part) => partsOf(part).at(-1) ?? part);

/** The term for a call, with its arguments read. */
function applied(kind: 'call' | 'new', callee: TermId, list: Syntax | undefined, at: Place): TermId {
  const { b } = at.file;
  const id = b.reserve();
  const args = partsOf(list).map((argument, index) => {
    const value = argument.type === 'argument' ? partsOf(argument).at(-1) : argument;
    const isClosure = value?.type === 'anonymous_function' || value?.type === 'arrow_function';
    const term = expression(value, at, isClosure ? b.term(['expected', id, index]) : undefined);
    const name = argument.field('name');
    if (!name) return term;
    b.site('REFERENCES', b.term(['op', 'php:named', [callee], name.text]), at.owner, name.line, name.start, name.text);
    return b.term(['named', name.text, term]);
  });
  return b.fill(id, [kind, callee, args]);
}

/** Reads a call whose callee is known. `name` is where its site stands. `f(...)` only names the function. */
function called(node: Syntax, callee: TermId, name: Syntax, at: Place): TermId {
  const isNew = node.type === 'object_creation_expression';
  const list = node.child('arguments');
  if (list?.child('variadic_placeholder')) return use('REFERENCES', callee, name, node, at);
  const id = use(
    'CALLS',
    applied(isNew ? 'new' : 'call', callee, list, at),
    name,
    (isNew && partsOf(node)[0]) || node,
    at,
  );
  for (const reader of at.file.readers) reader.call?.(node, id, valuesIn(list), at);
  return id;
}

/** `define('LIMIT', 3)` declares a constant, in the namespace that the string spells. */
function define(node: Syntax, [first, value]: readonly Syntax[], at: Place): void {
  const full = dotted(stringValue(first) ?? '').replace(/^\./, '');
  if (!first || !/^[\w.]+$/.test(full)) return;
  const dot = full.lastIndexOf('.');
  const name = full.slice(dot + 1);
  const place = { ...positionOf(first, node), at: first.end - 1 - name.length };
  const details = { label: 'Constant', signature: signatureOf(node.text), value: value?.term ?? NONE };
  const extra = { phpNamespace: full.slice(0, Math.max(dot, 0)) };
  at.file.b.declare({ kind: 'variable', name, parent: at.owner, ...place, ...details, extra });
}

export function functionCall(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const head = node.field('function');
  if (!head) return NONE;
  if (!isName(head)) return called(node, expression(head, at), head, at);
  const word = head.text.replace(/^\\/, '').toLowerCase();
  const args = valuesIn(node.field('arguments'));
  if (CONSTRUCTS.test(word)) {
    for (const argument of args) expression(argument, at);
    at.variables.dead ||= word === 'exit' || word === 'die';
    return b.literal('scalar');
  }
  const id = called(node, globalTerm(head.text, 'function', at), lastWord(head), withinTest(word, at));
  if (CHANGES_ARRAY.test(word) && args[0]) changeArray(word, args, at);
  const callback = CALLS_FIRST.has(word) ? args[0] : CALLS_SECOND.has(word) ? args[1] : undefined;
  const named = stringValue(callback)?.replace(/^\\?/, '\\');
  if (callback && named && /^[\\\w]+$/.test(named))
    useInString(globalTerm(named, 'function', at), callback, named.slice(named.lastIndexOf('\\') + 1), at);
  if (word === 'define') define(node, args, at);
  else if (word === 'assert') assume(args[0], true, at);
  else if (word === 'get_class' && args[0]) return b.op('php:class', args[0].term);
  const terms = args.map(({ term }) => term);
  return (word === 'sprintf' ? formatted(terms, at) : undefined) ?? id;
}

/** Reads `$a->b()`, `$a?->b()` and `A::b()`. */
export function methodCall(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const [object, name] = [node.field('object'), node.field('name')];
  const receiver = object ? expression(object, at) : scopeOf(node.field('scope'), at);
  if (!name) return NONE;
  if (name.type !== 'name') {
    expression(name, at);
    return called(node, b.op('php:computed'), name, at);
  }
  const id = called(node, b.member(receiver, name.text, Sought.function), name, at);
  const args = valuesIn(node.field('arguments'));
  readExpectation(name.text, receiver, args, at);
  const [type, subject] = args;
  if (name.text === 'assertInstanceOf' && type && subject)
    at.variables.narrow(subject.text, subject.term, b.type(type.term), true);
  return id;
}

export function construction(node: Syntax, at: Place): TermId {
  const { b } = at.file;
  const [head] = partsOf(node);
  if (!head) return NONE;
  if (isName(head)) {
    const type = classTerm(head.text, at);
    if (!isRelative(head.text)) use('USES_TYPE', b.op('php:heir', type), lastWord(head), head, at);
    return called(node, type, lastWord(head), at);
  }
  if (head.type !== 'anonymous_class') return called(node, b.op('php:class', expression(head, at)), head, at);
  const list = head.child('arguments');
  const id = applied('new', b.ref(readClass(head, at)), list, at);
  if (list?.children.length) b.site('CALLS', id, at.owner, head.line, head.start, 'class');
  return id;
}

/** The attributes of a declaration, as its decorators. */
export function attributesOf(node: Syntax, at: Place): TermId[] | undefined {
  const list = node.field('attributes');
  if (!list) return undefined;
  return partsOf(list)
    .flatMap(partsOf)
    .flatMap((attribute) => {
      const [name, args] = [attribute.children.find(isName), attribute.field('parameters')];
      if (!name) return [];
      const term = use('ANNOTATED_BY', classTerm(name.text, at), lastWord(name), name, at);
      return args ? applied('call', term, args, at) : term;
    });
}
