// Reads functions, methods and closures.
import { signatureOf } from '../../../facts/builder.ts';
import { type Decl, type DeclId, NONE, type TermId } from '../../../facts/facts.ts';
import { located, partsOf } from '../../../syntax/place.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { attributesOf } from './calls.ts';
import { TagReader, typedVariable, withDocTypes } from './doc-types.ts';
import { type Docblock, docblockOf, tagsNamed } from './docblocks.ts';
import { expression } from './expressions.ts';
import { fullTerm } from './names.ts';
import type { Place } from './place.ts';
import { statement } from './statements.ts';
import { bestType, declaredType } from './types.ts';
import { Variables } from './variables.ts';

/** A declaration's text from after its attributes up to `end`, as one line. */
export function headOf(node: Syntax, end: Syntax | undefined, { file }: Place): string {
  const start = node.field('attributes')?.end ?? node.start;
  return signatureOf(file.text.slice(start, end?.start ?? node.end).replace(/^\s*\/\*[\s\S]*?\*\/|;$/g, ''));
}

/** The variable that a parameter declares, which may be behind `&`. */
export function variableOf(parameter: Syntax): Syntax | undefined {
  const name = parameter.field('name');
  return name?.type === 'by_ref' ? name.children[0] : name;
}

/** `expected` is the callable type that a closure is passed for, which types the parameters that state none. */
function readParameters(node: Syntax, doc: Docblock, at: Place, expected?: TermId): DeclId[] {
  const { b } = at.file;
  const documented = tagsNamed(doc, /^param$/).map((tag) => typedVariable(tag, at));
  return partsOf(node.field('parameters')).flatMap((parameter, index) => {
    const variable = variableOf(parameter);
    if (!variable) return [];
    const field =
      parameter.type === 'property_promotion_parameter' ? at.class?.properties.get(variable.text) : undefined;
    const own = tagsNamed(docblockOf(parameter), /^var$/).map((tag) => typedVariable(tag, at));
    const stated = own[0] ?? documented.find(({ name }) => name === variable.text);
    const type = bestType(declaredType(parameter.field('type'), at), stated?.type, at);
    const fallback = parameter.field('default_value');
    const id = b.declare({
      kind: 'parameter',
      name: variable.text.slice(1),
      parent: at.owner,
      type: type ?? (expected === undefined ? undefined : b.term(['parameter', expected, index])),
      value: fallback && expression(fallback, at),
      optional: fallback && true,
      rest: parameter.type === 'variadic_parameter' || undefined,
      decorators: attributesOf(parameter, field === undefined ? at : { ...at, owner: field }),
    });
    at.variables.set(variable.text, b.ref(id));
    if (field === undefined) b.local(variable.start + 1);
    else {
      Object.assign(b.decl(field), { type, decorators: b.decl(id).decorators });
      b.assign(field, b.ref(id));
    }
    return id;
  });
}

/** Reads the parameters, the result's type and the body of the function `outer.owner`. */
export function readFunction(node: Syntax, doc: Docblock, outer: Place, expected?: TermId): void {
  const { b } = outer.file;
  const yields: TermId[] = [];
  const at = withDocTypes(doc.tags, { ...outer, returns: outer.owner, yields });
  const decl = b.decl(at.owner);
  decl.decorators = attributesOf(node, at);
  decl.params = readParameters(node, doc, at, expected);
  const [documented] = tagsNamed(doc, /^return$/).map((tag) => new TagReader(tag, at).type());
  for (const tag of tagsNamed(doc, /^throws$/)) new TagReader(tag, at).type();
  const written = node.field('return_type');
  decl.type = bestType(declaredType(written, at), documented, at);

  const body = node.field('body');
  if (body?.type === 'compound_statement') statement(body, at);
  else if (body) b.assign(at.owner, expression(body, at));
  at.variables.end();
  if (yields.length) {
    decl.value = b.type(fullTerm('Generator', at), [NONE, b.union(yields)]);
    if (documented === undefined) decl.type = undefined;
  } else if (at.class && decl.type === b.type(b.ref(at.class.decl))) {
    // A fluent method that says `self` still gives the subclass that it was called on.
    const self = b.self(at.class.decl);
    if (decl.value === self) decl.type = self;
  }
}

export function declareFunction(node: Syntax, name: Syntax, doc: Docblock, at: Place): Decl {
  const signature = headOf(node, node.field('body'), at);
  return { kind: 'function', ...located(node, name, at), label: 'Function', signature, doc: doc.prose, suffix: '()' };
}

/** A function belongs to its namespace wherever it is declared. */
export function functionDefinition(node: Syntax, at: Place): void {
  const name = node.field('name');
  if (!name) return;
  const { b } = at.file;
  const doc = docblockOf(node);
  const owner = b.declare({ ...declareFunction(node, name, doc, at), extra: { phpNamespace: at.names.namespace } });
  readFunction(node, doc, { ...at, owner, class: undefined, variables: new Variables(b) });
}

/** Whether a closure is written where it gets another `$this`: `Closure::bind(…)`, `(…)->call($other)`, or as a macro. */
function isRebound({ parent }: Syntax): boolean {
  const call = parent?.type === 'argument' ? parent.parent?.parent : parent?.parent;
  const method = call?.field('name')?.text ?? '';
  if (parent?.type === 'argument')
    return method === 'macro' || (method === 'bind' && /^\\?Closure$/.test(call?.field('scope')?.text ?? ''));
  return (
    parent?.role === 'object' &&
    /^(?:bindTo|call)$/.test(method) &&
    partsOf(call?.field('arguments'))[0]?.text !== '$this'
  );
}

export function closure(node: Syntax, at: Place, expected?: TermId): TermId {
  const { b } = at.file;
  const span = { line: node.line, startLine: node.line, endLine: node.endLine };
  const owner = b.declare({ kind: 'function', name: '', parent: at.owner, ...span });
  const variables = node.type === 'arrow_function' ? at.variables.copy() : new Variables(b);
  const self = isRebound(node) ? NONE : at.variables.get('$this');
  if (self !== undefined) variables.set('$this', self);
  for (const captured of partsOf(node.child('anonymous_function_use_clause'))) {
    const variable = captured.type === 'by_ref' ? captured.children[0] : captured;
    if (!variable) continue;
    b.local(variable.start + 1);
    if (variable === captured) variables.set(variable.text, at.variables.get(variable.text) ?? NONE);
    else at.variables.share(variable.text, at.owner, variables);
  }
  readFunction(node, docblockOf(node), { ...at, owner, variables }, expected);
  return b.ref(owner);
}
