// Which of several methods of one name a receiver gets. The compiler tries the receiver as it is, then borrowed, then
// mutably borrowed, and then all that again on what it points to. Only within one try does an inherent method come first:
//
//     impl Tank { fn close(&self) {} }
//     impl Drain for Tank { fn close(self) {} }
//     tank.close()     // Drain's, which takes a `Tank`
//     (&tank).close()  // Tank's own
import { NONE, type TermId } from '../../../facts/facts.ts';
import { type Bound, type Call, callAt, type Linker, MAX_NESTING, type Sym, type Unit } from '../../../link/api.ts';

/** How an expression holds its type `T`: as `T`, `&T` or `&mut T`. */
type Form = '' | '&' | '&mut';

/** For each form of receiver, the forms of `self` that the compiler tries, in order. */
const TRIES: Readonly<Record<Form, readonly string[]>> = {
  '': ['', '&', '&mut'],
  '&': ['&', '&&', '&mut&', '', '&mut'],
  '&mut': ['&mut', '&&mut', '&mut&mut', '', '&'],
};

const asForm = (text: unknown): Form | undefined => (text === '' || text === '&' || text === '&mut' ? text : undefined);

/** The references before `T` in the type of a method's `self`, counting that of an `impl … for &T`. */
const selfOf = ({ decl, parent }: Sym): string => `${decl.extra?.self ?? ''}${parent?.decl.extra?.ofReference ?? ''}`;

/** Whether a term was made while this impl or method was read, and so lies inside it. */
export function holdsTerm({ decl }: Sym, term: TermId): boolean {
  const [first = 0, end = 0] = decl.extra?.terms ?? [];
  return first <= term && term < end;
}

export class Receivers {
  constructor(private readonly linker: Linker) {}

  /**
   * The methods that may take a call whose receiver is the term `of`. `isPointee` says that they are methods of what the
   * receiver dereferences to. Where the receiver's form is not known, those of every form are left.
   */
  choose(methods: readonly Bound[], call: Call, of: TermId, isPointee: boolean): Bound[] {
    const form = isPointee ? '' : this.formOf(call, of, 0);
    const chosen = (form === undefined ? Object.values(TRIES) : [TRIES[form]]).flatMap((tries) => {
      for (const wanted of isPointee ? ['pointer', ...tries] : tries) {
        const found = methods.filter(({ symbol }) => selfOf(symbol) === wanted);
        const inherent = found.filter(
          ({ symbol: { parent } }) => parent?.decl.kind === 'extension' && !parent.decl.bases,
        );
        if (found.length) return inherent.length ? inherent : found;
      }
      return [];
    });
    return [...new Set(chosen)];
  }

  private formOf(call: Call, id: TermId, depth: number): Form | undefined {
    const { unit } = call;
    const term = unit.facts.terms[id];
    if (!term || depth > MAX_NESTING) return undefined;
    switch (term[0]) {
      case 'self': {
        const method = unit.symbol(term[1]).members.find((member) => holdsTerm(member, call.id));
        return method && asForm(selfOf(method));
      }
      case 'op':
        if (term[1] === 'borrowed') return asForm(term[3]);
        return term[1] === 'deref' && this.formOf(call, term[2][0] ?? NONE, depth + 1) !== undefined ? '' : undefined;
      case 'cast':
        return unit.facts.terms[term[2]]?.[0] === 'new' ? '' : undefined;
      case 'call':
        return this.ofResult(unit, id);
      case 'decl': {
        const moved = unit.facts.decls[term[1]]?.extra?.moved;
        return typeof moved === 'number' ? this.formOf(call, moved, depth + 1) : this.declared(unit.symbol(term[1]));
      }
      default: {
        const named = this.linker.denote(unit, id);
        if (named.kind === 'type') return '';
        return named.kind === 'variable' && named.symbol.parent?.decl.label ? this.declared(named.symbol) : undefined;
      }
    }
  }

  private ofResult(unit: Unit, id: TermId): Form | undefined {
    const call = callAt(unit, id);
    if (!call) return undefined;
    const { value, options } = this.linker.calls.callee(call);
    const callee = unit.facts.terms[call.callee];
    if (value.kind === 'type' || (callee?.[0] === 'member' && /^(?:clone|default)$/.test(callee[2]))) return '';
    const [first, ...others] = options.map(({ symbol }) => this.declared(symbol));
    return others.every((form) => form === first) ? first : undefined;
  }

  /** The form of a variable or of a function's result. A type parameter or an alias may stand for a reference. */
  private declared({ unit, decl }: Sym): Form | undefined {
    if (unit.library) return undefined;
    if (decl.extra?.borrow) return asForm(decl.extra.borrow);
    const type = unit.facts.terms[decl.type ?? NONE];
    const named = type?.[0] === 'type' ? this.linker.denote(unit, type[1]) : undefined;
    if (named?.kind !== 'type') return undefined;
    const { symbol } = named;
    if (symbol.decl.name === 'Self') return asForm(symbol.parent?.decl.extra?.ofReference ?? '');
    return symbol.decl.kind === 'type' ? '' : undefined;
  }
}
