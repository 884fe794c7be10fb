// Reads calls, `new`, tagged templates and decorators.
import type {
  Argument,
  CallExpression,
  Decorator,
  Expression,
  NewExpression,
  Node,
  Span,
  TaggedTemplateExpression,
} from 'oxc-parser';
import { type DeclId, NONE, Space, type TermId } from '../../../facts/facts.ts';
import { inheritance, mixIn } from './assignments.ts';
import { exportingCall, markWrapper } from './commonjs.ts';
import { isFunction } from './definitions.ts';
import { expression, named, template } from './expressions.ts';
import type { Expected, File, Place } from './file.ts';
import { imported } from './modules.ts';
import { pathOf, pathTerm } from './narrowing.ts';
import { optionsFor } from './references.ts';
import { typeArguments } from './types.ts';
import { WHOLE_EXPORT } from './vocabulary.ts';

/** Unwraps a callee from what does not change its name: `f!`, `f<T>`, `a?.f` and a compiler's `(0, f)`. */
export function bare(node: Expression): Expression {
  let inner = node;
  for (;;) {
    if (/^(?:TSNonNull|TSInstantiation|Chain)Expression$/.test(inner.type) && 'expression' in inner)
      inner = inner.expression as Expression;
    else if (
      inner.type === 'SequenceExpression' &&
      inner.expressions.length === 2 &&
      inner.expressions[0]?.type === 'Literal'
    )
      inner = inner.expressions[1] as Expression;
    else return inner;
  }
}

/** Whether an expression ends in a name, as `a`, `a.b` and `a['b']` do, and `a[0]` does not. */
export const endsInName = (node: Node): boolean =>
  node.type === 'MemberExpression'
    ? !node.computed || literalText(node.property) !== undefined
    : node.type === 'Identifier' && node.name !== 'undefined';

/** The last name of a callee. One that ends in no name gets its last character, so that no two sites share an offset. */
export function lastName(node: Node): Span {
  if (node.type === 'MemberExpression' && endsInName(node)) {
    const { start, end } = node.property;
    return node.computed ? { start: start + 1, end: end - 1 } : node.property;
  }
  return node.type === 'Identifier' || node.type === 'Super' ? node : { start: node.end - 1, end: node.end };
}

export function literalText(node: Node | undefined): string | undefined {
  if (node?.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  const plain = node?.type === 'TemplateLiteral' && node.expressions.length === 0;
  return plain ? (node.quasis[0]?.value.cooked ?? undefined) : undefined;
}

function required(file: File, { callee, arguments: [source] }: CallExpression, place: Place): TermId | undefined {
  const specifier = callee.type === 'Identifier' && callee.name === 'require' ? literalText(source) : undefined;
  if (specifier === undefined || !source) return undefined;
  const local = file.facts.decls[file.declOf(file.lookUp(place.scope, 'require')) ?? NONE];
  if (local?.kind === 'function') return undefined;
  file.isModule = true;
  return file.member(imported(file, specifier, source, place), WHOLE_EXPORT, Space.value);
}

function argumentsOf(file: File, call: TermId, nodes: readonly Argument[], outer: Place, decorator: TermId): TermId[] {
  // Inside a function, an object passed as an argument only holds callbacks, so its methods do not become nodes.
  const place = outer.named && outer.returns ? { ...outer, named: false } : outer;
  return nodes.map((node, i) =>
    node.type === 'SpreadElement'
      ? file.term(['spread', expression(file, node.argument, place)])
      : expression(file, node, place, () =>
          decorator === NONE ? file.term(['expected', call, i]) : optionsFor(file, decorator, call, i),
        ),
  );
}

/** Reads the arguments of a built-in call that declares members, such as `Object.assign`. Undefined for other calls. */
function declaringArguments(
  file: File,
  builtIn: string | undefined,
  node: CallExpression | NewExpression,
  place: Place,
): TermId[] | undefined {
  if (builtIn === undefined || node.type !== 'CallExpression') return undefined;
  const exported = exportingCall(file, builtIn, node, place);
  const mixed = !exported && builtIn === 'Object.assign' ? mixIn(file, node.arguments, place) : undefined;
  return mixed === undefined ? exported : [NONE, mixed];
}

/** `Object.create(base)` starts an object that later assignments fill. */
function created(file: File, base: TermId, place: Place): TermId {
  const decl = file.declare({ kind: 'type', name: '', parent: place.owner, members: file.scope(NONE), bases: [base] });
  return file.term(['object', [], decl]);
}

export function call(
  file: File,
  node: CallExpression | NewExpression | TaggedTemplateExpression,
  place: Place,
  expected: Expected,
): TermId {
  const module = node.type === 'CallExpression' ? required(file, node, place) : undefined;
  if (module !== undefined) return module;
  const written = bare(node.type === 'TaggedTemplateExpression' ? node.tag : node.callee);
  if (node.type === 'CallExpression') markWrapper(file, written, node.arguments, place);
  const parent = written.type === 'Super' ? file.facts.decls[place.type ?? NONE]?.extra?.parent : undefined;
  const callee = typeof parent === 'number' ? parent : named(file, written, place);
  const id = file.reserve();
  // A function that is called where it is written has no name to bind.
  if (!isFunction(written)) file.use('CALLS', id, place, written, lastName(written));
  if (node.type === 'CallExpression' && written.type === 'MemberExpression' && pathOf(written.property)?.[0] === 'pipe')
    for (const argument of node.arguments) file.piped.add(argument);
  const builtIn = file.typed ? undefined : pathOf(written, 1)?.join('.');
  const decorator = file.text.charAt(node.start - 1) === '@' ? callee : NONE;
  const args =
    node.type === 'TaggedTemplateExpression'
      ? [template(file, node.quasi, place)]
      : (declaringArguments(file, builtIn, node, place) ?? argumentsOf(file, id, node.arguments, place, decorator));
  const kind = node.type === 'NewExpression' || written.type === 'Super' ? 'new' : 'call';
  const types = typeArguments(file, node.typeArguments, place);
  if (expected) file.fill(id, [kind, callee, args, types, expected()]);
  else file.fill(id, types.length ? [kind, callee, args, types] : [kind, callee, args]);
  if (file.typed || node.type !== 'CallExpression') return id;
  if (args.length === 2) inheritance(file, written, node.arguments, place);
  return builtIn === 'Object.create' ? created(file, args[0] ?? NONE, place) : id;
}

export function decorate(file: File, id: DeclId, decorators: readonly Decorator[] | undefined, outer: Place): void {
  if (!decorators?.length) return;
  const place = { ...outer, owner: id, named: false };
  const decl = file.decl(id);
  decl.decorators = decorators.map(({ expression: node }) => {
    const name = node.type === 'CallExpression' ? node.callee : node;
    const path = pathOf(name);
    if (path) file.use('ANNOTATED_BY', pathTerm(file, path, place), place, name, lastName(name));
    return named(file, node, place);
  });
}

/** Takes the decorators out of a declaration's signature, and puts them into its range of lines. */
export function undecorated(file: File, id: DeclId, decorators: readonly Decorator[], headEnd: number): void {
  const [first, last] = [decorators[0], decorators.at(-1)];
  const decl = file.decl(id);
  if (!first || !last || !decl.label) return;
  const above = file.head('', '', first, first);
  decl.signature = file.head('', '', last, { start: last.end, end: headEnd }).signature;
  decl.startLine = Math.min(decl.startLine ?? Number.POSITIVE_INFINITY, above.startLine ?? 1);
  decl.doc ??= above.doc;
}
