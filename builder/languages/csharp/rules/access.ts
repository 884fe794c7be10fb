import { type Site, Space, type TermId } from '../../../facts/facts.ts';
import { type Call, instanceOf, type Linker, type Sym } from '../../../link/api.ts';
import { isOverride } from './overloads.ts';
import type { Projects } from './projects.ts';

/** Tells which methods the code around a call is allowed to run. */
export class Access {
  /** Each file's sites by term. The key is the list of sites, so that an entry goes when the linker frees that list. */
  private readonly indexes = new WeakMap<readonly Site[], Map<TermId, Site>>();

  constructor(
    private readonly linker: Linker,
    private readonly projects: Projects,
  ) {}

  allows(method: Sym, call: Call): boolean {
    const { decl, unit } = method;
    const owner = this.linker.types.ownerOf(method);
    if (!owner || unit.library || decl.visibility === undefined || decl.visibility === 'public') return true;
    const isFriend = (): boolean => this.projects.seesInternals(call.unit, unit);
    if (decl.visibility === 'internal') return isFriend();
    if (/\binternal\b/.test(decl.signature ?? '') && isFriend()) return true;
    const around = this.typesAround(call);
    if (decl.visibility === 'private' || around.includes(owner)) return around.includes(owner);
    // An override is reached through the method that it replaces, which a base class may have.
    const has = (type: Sym): boolean =>
      this.linker.members.find(instanceOf(type), decl.name, Space.method, call.unit)?.kind === 'function';
    if (isOverride(method) && around.some((type) => this.linker.types.inherits(owner, type) && has(type))) return true;
    return around.some((type) => this.linker.types.inherits(type, owner) && (decl.static || this.isOn(type, call)));
  }

  /** Whether a call stands in a method of that name. */
  isWithin(name: string, call: Call): boolean {
    for (let inner: Sym | undefined = call.unit.symbol(this.siteOf(call)?.[2] ?? 0); inner; inner = inner.parent)
      if (inner.decl.name === name) return true;
    return false;
  }

  /** A protected member is reached only through the caller's own type, and a protected constructor through `base`. */
  private isOn(type: Sym, call: Call): boolean {
    const { unit, callee, isNew } = call;
    const term = unit.facts.terms[callee];
    if (isNew) return !/^new\b/.test(this.siteOf(call)?.[5] ?? '');
    if (term?.[0] !== 'member') return true;
    const receiver = this.linker.evaluate(unit, term[1]);
    return receiver.kind !== 'instance' || this.linker.types.inherits(receiver.symbol, type);
  }

  private siteOf({ unit, id }: Call): Site | undefined {
    const { sites } = unit.facts;
    const index = this.indexes.get(sites) ?? new Map(sites.map((site) => [site[1], site]));
    this.indexes.set(sites, index);
    return index.get(id);
  }

  private typesAround(call: Call): Sym[] {
    const types: Sym[] = [];
    for (let inner: Sym | undefined = call.unit.symbol(this.siteOf(call)?.[2] ?? 0); inner; inner = inner.parent) {
      // The body of a partial type's part adds to the whole.
      const whole = inner.decl.kind === 'extension' ? this.linker.types.targetOf(inner) : undefined;
      if (whole?.kind === 'instance') types.push(whole.symbol);
      else if (inner.decl.kind === 'type') types.push(inner);
    }
    return types;
  }
}
