// Declares functions, methods, properties and lambdas, and reads their bodies.
import { docOf, signatureOf } from '../../../facts/builder.ts';
import { type Decl, type DeclId, NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { annotation, typeParameters } from './annotations.ts';
import { clauseBody } from './control.ts';
import { type Decorator, decorate, decoratorsOf } from './decorators.ts';
import { expression } from './expressions.ts';
import { Frame } from './frame.ts';
import { docstringOf } from './strings.ts';
import { nodeFields, partsOf, type Walk } from './walk.ts';

const PROPERTY = /property$|^(?:reify|cached_attribute)$/i;
const ACCESSOR = /^\w+\.(?:setter|deleter)$/;
const TAKES_CLASS = /^(?:__new__|__init_subclass__|__class_getitem__)$/;

/** A definition up to the colon before its body. */
export function headOf(walk: Walk, node: Syntax): string {
  const colon = node.tokens.find(({ type }) => type === ':');
  const head = walk.text.slice(node.start, colon?.start ?? node.end);
  return signatureOf(head.replace(/[ \t]+# .*/g, '').replace(/,\s*\n\s*\)/, ')'));
}

function receiverOf({ facts, frame }: Walk, name: string, decorators: Decorator[]): TermId | undefined {
  if (frame.kind !== 'class' || decorators.some((decorator) => decorator.name === 'staticmethod')) return undefined;
  const takesClass =
    TAKES_CLASS.test(name) || decorators.some((decorator) => /^class_?(?:method|property)$/.test(decorator.name));
  return takesClass ? facts.op('class', facts.self(frame.decl)) : facts.self(frame.decl);
}

/** In `def copy(self: T) -> T`, `T` is the receiver. */
function bindReceiverType(walk: Walk, written: Syntax | undefined): void {
  const name = /^["']?(?:(?:\w+\.)?[Tt]ype\[)?["']?(\w+)["']?\]?["']?$/.exec(written?.text ?? '')?.[1];
  if (name && walk.typeVariables.has(name) && !walk.typeScope.has(name))
    walk.typeScope = new Map(walk.typeScope).set(name, walk.facts.self(walk.frame.decl));
  annotation(walk, written);
}

/** Declares the parameters and binds them in `body`. Defaults and annotations belong to the frame around it. */
function parameters(walk: Walk, body: Frame, list: Syntax | undefined, receiver?: TermId): Map<DeclId, Syntax> {
  const { facts } = walk;
  const names = new Map<DeclId, Syntax>();
  for (const [i, node] of (list ? partsOf(list) : []).entries()) {
    const pattern = /^(?:typed|default)_/.test(node.type) ? node.children[0] : node;
    const name = pattern?.type.endsWith('splat_pattern') ? pattern.children[0] : pattern;
    const [written, fallback] = [node.field('type'), node.field('value')];
    if (name?.type === 'identifier') facts.local(name.start);
    if (name?.type !== 'identifier') expression(walk, node);
    else if (i === 0 && receiver !== undefined && name === pattern && !fallback) {
      bindReceiverType(walk, written);
      body.bind(name.text, receiver);
    } else {
      const decl: Decl = { kind: 'parameter', name: name.text, parent: body.decl };
      if (written) decl.type = annotation(walk, written);
      if (fallback) Object.assign(decl, { optional: true, value: expression(walk, fallback) });
      if (pattern?.type === 'list_splat_pattern') decl.rest = true;
      else if (pattern?.type === 'dictionary_splat_pattern') {
        const type = walk.standard('builtins', 'dict', [facts.literal('string'), decl.type ?? NONE]);
        Object.assign(decl, { optional: true, type, extra: { keywords: true } });
      } else if (decl.type !== undefined) body.declared.set(name.text, decl.type);
      const id = facts.declare(decl);
      body.bind(name.text, facts.ref(id));
      names.set(id, name);
    }
  }
  facts.decl(body.decl).params = [...names.keys()];
  return names;
}

/**
 * Sets the `type` of a generator, a coroutine or a context manager, whose call gives something other than what the body
 * returns.
 */
function wrapResult(walk: Walk, node: Syntax, { decl: id, yields }: Frame, decorators: Decorator[]): void {
  const { facts } = walk;
  const decl = facts.decl(id);
  const isAsync = node.hasToken('async');
  const manages = decorators.some(({ name }) => name === 'contextmanager' || name === 'asynccontextmanager');
  if (yields) {
    decl.type ??= walk.standard('typing', isAsync ? 'AsyncGenerator' : 'Generator', [facts.union(yields)]);
    decl.extra = { ...decl.extra, yields: facts.union(yields) };
  }
  if (manages) {
    const entered = facts.op('element', decl.type ?? NONE);
    decl.type = walk.standard('typing', isAsync ? 'AsyncContextManager' : 'ContextManager', [entered]);
  } else if (isAsync && !yields) {
    decl.type = walk.standard('typing', 'Awaitable', [decl.type ?? decl.value ?? NONE]);
    decl.extra = { ...decl.extra, async: true };
  }
}

/**
 * Binds a function's name. With `@overload`, the name means the signatures, and a call that chooses one ends at the
 * implementation, or at the first signature if there is none.
 */
function bindFunction({ facts, frame }: Walk, id: DeclId, isSignature: boolean): void {
  const { name } = facts.decl(id);
  const signatures = frame.overloads?.get(name);
  const whole = signatures && facts.decl(signatures[0] as DeclId);
  if (signatures && whole?.partOf === undefined) {
    if (isSignature) signatures.push(id);
    for (const part of isSignature ? [id] : signatures)
      Object.assign(facts.decl(part), { label: undefined, partOf: isSignature ? signatures[0] : id });
  } else {
    frame.overloads ??= new Map();
    if (isSignature) frame.overloads.set(name, [id]);
    else frame.overloads.delete(name);
    frame.bind(name, facts.ref(id));
  }
}

export function functionDefinition(walk: Walk, node: Syntax, whole: Syntax): void {
  const { facts, frame } = walk;
  const [name, block] = [node.field('name'), node.field('body')];
  if (!name || !block) return void node.children.map((child) => expression(walk, child));
  const decorators = decoratorsOf(walk, whole);
  const isMethod = frame.kind === 'class';
  const isProperty = isMethod && decorators.some((decorator) => PROPERTY.test(decorator.name));
  const accessor = decorators.find(({ origin }) => ACCESSOR.test(origin));
  const label = isMethod ? (name.text === '__init__' ? 'Constructor' : 'Method') : 'Function';
  const id = facts.declare({
    kind: isProperty ? 'variable' : 'function',
    name: name.text,
    parent: frame.decl,
    ...nodeFields(label, name, whole),
    signature: headOf(walk, node),
    doc: docOf(docstringOf(block)),
    suffix: accessor && `(${accessor.name})`,
    abstract: decorators.some((decorator) => decorator.name.startsWith('abstract')) || facts.decl(frame.decl).abstract,
  });
  const body = new Frame('function', frame, id, block);
  walk.within(frame, id, () => {
    decorate(walk, id, decorators);
    typeParameters(walk, id, node.field('type_parameters'));
    walk.generic = id;
    const names = parameters(walk, body, node.field('parameters'), receiverOf(walk, name.text, decorators));
    const returns = node.field('return_type');
    if (returns) facts.decl(id).type = annotation(walk, returns);
    walk.generic = undefined;
    for (const reader of walk.readers) reader.function?.(walk, id, whole, names);
    walk.within(body, id, () => clauseBody(walk, node));
  });
  wrapResult(walk, node, body, decorators);
  const isSignature = decorators.some(({ origin }) => origin === 'typing.overload');
  const getter = accessor?.name === 'setter' ? facts.facts.terms[frame.flow.get(name.text) ?? NONE] : undefined;
  if (getter?.[0] === 'decl') facts.decl(getter[1]).extra = { ...facts.decl(getter[1]).extra, setter: id };
  if (!accessor || !frame.flow.has(name.text)) bindFunction(walk, id, isSignature);
}

/** Reads a lambda. `expected` is the type that the callee declares for this argument, and types the parameters. */
export function lambda(walk: Walk, node: Syntax, expected: TermId | undefined): TermId {
  const { facts, frame } = walk;
  const id = facts.declare({ kind: 'function', name: '', parent: walk.owner, startLine: node.line });
  const body = new Frame('function', frame, id);
  const params = [...parameters(walk, body, node.field('parameters')).keys()];
  if (expected !== undefined) {
    for (const [i, param] of params.entries()) facts.decl(param).type ??= facts.term(['parameter', expected, i]);
  }
  walk.within(body, walk.owner, () => facts.assign(id, expression(walk, node.field('body'))));
  return facts.ref(id);
}
