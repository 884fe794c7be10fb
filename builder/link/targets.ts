// Decides where a use site's edge ends, given what its term evaluates to, and records which rule bound it.
import type { Site, TermId } from '../facts/facts.ts';
import type { Confidence } from '../graph/graph.ts';
import { type Call, callAt } from './calls.ts';
import type { Linker } from './linker.ts';
import { isGuess } from './scopes.ts';
import type { Sym, Unit } from './unit.ts';
import {
  AMBIGUOUS,
  type Bound,
  EXPRESSION,
  FORWARDED,
  LOCAL_VALUE,
  OVERLOAD,
  optionsOf,
  UNTYPED,
  type Unknown,
  type Value,
} from './values.ts';

/**
 * Where a site's edge ends. A symbol is a node, or an overload signature of one. `inferred` says that the receiver's type
 * does not prove the target, and that no other was left.
 */
export type Target =
  (({ kind: 'symbol'; symbol: Sym } | { kind: 'external'; key: string }) & { inferred?: boolean }) | Unknown;

export function symbolTarget(linker: Linker, symbol: Sym): Target {
  if (symbol.unit.library) return { kind: 'external', key: linker.keys.base(symbol) };
  return symbol.whole.decl.label ? { kind: 'symbol', symbol } : LOCAL_VALUE;
}

/** The one target that several agree on. */
function agreed(targets: readonly Target[], otherwise: Unknown): Target {
  const [first] = targets;
  if (!first) return otherwise;
  const failed = targets.find(({ kind }) => kind === 'unknown');
  if (failed) return failed;
  // Which of several outside declarations it is changes no edge within the tree, but the stand-in must not be a guess.
  const agrees = (other: Target): boolean =>
    first.kind === 'symbol'
      ? other.kind === 'symbol' && other.symbol.whole === first.symbol.whole
      : first.kind === 'external' && other.kind === 'external' && other.key === first.key;
  return targets.every(agrees) ? first : otherwise;
}

const amongOverloads = (linker: Linker, options: readonly Bound[]): Target =>
  agreed(
    options.map(({ symbol }) => symbolTarget(linker, symbol)),
    OVERLOAD,
  );

/** The declaration that a denoted value names. */
export function namedTarget(linker: Linker, value: Value): Target {
  switch (value.kind) {
    case 'unknown':
      return value;
    case 'external':
      return { kind: 'external', key: value.key };
    case 'module': {
      const [only] = value.parts;
      if (only?.unit.library) return { kind: 'external', key: value.key };
      return only && value.parts.length === 1 ? symbolTarget(linker, only) : AMBIGUOUS;
    }
    case 'type':
    case 'instance':
    case 'variable':
      return symbolTarget(linker, value.symbol);
    case 'function':
      return amongOverloads(
        linker,
        value.options.map((option) => ({ ...option, symbol: option.symbol.whole })),
      );
    case 'union':
      return agreed(
        value.options.map((option) => namedTarget(linker, option)),
        AMBIGUOUS,
      );
    default:
      return EXPRESSION;
  }
}

function usualTarget(linker: Linker, call: Call): Target {
  const denoted = linker.denote(call.unit, call.callee);
  // A field or constant that holds a function is itself what is called. A local is followed to what it holds.
  if (denoted.kind === 'variable' && (denoted.symbol.decl.label || denoted.symbol.decl.kind === 'parameter')) {
    return symbolTarget(linker, denoted.symbol);
  }
  const { value, options } = linker.calls.callee(call);
  switch (value.kind) {
    case 'function':
      return amongOverloads(linker, options);
    case 'type': {
      const built = linker.instantiate(value);
      if (built.kind === 'external') return namedTarget(linker, built);
      const type = built.kind === 'instance' ? built.symbol : value.symbol;
      const targeted = type.unit.semantics.constructors?.targeted && !type.unit.library;
      const chosen = targeted ? amongOverloads(linker, options) : OVERLOAD;
      // Where the constructor cannot be told, the type is still what is constructed.
      return chosen.kind === 'symbol' ? chosen : symbolTarget(linker, type);
    }
    case 'union': {
      const named = namedTarget(linker, denoted);
      if (named !== LOCAL_VALUE) return named;
      return value.options.some(({ kind }) => kind === 'instance') ? LOCAL_VALUE : namedTarget(linker, value);
    }
    case 'external':
      return value.instance ? LOCAL_VALUE : namedTarget(linker, value);
    default:
      if (denoted.kind === 'union') return namedTarget(linker, denoted);
      return denoted.kind === 'variable' ? LOCAL_VALUE : value.kind === 'unknown' ? value : EXPRESSION;
  }
}

export function callTarget(linker: Linker, call: Call): Target {
  const usual = (): Target => usualTarget(linker, call);
  const target = call.unit.semantics.target?.(call, usual) ?? usual();
  return target.kind === 'external' && linker.standIns.isDoubtful(call.unit, call.callee) ? FORWARDED : target;
}

