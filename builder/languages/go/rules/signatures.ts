import { type Bound, isTypeVariable, type Linker, MAX_NESTING, type Sym, type Value } from '../../../link/api.ts';

/** Compares a type's methods with an interface's. The interface's type parameters are free, but each stands for one type. */
export class SignatureMatch {
  private readonly found = new Map<Sym, Value>();

  constructor(
    private readonly linker: Linker,
    private readonly free: readonly Sym[],
  ) {}

  methods(wanted: Bound, given: Bound): boolean {
    const pointers = ({ symbol }: Bound): unknown => symbol.decl.extra?.pointers;
    const isGeneric = [wanted, given].some(({ bindings }) =>
      [...bindings.keys()].some(({ decl }) => decl.kind === 'typeParameter'),
    );
    return (isGeneric || pointers(wanted) === pointers(given)) && this.functions(wanted, given, 0);
  }

  private functions(wanted: Bound, given: Bound, depth: number): boolean {
    const { overloads, calls } = this.linker;
    const [ours, theirs] = [wanted.symbol.params, given.symbol.params];
    if (ours.length !== theirs.length || ours.at(-1)?.decl.rest !== theirs.at(-1)?.decl.rest) return false;
    return (
      ours.every((param, i) =>
        this.types(overloads.typeOf(param, wanted), overloads.typeOf(theirs[i] as Sym, given), depth),
      ) && this.types(calls.returnOf(wanted), calls.returnOf(given), depth)
    );
  }

  private lists(wanted: readonly Value[], given: readonly Value[], depth: number): boolean {
    return wanted.length === given.length && wanted.every((type, i) => this.types(type, given[i] as Value, depth + 1));
  }

  private types(wanted: Value, given: Value, depth: number): boolean {
    if (depth > MAX_NESTING) return true;
    if (wanted.kind === 'instance' && isTypeVariable(wanted) && this.free.includes(wanted.symbol)) {
      const known = this.found.get(wanted.symbol);
      if (known) return new SignatureMatch(this.linker, []).types(known, given, depth + 1);
      this.found.set(wanted.symbol, given);
      return true;
    }
    if (wanted.kind === 'instance' && given.kind === 'instance') {
      const names = ({ members }: Sym): string => members.map(({ decl }) => decl.name).join();
      const areLiterals = !wanted.symbol.decl.name && !given.symbol.decl.name;
      if (areLiterals) return names(wanted.symbol) === names(given.symbol);
      return wanted.symbol === given.symbol && this.lists(wanted.args, given.args, depth);
    }
    if (wanted.kind === 'tuple' && given.kind === 'tuple') return this.lists(wanted.items, given.items, depth);
    if (wanted.kind === 'external' && given.kind === 'external') return wanted.key === given.key;
    const [ours, theirs] = [wanted, given].map((type) => (type.kind === 'function' ? type.options[0] : undefined));
    return ours !== undefined && theirs !== undefined && this.functions(ours, theirs, depth + 1);
  }
}
