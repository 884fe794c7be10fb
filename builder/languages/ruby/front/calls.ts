// Calls, with their arguments and blocks. Each call is first shown to the readers, which know what macros declare.
import { NONE, Space, type TermId } from '../../../facts/facts.ts';
import { use } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { words } from '../../../syntax/words.ts';
import { noteYield, readBlock, useBlock, yieldedBy } from './functions.ts';
import { callOf, constantPath, useAt } from './members.ts';
import { type Place, partsOf, type WrittenCall } from './place.ts';
import { literalText } from './strings.ts';
import { BLOCK } from './vocabulary.ts';

const SENDERS = words('send __send__ public_send try try!');
const RAISERS = words('raise fail throw abort exit');
const NO_OPTIONS: ReadonlyMap<string, Syntax> = new Map();

/** Reads a name that is a local, or else a call with no arguments. */
export function readName(node: Syntax, at: Place): TermId {
  const held = at.frame.values.get(node.text);
  if (held === undefined) return /^__(?:FILE|LINE|ENCODING)__$/.test(node.text) ? NONE : readCall(node, at);
  at.file.b.local(node.start);
  const isTested = node.role === 'receiver' || node.role === 'condition' || node.parent?.type === 'block_argument';
  if (held === at.frame.values.get(BLOCK) && !isTested) useBlock(['kept'], at);
  return held;
}

/** Reads `key: value`, `key => value` or `**rest`, in a hash or among arguments. */
export function readEntry(node: Syntax, at: Place, readValue = at.file.read): TermId {
  const { b, read } = at.file;
  if (node.type !== 'pair') return b.term(['spread', read(partsOf(node)[0], at)]);
  const [key, value] = [node.field('key'), node.field('value')];
  const name = literalText(key);
  const computed = name === undefined ? read(key, at) : NONE;
  const term = value ? readValue(value, at) : key ? readName(key, at) : NONE;
  return b.term(name === undefined ? ['spread', b.op('pair', computed, term)] : ['named', name, term]);
}

/** Reads `&:name` as the block `{ |it| it.name }`. */
function symbolBlock(symbol: Syntax, name: string, call: TermId, at: Place): TermId {
  const { b } = at.file;
  const value = useAt('CALLS', callOf(yieldedBy(call, 0, at), name, [], at), symbol, at);
  return b.ref(b.declare({ kind: 'function', name: '', parent: at.owner, params: [], value }));
}

function readBlockArgument(node: Syntax, call: TermId, at: Place): TermId {
  const [inner] = partsOf(node);
  const name = inner?.type === 'simple_symbol' ? literalText(inner) : undefined;
  if (inner && name) return symbolBlock(inner, name, call, at);
  const own = at.frame.values.get(BLOCK);
  const term = inner ? at.file.read(inner, at) : (own ?? NONE);
  if (term === own) useBlock(['passed', call], at);
  return term;
}

function readArguments({ node, block, places }: WrittenCall, call: TermId, at: Place): TermId[] {
  const { b, read } = at.file;
  // A lambda that a class's body gives to a macro, such as `if: -> { paid? }`, is run on whatever the macro chooses.
  const readValue = (value: Syntax | undefined): TermId => {
    if (value?.type !== 'lambda' || (at.method !== undefined && !places.has(value))) return read(value, at);
    const isMacro = !node.field('receiver') && at.fields?.isStatic;
    value.term = readBlock(
      value,
      at,
      undefined,
      places.get(value) ?? (isMacro ? { self: NONE, fields: undefined } : {}),
    );
    return value.term;
  };
  const args = partsOf(node.field('arguments')).map((arg): TermId => {
    if (arg.type === 'block_argument') return b.term(['named', BLOCK, readBlockArgument(arg, call, at)]);
    if (arg.type === 'pair' || arg.type === 'hash_splat_argument') return readEntry(arg, at, readValue);
    if (arg.type !== 'forward_argument') return readValue(arg);
    useBlock(['passed', call], at);
    return b.term(['spread', NONE]);
  });
  if (block) {
    block.term = readBlock(block, at, call, places.get(block));
    args.push(b.term(['named', BLOCK, block.term]));
  }
  return args;
}

function written(node: Syntax, name: string): WrittenCall {
  const all = partsOf(node.field('arguments'));
  const pairs = all.flatMap((arg): [string, Syntax][] => {
    const [key, value] = [literalText(arg.field('key')), arg.field('value')];
    return arg.type === 'pair' && key !== undefined && value ? [[key, value]] : [];
  });
  const args = all.filter(({ type }) => type !== 'pair' && type !== 'block_argument' && type !== 'hash_splat_argument');
  const options = pairs.length ? new Map(pairs) : NO_OPTIONS;
  return { node, name, receiver: node.field('receiver'), args, options, block: node.field('block'), places: new Map() };
}

/** The method that `super` runs: the one of the same name, further along the ancestors. */
function superMethod(at: Place): TermId {
  const { b } = at.file;
  if (at.method === undefined) return NONE;
  const { name, parent, static: isStatic } = b.decl(at.method);
  const above = isStatic
    ? b.term(['superOf', b.op('above', b.op('class', b.self(parent)))])
    : b.term(['super', parent]);
  return b.member(above, name, Space.method);
}

/** Whether `new` is called on what can only be a class. */
const isClass = (receiver: Syntax | undefined, at: Place): boolean =>
  receiver ? !!constantPath(receiver) || receiver.text === 'self.class' : !!at.fields?.isStatic;

/** Reads a `call` node, or a bare name or `super` as a call with no arguments. */
export function readCall(node: Syntax, at: Place): TermId {
  const { b, read, readers } = at.file;
  const method = node.type === 'call' ? node.field('method') : node;
  const call = written(node, method?.text ?? 'call');
  const { name, receiver, args } = call;
  const of = receiver ? read(receiver, at) : at.self;
  const id = b.reserve();
  const finishers = readers.map((reader) => reader(call, at));
  const isSuper = method?.type === 'super';
  const [first] = args;
  const sent = SENDERS.has(name) && (name !== 'send' || first?.type === 'simple_symbol') && literalText(first);
  if (first && sent) useAt('CALLS', id, first, at);
  else use('CALLS', id, method ?? node, node, at);

  // The word in `valid?` is no use of a method `valid`.
  if (method && /[?!]$/.test(name)) b.local(method.start);

  const terms = readArguments(call, id, at);
  if (sent) b.fill(id, ['call', b.member(of, sent, Space.method), terms.slice(1)]);
  else if (name === 'new' && isClass(receiver, at)) b.fill(id, ['new', of, terms]);
  else b.fill(id, ['call', isSuper ? superMethod(at) : b.member(of, name, Space.method), terms]);
  if (isSuper && !call.block) useBlock(['passed', id], at);
  if (receiver && name === 'call' && of === at.frame.values.get(BLOCK)) noteYield(terms, at);
  if (!receiver && RAISERS.has(name)) at.frame.isDead = true;
  for (const finish of finishers) finish?.(id);
  return call.value ?? id;
}
