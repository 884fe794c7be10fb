// What the linker knows of frameworks. A framework does at run time, or in a build, what the source does not spell out:
// it makes members (Django's `objects`), injects values (pytest's fixtures) and takes hops (an event to its listener).
import type { Operation } from '../facts/facts.ts';
import { importsOf } from '../facts/packed.ts';
import type { GraphNode } from '../graph/graph.ts';
import type { Problem, Tree } from '../source/tree.ts';
import type { Call } from './calls.ts';
import type { Language } from './language.ts';
import type { Linker } from './linker.ts';
import type { Semantics } from './semantics.ts';
import type { TemplateUse, Translating } from './templates.ts';
import type { Sym, Unit } from './unit.ts';
import { type Bindings, type External, NO_MODULE, type Value } from './values.ts';

/** An edge that no use site states. An end that no front end declares, such as a statement in XML, is given as a node. */
export interface Hop {
  type: string;
  from: Sym | GraphNode;
  to: Sym | GraphNode;
  /** The edge's `_resolved_by`. */
  by: string;
  /** The line and text that cause the hop. The default line is that of `from`. */
  line?: number;
  ref?: string;
}

/** The linker asks a framework before the language. An answer of undefined leaves the question to the language. */
export interface FrameworkRules {
  /** A module that the framework generates, for an import that the language does not find. */
  generated?(specifier: string, from: Unit): Value | undefined;
  /** A member that the framework makes. `usual` gives what the language finds. */
  member?(of: Value, name: string, usual: () => Value | undefined, from: Unit, space: number): Value | undefined;
  /** Whether a base class of the framework is known not to have a member, so that a later base's member is found. */
  lacks?(base: External, name: string): boolean;
  /** The value that the framework injects into a parameter or a field. */
  holds?(symbol: Sym, bindings: Bindings): Value | undefined;
  /** What a call into the framework gives. */
  result?(call: Call): Value | undefined;
  /** What an operation, such as taking an `element`, gives on one of the framework's objects. */
  operate?(name: Operation, operand: Value, text: string | undefined, from: Unit): Value | undefined;
  /** For a framework with any hook above. It makes the promise of `ProjectState.reuse`, and gives its own layout. */
  layout?(): unknown;
  /** Asked for once, after every use site is bound. */
  hops?(): Iterable<Hop>;
  /** Asked for once, at the same time. See templates.ts. */
  templates?(): Iterable<TemplateUse>;
}

/** Called before any term is evaluated. Read the framework's own files here, and report those that are broken. */
export type StartFramework = (linker: Linker, tree: Tree, report: (problem: Problem) => void) => FrameworkRules;

export interface Framework extends Translating {
  /** The rules serve the whole family of this language: Kotlin with Java, C with C++. */
  language: Language;
  /** A tree uses the framework if one of its import specifiers, or one of its paths, matches. */
  imports?: RegExp;
  paths?: RegExp;
  /** Loaded only for a tree that uses the framework. */
  rules?(): Promise<{ start: StartFramework }>;
  /**
   * For a framework that adds declarations or use sites to a file's facts. `read` is a hook that the language's front
   * end defines and calls. Facts are cached by blob, so the hook must tell from that one file whether it applies.
   */
  reader?(): Promise<{ read: unknown }>;
}

export function isUsed({ imports, paths }: Framework, tree: Tree, units: readonly Unit[]): boolean {
  if (paths && tree.paths.some((path) => paths.test(path))) return true;
  return !!imports && units.some((unit) => !unit.library && importsOf(unit.facts).some((name) => imports.test(name)));
}

/** Whether a framework bears on the values of terms, and not only on the edges that are added after them. */
export const joinsEvaluation = ({ hops, templates, layout, ...hooks }: FrameworkRules): boolean =>
  Object.keys(hooks).length > 0;

/** Puts a framework's rules in front of one tree's semantics, in place. A hook that the framework lacks costs nothing. */
export function addFramework(semantics: Semantics, framework: FrameworkRules): void {
  const { generated, member, lacks, holds, result, operate } = framework;
  const language = { ...semantics };
  if (generated) {
    semantics.module = (specifier, from) => {
      const found = language.module(specifier, from);
      return (found === NO_MODULE && generated(specifier, from)) || found;
    };
  }
  if (member) {
    semantics.member = (of, name, space, from, shared) => {
      const usual = (): Value | undefined =>
        language.member ? language.member(of, name, space, from, shared) : shared(of);
      return member(of, name, usual, from, space) ?? usual();
    };
  }
  if (lacks) semantics.lacks = (base, name) => lacks(base, name) || !!language.lacks?.(base, name);
  if (holds)
    semantics.holds = (symbol, usual, bindings) =>
      holds(symbol, bindings) ?? language.holds?.(symbol, usual, bindings) ?? usual();
  if (result) semantics.result = (call, usual) => result(call) ?? language.result?.(call, usual) ?? usual();
  if (operate) {
    semantics.operate = (name, operands, text, from) =>
      (operands[0] && operate(name, operands[0], text, from)) ?? language.operate?.(name, operands, text, from);
  }
}
