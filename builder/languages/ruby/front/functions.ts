// Parameters, blocks and lambdas, and the bodies of methods.
import { type DeclId, NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { repeated } from './control.ts';
import { type Place, partsOf } from './place.ts';
import { assignTo } from './variables.ts';
import { BLOCK, type BlockUse } from './vocabulary.ts';

/** Whether a block's own body, outside the blocks within it, names `it` or `_1`. */
function hasImplicitParameter(body: Syntax | undefined): boolean {
  const pending = body ? [body] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'identifier' && node.role !== 'method' && /^(?:it|_[1-9])$/.test(node.text)) return true;
    for (const child of node.children) if (child.role !== 'block' && child.type !== 'lambda') pending.push(child);
  }
  return false;
}

/** The term for what a call gives its block at a position. */
export const yieldedBy = (call: TermId, index: number, { file: { b } }: Place): TermId =>
  b.term(['op', 'yielded', [], `${call} ${index}`]);

/** Declares a function's parameters as locals. `call` is the call that a block is given to. */
function readParameters(list: Syntax | undefined, fn: DeclId, at: Place, call?: TermId): void {
  const { b, read } = at.file;
  const params: DeclId[] = [];
  b.decl(fn).params = params;
  for (const node of partsOf(list)) {
    const name = node.type === 'identifier' ? node : node.field('name');
    if (name) b.local(name.start);
    if (node.role === 'locals') {
      at.frame.values.set(node.text, b.literal('null'));
      continue;
    }
    const id = b.declare({ kind: 'parameter', name: name?.text ?? '', parent: fn });
    const decl = b.decl(id);
    const isPlain = node.type === 'identifier' || node.type === 'destructured_parameter';
    if (isPlain && call !== undefined) decl.type = yieldedBy(call, params.length, at);
    if (node.field('value')) Object.assign(decl, { optional: true, value: read(node.field('value'), at) });
    if (node.type === 'splat_parameter' || node.type === 'forward_parameter') decl.rest = true;
    if (node.type === 'hash_splat_parameter') decl.extra = { keywords: true };
    if (node.type === 'destructured_parameter') {
      for (const inner of partsOf(node)) at.frame.values.delete(inner.text);
      assignTo(node, b.ref(id), at);
    }
    if (name) at.frame.values.set(name.text, b.ref(id));
    if (node.type === 'block_parameter' || node.type === 'forward_parameter') at.frame.values.set(BLOCK, b.ref(id));
    // Only an argument of its own name fills a keyword parameter, so it has no position.
    if (node.type !== 'block_parameter' && node.type !== 'keyword_parameter') params.push(id);
  }
}

/** Notes what the method around a place does with its block. */
export function useBlock(use: BlockUse, { file: { b }, method }: Place): void {
  if (method === undefined) return;
  const decl = b.decl(method);
  decl.extra ??= {};
  decl.extra.blockUses ??= [];
  decl.extra.blockUses.push(use);
}

/** Notes the values that the method around a place gives to its block. */
export function noteYield(values: TermId[], { file: { b }, method }: Place): void {
  if (method === undefined) return;
  const decl = b.decl(method);
  const known = decl.extra?.yielded ?? [];
  const merged = values.map((value, index) => b.union([known[index] ?? value, value]));
  decl.extra = { ...decl.extra, yielded: [...merged, ...known.slice(merged.length)] };
}

/** Reads the parameters and the body of a function, whose last value is one of its results. */
export function readFunction(node: Syntax, fn: DeclId, at: Place, call?: TermId): void {
  const { b, read } = at.file;
  const list = node.field('parameters');
  const code = node.type === 'lambda' ? node.field('body') : node;
  readParameters(list, fn, at, call);
  const isBlock = !node.type.endsWith('method');
  if (isBlock && !list && hasImplicitParameter(code?.field('body'))) {
    const type = call === undefined ? NONE : yieldedBy(call, 0, at);
    const first = b.declare({ kind: 'parameter', name: 'it', parent: fn, type });
    b.decl(fn).params = [first];
    for (const name of ['it', '_1']) at.frame.values.set(name, b.ref(first));
    for (const name of ['_2', '_3']) at.frame.values.set(name, NONE);
  }
  const body = code?.field('body');
  const last = body ? read(body, at) : NONE;
  // A method that is empty or only raises is there to be overridden, so nothing is known of its result.
  if (!at.frame.isDead) b.assign(fn, last);
}

/**
 * Reads a block or a lambda as a closure. `call` is the call that it is given to, which may run it with another `self`.
 * `decided` is what a reader has said of it.
 */
export function readBlock(node: Syntax, at: Place, call?: TermId, decided: Partial<Place> = {}): TermId {
  const { b } = at.file;
  const span = { line: node.line, startLine: node.line, endLine: node.endLine };
  const fn = decided.method ?? b.declare({ kind: 'function', name: '', parent: at.owner, ...span });
  const inner: Place = { ...at, owner: fn, next: fn };
  if (node.type === 'lambda' || decided.method !== undefined) inner.returns = fn;
  if (call !== undefined && decided.self === undefined) {
    inner.self = b.term(['cast', at.self, b.term(['op', 'blockSelf', [at.self], String(call)])]);
    // A block in a class's body that assigns an instance variable is a callback, which runs on an instance.
    if (at.method === undefined && at.fields) inner.fields = { holder: at.fields.holder, isStatic: false };
  }
  Object.assign(inner, decided);
  repeated(node, at, () => {
    const outer = at.frame.values;
    const shadowed = new Set(partsOf(node.field('parameters')).map((each) => (each.field('name') ?? each).text));
    const carried = new Map([...at.frame.carried].filter(([name]) => !shadowed.has(name)));
    const values = new Map([...outer].filter(([name]) => !name.startsWith('@')));
    readFunction(node, fn, { ...inner, frame: { values, isDead: false, carried } }, call);
  });
  return b.ref(fn);
}
