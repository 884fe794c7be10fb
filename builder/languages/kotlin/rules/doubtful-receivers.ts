// Binds a call to an extension of the tree where the receiver's type is outside the tree, and not fully known:
//
//     import shop.ui.redDot                  // fun Modifier.redDot(): Modifier
//     Modifier.padding(8.dp).redDot()        // nothing says what `padding` returns
//
// Such a call runs an extension in sight, or a member that cannot be seen. It is taken for the extension when that is the
// only one that fits, the file itself declares or imports it, and nothing points to a member. The edge is marked inferred.
import { remembered } from '../../../../src/common/collections.ts';
import { NONE, Space } from '../../../facts/facts.ts';
import {
  type Bound,
  type Call,
  type Callee,
  type External,
  identityOf,
  isGuess,
  isTypeVariable,
  type Linker,
  receiverType,
  type Sym,
  UNTYPED,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { calledName } from '../front/vocabulary.ts';
import { extending, mayRun } from './extensions.ts';
import { functionsIn, isExtension } from './members.ts';
import { best } from './overloads.ts';

/** A name of several words that is no accessor's. A library's members are often single words, such as `close`. */
const DISTINCTIVE = /^(?!(?:get|set|is|add|remove)\p{Lu})\p{L}\p{Ll}*[\p{Lu}\d]/u;

const isOutside = (type: Value): boolean =>
  type.kind === 'external' || isTypeVariable(type) || (type.kind === 'instance' && type.symbol.unit.library);

/** The bare name of an outside type is an object or a companion, as `Modifier` is. */
const isTypeName = (value: Value): value is External => value.kind === 'external' && !value.instance && !value.opaque;

export class DoubtfulReceivers {
  private methods: { tree: Set<string>; stubs: Set<string> } | undefined;
  /** For each file and called name, the declaration around each call. */
  private readonly callers = new Map<Unit, Map<string, Sym[]>>();

  constructor(private readonly linker: Linker) {}

  /** Whether a call on a receiver of unknown type may run a method of the tree, or one of its extensions in sight. */
  mayRunTree(name: string, inSight: readonly Value[]): boolean {
    return this.methodNames().tree.has(name) || functionsIn(inSight).some(({ symbol }) => !symbol.unit.library);
  }

  /** `receivers` are the written receiver, or else all the implicit ones. */
  extension(
    receivers: readonly Value[],
    inSight: readonly Value[],
    call: Call,
  ): (Callee & { inferred: true }) | undefined {
    const { linker } = this;
    const callable = functionsIn(inSight).filter((option) => isExtension(option) && mayRun(linker, option, call));
    if (callable.length === 0 || inSight.some((each) => each.kind === 'external' && !isGuess(each))) return undefined;
    const declared = (option: Bound): Value => receiverType(linker, option) ?? UNTYPED;
    const fitting = callable.filter((option) => receivers.some((receiver) => this.mayReceive(receiver, option, call)));
    if (new Set(fitting.map((option) => identityOf(declared(option)))).size !== 1) return undefined;
    const [only, ...others] = best(linker, fitting, call);
    const rival = others.find(({ symbol }) => symbol !== only?.symbol);
    if (!only || rival || only.symbol.unit.library || !isOutside(declared(only))) return undefined;
    if (!receivers.every(isTypeName) && !this.isMeant(only.symbol, call.unit)) return undefined;
    const [bound = only] = receivers.flatMap((receiver) => extending(linker, [only], receiver, call.unit, () => true));
    const options = [bound];
    return { value: { kind: 'function', options }, options, inferred: true };
  }

  private mayReceive(receiver: Value, option: Bound, { unit }: Call): boolean {
    if (receiver.kind === 'type' || receiver.kind === 'module') return false;
    if (!isTypeName(receiver)) return extending(this.linker, [option], receiver, unit, () => true).length > 0;
    const declared = receiverType(this.linker, option);
    return declared?.kind === 'external' && [receiver.key, `${receiver.key}.Companion`].includes(declared.key);
  }

  /** Whether a file's doubtful calls of an extension's name can be taken for that extension. */
  private isMeant(extension: Sym, from: Unit): boolean {
    const { name, visibility } = extension.decl;
    const { tree, stubs } = this.methodNames();
    // An extension that calls its own name is most often an overload of a member.
    if (tree.has(name) || stubs.has(name) || this.callersOf(name, extension.unit).includes(extension)) return false;
    const singles = from.module.decl.extra?.singles ?? NONE;
    const isImported = from.bindings(singles, name).some(([, space]) => space & Space.method);
    // An import or a private function is there to be used, so the file's only call of that name is that use.
    const isOnlyUse = (isImported || visibility === 'private') && this.callersOf(name, from).length === 1;
    return isOnlyUse || ((isImported || extension.unit === from) && DISTINCTIVE.test(name));
  }

  private callersOf(name: string, unit: Unit): Sym[] {
    const byName = remembered(this.callers, unit, () => {
      const found = new Map<string, Sym[]>();
      for (const [kind, id, owner] of unit.facts.sites) {
        const called = kind === 'CALLS' && calledName(unit.facts.terms, id);
        if (called) remembered(found, called, () => []).push(unit.symbol(owner).node);
      }
      return found;
    });
    return byName.get(name) ?? [];
  }

  private methodNames(): { tree: Set<string>; stubs: Set<string> } {
    if (this.methods) return this.methods;
    this.methods = { tree: new Set(), stubs: new Set() };
    for (const { library, facts } of this.linker.units) {
      for (const { label, name, extra } of facts.decls)
        if (label === 'Method' && extra?.receiver === undefined) this.methods[library ? 'stubs' : 'tree'].add(name);
    }
    return this.methods;
  }
}