/** A site with its true kind, since only linking tells a conversion from a call, or a value from a type. */
export function actualSite(unit: Unit, site: Site): Site {
  const [kind, term, owner, line, at, ref] = site;
  if (kind === 'USES_TYPE' && unit.semantics.namesValue?.(unit, term))
    return ['REFERENCES', term, owner, line, at, ref];
  if (kind === 'WRITES' && unit.semantics.onlyReads?.(unit, term)) return ['REFERENCES', term, owner, line, at, ref];
  const call = kind === 'CALLS' && unit.semantics.isConversion ? callAt(unit, term) : undefined;
  return call && unit.semantics.isConversion?.(call) ? ['USES_TYPE', call.callee, owner, line, at, ref] : site;
}

export function siteTarget(linker: Linker, unit: Unit, [kind, term]: Site): Target {
  const call = kind === 'CALLS' ? callAt(unit, term) : undefined;
  if (call) return callTarget(linker, call);
  const denoted = linker.denote(unit, term);
  // An index signature has no name, and stands for whatever was stored: perhaps an object of the tree's.
  if (denoted.kind === 'variable' && !denoted.symbol.decl.name) return UNTYPED;
  if (denoted.kind === 'module' && unit.semantics.bareNamespaces) return LOCAL_VALUE;
  const target = namedTarget(linker, denoted);
  // What is a local's member in only some cases may be a node's in the others.
  if (target === LOCAL_VALUE && optionsOf(denoted).some((option) => namedTarget(linker, option) !== LOCAL_VALUE))
    return AMBIGUOUS;
  return target.kind === 'external' && linker.standIns.isDoubtful(unit, term) ? FORWARDED : target;
}

/**
 * Whether a site reads a member that an outside value is only taken to have. `settings.LIMIT` and `request.user` may well
 * be the tree's own, handed through a framework, so such a stand-in does not explain the name. `key` is the
 * stand-in's, and `isDeclared` tells whether a node of the tree has a name.
 */
export function isGuessedRead(
  linker: Linker,
  unit: Unit,
  [kind, id]: Site,
  key: string,
  isDeclared: (name: string) => boolean,
): boolean {
  const term = unit.facts.terms[id];
  if ((kind !== 'REFERENCES' && kind !== 'WRITES') || term?.[0] !== 'member') return false;
  const { closedMembers, closedTypes, separator } = unit.semantics;
  if (closedMembers || (closedTypes && !isDeclared(key.split(separator).at(-2) ?? ''))) return false;
  // A name that is imported from an outside module is that module's own.
  return unit.facts.terms[term[1]]?.[0] !== 'import' && optionsOf(linker.denote(unit, id)).some(isGuess);
}

/** Whether a call is of a member of `super`, and so runs its target and never an override of it. */
export function isThroughSuper({ facts: { terms } }: Unit, id: TermId): boolean {
  const call = terms[id];
  const callee = call?.[0] === 'call' ? terms[call[1]] : undefined;
  const receiver = callee?.[0] === 'member' ? terms[callee[1]]?.[0] : undefined;
  return receiver === 'super' || receiver === 'superOf';
}

export interface Provenance {
  by: string;
  confidence: Confidence;
}

const SCOPE: Provenance = { by: 'scope', confidence: 'high' };
const IMPORT: Provenance = { by: 'import', confidence: 'high' };
const DECLARED: Provenance = { by: 'declared-type', confidence: 'high' };
const INFERRED: Provenance = { by: 'inferred-type', confidence: 'medium' };

/** The rule that bound a site: how its name, or else its receiver, was known. */
export function provenanceOf(linker: Linker, unit: Unit, id: TermId, target: Target): Provenance {
  if (target.kind !== 'unknown' && target.inferred) return INFERRED;
  const outer = unit.facts.terms[id];
  const term = outer?.[0] === 'call' || outer?.[0] === 'new' ? unit.facts.terms[outer[1]] : outer;
  const receiver = term?.[0] === 'member' ? linker.denote(unit, term[1]) : undefined;
  if (term?.[0] !== 'member' || !receiver || receiver.kind === 'module' || receiver.kind === 'type') {
    return target.kind === 'symbol' && target.symbol.unit === unit ? SCOPE : IMPORT;
  }
  if (receiver.kind === 'external' && !receiver.instance) return IMPORT;
  if (receiver.kind === 'variable')
    return receiver.symbol.decl.type === undefined || linker.evaluate(unit, term[1]).kind === 'unknown'
      ? INFERRED
      : DECLARED;
  const written = unit.facts.terms[term[1]]?.[0];
  return (receiver.kind === 'instance' && receiver.self) || written === 'cast' || written === 'new'
    ? DECLARED
    : INFERRED;
}
