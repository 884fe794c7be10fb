import {
  type Bound,
  bindingsOf,
  type Call,
  type Callee,
  EXTERNAL_BASE,
  type FunctionValue,
  type Instance,
  identityOf,
  instanceOf,
  isGuess,
  keepLast,
  type Linker,
  type Sym,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import { words } from '../../../syntax/words.ts';
import { OBJECT } from './conversions.ts';
import { packageOf } from './packages.ts';

const OBJECT_METHODS = words('equals hashCode toString getClass notify notifyAll wait clone finalize');

/** What a Java type inherits, and in which order. */
export class Inheritance {
  private readonly functions = new Map<Sym, Sym | undefined>();

  constructor(private readonly linker: Linker) {}

  bases(symbol: Sym, written: Value[]): Value[] {
    const [first, ...others] = written;
    const bases =
      symbol.decl.extra?.extends && first?.kind === 'external' ? [{ ...first, extended: true }, ...others] : written;
    const root = this.linker.library(OBJECT);
    return root && root !== symbol ? [...bases, instanceOf(root)] : bases;
  }

  /**
   * Members are looked up in classes, then in known interfaces (the last first, as javac picks among equals), then in
   * Object, and last in outside interfaces.
   */
  linearize(ancestries: (readonly Value[])[]): Value[] {
    const root = this.linker.library(OBJECT);
    const rank = (base: Value): number => {
      if (base.kind === 'instance') return base.symbol === root ? 2 : base.symbol.decl.abstract ? 1 : 0;
      return base.kind === 'external' && !base.extended ? 3 : 0;
    };
    return keepLast(ancestries.toReversed()).sort((a, b) => rank(a) - rank(b));
  }

  /** The part of a member of `of` that the file `from` may access. */
  visible(found: Value, of: Value, name: string, from: Unit): Value | undefined {
    if (found.kind === 'function') {
      const options = found.options.filter(({ symbol }) => this.isAccessible(symbol, of, from));
      return options.length ? { kind: 'function', options } : this.ofOutsideBase(of, name);
    }
    if (found.kind === 'variable' || found.kind === 'type') {
      return this.isAccessible(found.symbol, of, from) ? found : this.ofOutsideBase(of, name);
    }
    // Every class has the methods of Object, so an inner class never gets them from the class around it.
    if (!isGuess(found) || !OBJECT_METHODS.has(name) || of.kind !== 'instance') return found;
    return found.kind === 'external'
      ? { ...found, guessed: false }
      : { kind: 'external', key: `${OBJECT}.${name}`, opaque: true };
  }

  /** What a call runs when no known overload fits, so that a base outside the tree must declare one that does. */
  overloadOutside(call: Call, { value, options }: Callee): Value | undefined {
    if (value.kind !== 'function' || options.length > 1) return undefined;
    const { linker } = this;
    const [chosen] = options;
    const nearest = value.options[0]?.symbol;
    if (!nearest?.parent || chosen?.symbol.unit.library) return undefined;
    const term = call.unit.facts.terms[call.callee];
    const holder = term?.[0] === 'member' ? linker.evaluate(call.unit, term[1]) : instanceOf(nearest.parent);
    const ancestry = holder.kind === 'instance' ? linker.types.ancestry(holder.symbol) : [];
    if (chosen && (ancestry.every(({ kind }) => kind === 'instance') || linker.overloads.rate(chosen, call) !== 'no'))
      return undefined;
    const listed = value.options.find(({ symbol }) => symbol.unit.library)?.symbol;
    return (
      this.ofOutsideBase(holder, nearest.decl.name) ??
      (listed ? { kind: 'external', key: linker.keys.base(listed), opaque: true } : chosen && EXTERNAL_BASE)
    );
  }

  /** Attributes a member to the one outside ancestor of `of`. Undefined if there are none or several. */
  private ofOutsideBase(of: Value, name: string): Value | undefined {
    if (of.kind !== 'instance' && of.kind !== 'type') return undefined;
    const outside = this.linker.types.ancestry(of.symbol).filter((base) => base.kind !== 'instance');
    const [only] = outside;
    return only?.kind === 'external' && outside.length === 1
      ? { kind: 'external', key: `${only.key}.${name}`, guessed: true, opaque: true }
      : undefined;
  }

  /** The one abstract method of a functional interface. */
  callable(value: Instance): FunctionValue | undefined {
    if (!value.symbol.decl.abstract) return undefined;
    const symbol = this.linker.remembered(this.functions, value.symbol, () => this.soleMethod(value.symbol));
    const view = symbol?.parent && this.linker.types.viewAs(value, symbol.parent);
    return symbol && view && { kind: 'function', options: [{ symbol, bindings: bindingsOf(this.linker, view) }] };
  }

  private soleMethod(type: Sym): Sym | undefined {
    const methods: Bound[] = [];
    for (const ancestor of this.linker.types.ancestry(type)) {
      if (ancestor.kind !== 'instance') continue;
      for (const symbol of ancestor.symbol.members) {
        if (symbol.decl.kind !== 'function' || OBJECT_METHODS.has(symbol.decl.name)) continue;
        const method = { symbol, bindings: bindingsOf(this.linker, ancestor) };
        const hidden = methods.some(
          (nearer) => nearer.symbol.decl.name === symbol.decl.name && this.linker.overloads.hides(nearer, method),
        );
        if (!hidden) methods.push(method);
      }
    }
    const [sole, other] = methods.filter(({ symbol }) => symbol.decl.abstract);
    return other ? undefined : sole?.symbol;
  }

  private isAccessible({ decl, unit, parent }: Sym, of: Value, from: Unit): boolean {
    if (unit.library) return true;
    if (decl.visibility === 'package') return packageOf(unit) === packageOf(from);
    const isOwn = parent === identityOf(of) || (of.kind === 'instance' && of.super === true);
    return decl.visibility !== 'private' || (unit === from && isOwn);
  }
}
