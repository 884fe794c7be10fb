// Gives each kind of node to its reader. In Ruby every statement is an expression, so each gives a term.
import { NONE, type TermId } from '../../../facts/facts.ts';
import type { Syntax } from '../../../syntax/syntax.ts';
import { words } from '../../../syntax/words.ts';
import { readCall, readEntry, readName } from './calls.ts';
import { branches, readBody, readCase, readIf, readJump, readLoop, readPattern, readSequence } from './control.ts';
import { readAlias, readClass, readMethod, readSingletonClass } from './definitions.ts';
import { noteYield, readBlock } from './functions.ts';
import { type Place, partsOf } from './place.ts';
import { readString } from './strings.ts';
import { readAssignment, readConstant, readSigil, setVariable, useOperator } from './variables.ts';

type Read = (node: Syntax, at: Place) => TermId;

const COMPARISONS = words('== != < > <= >= === !~');

function readBinary(node: Syntax, at: Place): TermId {
  const { b, read } = at.file;
  const token = node.field('operator');
  const operator = token?.type ?? '';
  const written = node.field('left');
  const left = read(written, at);
  if (/^(?:&&|\|\||and|or)$/.test(operator)) {
    const nothing = b.literal('null');
    const right = branches(at, [(inner) => read(node.field('right'), inner), () => nothing]);
    const given = right === nothing ? nothing : (node.field('right')?.term ?? NONE);
    return operator === '&&' || operator === 'and' ? given : b.fallback(left, given);
  }
  const right = read(node.field('right'), at);
  useOperator(left, operator, token ?? node, at);
  if (operator === '<<' && written?.type === 'identifier' && b.facts.terms[left]?.[0] === 'list')
    setVariable(written.text, b.op('+', left, b.term(['list', [right]])), at);
  if (operator === '+') return b.op('+', left, right);
  return COMPARISONS.has(operator) ? b.literal('boolean') : NONE;
}

function readIndex(node: Syntax, at: Place): TermId {
  const { b, read } = at.file;
  const terms = partsOf(node).map((part) => read(part, at));
  useOperator(terms[0] ?? NONE, '[]', node, at);
  return b.op('index', ...terms);
}

/** Reads what a node holds, and gives a literal of a kind, or with none an unknown value. */
const opaque =
  (kind?: string): Read =>
  (node, at) => {
    readSequence(partsOf(node), at);
    return kind ? at.file.b.literal(kind) : NONE;
  };

const readAll = (node: Syntax, at: Place): TermId[] => partsOf(node).map((part) => at.file.read(part, at));

const READERS: Readonly<Record<string, Read>> = {
  identifier: readName,
  'call super': readCall,
  'constant scope_resolution': (node, at) => readConstant(node, at),
  'instance_variable class_variable global_variable': readSigil,
  self: (_, at) => at.self,
  'assignment operator_assignment': readAssignment,
  'class module': readClass,
  singleton_class: readSingletonClass,
  'method singleton_method': readMethod,
  alias: readAlias,
  'program then else ensure do block_body parenthesized_statements ERROR': (node, at) =>
    readSequence(partsOf(node), at),
  'body_statement begin': readBody,
  'if unless elsif if_modifier unless_modifier conditional': readIf,
  'case case_match': readCase,
  'while until while_modifier until_modifier for': readLoop,
  'return next break redo retry': readJump,
  rescue_modifier: (node, at) =>
    branches(
      at,
      partsOf(node).map((part) => (inner: Place) => at.file.read(part, inner)),
    ),
  'match_pattern test_pattern': (node, at) => {
    at.file.read(node.field('value'), at);
    readPattern(node.field('pattern'), at);
    return NONE;
  },
  yield: (node, at) => {
    noteYield(readAll(node.child('argument_list') ?? node, at), at);
    return NONE;
  },
  'lambda block do_block': (node, at) => readBlock(node, at),
  binary: readBinary,
  element_reference: readIndex,
  'string chained_string heredoc_beginning simple_symbol delimited_symbol bare_string bare_symbol hash_key_symbol':
    readString,
  'array string_array symbol_array right_assignment_list': (node, at) => at.file.b.term(['list', readAll(node, at)]),
  hash: (node, at) => at.file.b.term(['object', partsOf(node).map((entry) => readEntry(entry, at))]),
  pair: (node, at) => at.file.b.term(['object', [readEntry(node, at)]]),
  splat_argument: (node, at) => at.file.b.term(['spread', readAll(node, at)[0] ?? NONE]),
  nil: (_, at) => at.file.b.literal('null'),
  false: (_, at) => at.file.b.literal('boolean', 'false'),
  true: (_, at) => at.file.b.literal('boolean', 'true'),
  'integer float': (node, at) => at.file.b.literal(node.type, node.text),
  regex: opaque('regex'),
  range: opaque('range'),
  undef: () => NONE,
};

const BY_TYPE = new Map(
  Object.entries(READERS).flatMap(([types, read]) => [...words(types)].map((type) => [type, read] as const)),
);
const readOther = opaque();

export const readExpression: Read = (node, at) => (BY_TYPE.get(node.type) ?? readOther)(node, at);
