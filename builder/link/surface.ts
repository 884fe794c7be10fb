// A file's surface is what other files can see of it, cut into entries: one for each name that the file, or one of its
// types, binds. Take this Python:
//
//     from shop.money import Price         the entry `Price`
//     class Cart:                          the entry `Cart`, which does not hold its members
//         def total(self):                 the entry `total`, whose owner is `Cart`
//             log('adding up')
//             sum = Price()
//             return sum
//
// An entry's text spells all that evaluation can reach from its binding, with no position and no id of the file's own.
// That of `total` holds the local `sum` and its value, and not the call of `log`. Where it leads to another entry, it only
// mentions that one's name. So a moved line or an edited statement changes no entry, unless it changes what one may give.
import { append, remembered } from '../../src/common/collections.ts';
import type { Binding, Decl, DeclId, Extra, FileFacts, ScopeId, Term } from '../facts/facts.ts';
import { All, namesIn } from './reads.ts';

type Kind = 'term' | 'decl' | 'scope';
/** What the numbers under each key of `Decl.extra` are ids of. A file with a number under any other key has no surface. */
export type ExtraIds = Partial<Record<keyof Extra, Kind>>;

export interface Entry {
  name: string;
  /** The key of the entry of the type that it is a member of. */
  owner?: string;
  /**
   * A `member` is added by an extension. A `whole` entry bears on more than one name, as a wildcard import does. The
   * `inner` entry holds the types that are declared within functions.
   */
  reach: 'name' | 'member' | 'whole' | 'inner';
  /** What it binds, if that is a declaration and no mere import. */
  declares?: 'type' | 'other';
  text: string;
  mentions: Set<string>;
}

/** Entries by a key that stays the same from one version of the file to the next. */
export type Surface = Map<string, Entry>;
/** The key of the entry for the file's own module. */
export const MODULE = '';

const IN_DECL: Partial<Record<keyof Decl, Kind>> = {
  ...{ parent: 'decl', partOf: 'decl', typeParams: 'decl', params: 'decl', members: 'scope' },
  ...{ bases: 'term', type: 'term', value: 'term', decorators: 'term' },
};
const UNSEEN: ReadonlySet<string> = new Set(['at', 'line', 'startLine', 'endLine', 'doc', 'extra']);
/** What each element of a term is an id of, after its tag. The others are plain values. */
const IN_TERM: Record<Term[0], readonly (Kind | undefined)[]> = {
  ...{ name: [], import: [], string: [], literal: [], decl: ['decl'], self: ['decl'], super: ['decl'] },
  ...{ member: ['term', undefined, undefined, 'scope'], named: [undefined, 'term'], op: [undefined, 'term'] },
  ...{ call: ['term', 'term', 'term', 'term'], new: ['term', 'term', 'term', 'term'], object: ['term', 'decl'] },
  ...{ spread: ['term'], superOf: ['term'], template: ['term'], list: ['term'], tuple: ['term'], union: ['term'] },
  ...{ type: ['term', 'term'], cast: ['term', 'term'], expected: ['term'], parameter: ['term'], item: ['term'] },
};
/** Entries may share what they reach. Past this many steps for each term of the file, linking is the cheaper way. */
const MAX_STEPS_PER_TERM = 40;

/** A scope whose bindings are entries. */
interface Holder {
  key: string;
  owner?: string;
  isExtension?: boolean;
}

class Cutter {
  private readonly holders = new Map<ScopeId, Holder>();
  /** For each declaration that an entry binds: its name there, and a text that tells it from all others. */
  private readonly bound = new Map<DeclId, { name: string; text: string }>();
  private readonly groups = new Map<string, [Holder, Binding][]>();
  private steps: number;

  /** The walk of one entry: what it holds itself, the declarations around that, and what is still to be spelled. */
  private roots = new Set<DeclId>();
  private around = new Set<DeclId>();
  private numbers = new Map<string, number>();
  private queue: [Kind, number][] = [];
  private mentions = new Set<string>();

  constructor(
    private readonly facts: FileFacts,
    private readonly ids: ExtraIds,
    private readonly nodeKeys: ReadonlyMap<DeclId, string | undefined>,
  ) {
    this.steps = 10_000 + MAX_STEPS_PER_TERM * facts.terms.length;
    const { decls, scopes, terms } = facts;
    this.holders.set(0, { key: 'top' }).set(decls[0]?.members ?? 0, { key: 'module' });
    for (const [id, { kind, name, members }] of decls.entries()) {
      if (id > 0 && members !== undefined && (kind === 'extension' || kind === 'module') && !this.holders.has(members))
        this.holders.set(members, { key: `${kind} ${name}`, isExtension: kind === 'extension' });
    }
    for (const [scope, holder] of this.holders) {
      for (const binding of scopes[scope]?.bindings ?? []) {
        const [name, , id] = binding;
        const key = `${holder.key}\0${name}`;
        append(this.groups, key, [holder, binding]);
        const term = terms[id];
        if (term?.[0] !== 'decl' || this.bound.has(term[1])) continue;
        this.bound.set(term[1], { name, text: `${key}\0${this.groups.get(key)?.length}` });
        const { kind, members } = decls[term[1]] as Decl;
        if (kind === 'type' && members !== undefined && !this.holders.has(members))
          this.holders.set(members, { key, owner: key });
      }
    }
  }

  cut(): Surface | undefined {
    const { decls, scopes, terms } = this.facts;
    const surface: Surface = new Map();
    const whole = (id: DeclId): Entry => ({
      ...{ name: '', reach: 'whole' },
      ...this.walk([id], () => this.ref('decl', id)),
    });
    surface.set(MODULE, whole(0));
    for (const [id, { kind, name, bases, members }] of decls.entries()) {
      const opens = scopes[members ?? -1]?.opens;
      if ((kind === 'extension' && bases?.length) || (kind === 'module' && id > 0 && opens))
        surface.set(`${kind} ${name} ${surface.size}`, whole(id));
    }
    for (const [key, group] of this.groups) {
      const [{ owner, isExtension }, [name]] = group[0] as [Holder, Binding];
      const roots = group.flatMap(([, [, , id]]) => (terms[id]?.[0] === 'decl' ? (terms[id][1] as DeclId) : []));
      const walked = this.walk(roots, () => group.map(([, binding]) => this.binding(binding)));
      const declares = roots.some((id) => decls[id]?.kind === 'type') ? 'type' : roots.length ? 'other' : undefined;
      surface.set(key, { name, owner, reach: isExtension ? 'member' : 'name', declares, ...walked });
    }
    const owners = new Set(decls.flatMap(({ label, parent }) => (label ? parent : [])));
    const inner = decls.flatMap(({ kind, bases }, id) =>
      kind === 'type' && !this.bound.has(id) && (bases?.length || owners.has(id)) ? id : [],
    );
    if (inner.length)
      surface.set('inner', { name: '', reach: 'inner', ...this.walk([], () => this.ref('decl', inner)) });
    // The order of a type's members counts where its fields are taken by position.
    for (const [scope, { key, owner }] of this.holders) {
      if (!owner) continue;
      const blank: Entry = { name: All.members, owner, reach: 'name', text: '', mentions: new Set() };
      remembered(surface, `${key}\0`, () => blank).text += scopes[scope]?.bindings.map(([name]) => name).join();
    }
    return this.steps > 0 ? surface : undefined;
  }

  private walk(roots: readonly DeclId[], start: () => unknown): Pick<Entry, 'text' | 'mentions'> {
    const { decls } = this.facts;
    [this.roots, this.around, this.numbers, this.queue, this.mentions] = [
      new Set(roots),
      new Set([0]),
      new Map(),
      [],
      new Set(),
    ];
    for (const root of roots)
      for (let id = decls[root]?.parent ?? 0; id > 0; id = decls[id]?.parent ?? 0) this.around.add(id);
    const parts = [start()];
    for (const [kind, id] of this.queue) {
      if (--this.steps <= 0) break;
      parts.push(kind === 'term' ? this.term(id) : kind === 'decl' ? this.decl(id) : this.scope(id));
    }
    return { text: JSON.stringify(parts), mentions: this.mentions };
  }

  /** Stands for an id, or a list of ids, in an entry's text. */
  private ref(kind: Kind | undefined, id: unknown): unknown {
    if (Array.isArray(id)) return id.map((each) => this.ref(kind, each));
    if (!kind || typeof id !== 'number' || id < 0) return id;
    if (kind === 'decl') {
      const entry = this.bound.get(id);
      // Only code that holds a type gets at its members, so a member need not mention the type around it. A root is
      // mentioned too: its first entry, which alone hears of its members, may have another name than this one.
      if (entry && !this.around.has(id)) this.mentions.add(entry.name);
      if ((entry || id === 0) && !this.roots.has(id)) return entry?.text ?? 'module';
    }
    return remembered(this.numbers, kind + id, () => this.queue.push([kind, id]));
  }

  private binding([name, space, term]: Binding): unknown {
    return [name, space, this.ref('term', term)];
  }

  private term(id: number): unknown {
    const term = this.facts.terms[id];
    if (!term) return null;
    for (const name of namesIn(term)) this.mentions.add(name);
    if (term[0] === 'name') return [term[2], term[3], this.lexical(term[1], term[2])];
    const kinds = IN_TERM[term[0]];
    return term.map((part, i) => this.ref(kinds[i - 1], part));
  }

  /** What the scopes around a name offer for it. */
  private lexical(from: ScopeId, name: string): unknown[] {
    const found: unknown[] = [];
    for (let id = from, scope = this.facts.scopes[id]; scope; id = scope.parent, scope = this.facts.scopes[id]) {
      const holder = this.holders.get(id);
      if (holder) found.push(holder.key);
      else for (const binding of scope.bindings) if (binding[0] === name) found.push(this.binding(binding));
      if (!holder) this.steps -= scope.bindings.length / 32;
      found.push(this.ref('term', scope.opens));
    }
    return found;
  }

  private scope(id: ScopeId): unknown {
    const { bindings = [], opens } = this.facts.scopes[id] ?? {};
    return [this.holders.get(id)?.key ?? bindings.map((binding) => this.binding(binding)), this.ref('term', opens)];
  }

  private decl(id: DeclId): unknown {
    const decl = this.facts.decls[id] as Decl;
    const fields: unknown[] = [this.nodeKeys.get(id)];
    for (const [key, value] of Object.entries(decl)) {
      // What a function returns is not looked at once it declares its result.
      if (UNSEEN.has(key) || (key === 'value' && decl.kind === 'function' && decl.type !== undefined)) continue;
      if (value !== undefined) fields.push(key, this.ref(IN_DECL[key as keyof Decl], value));
    }
    for (const [key, value] of Object.entries(decl.extra ?? {})) {
      const kind = key === 'receiver' ? 'term' : this.ids[key as keyof Extra];
      if (!kind && holdsNumber(value)) this.steps = 0;
      if (value !== undefined) fields.push(key, this.ref(kind, value));
    }
    return fields;
  }
}

const holdsNumber = (value: unknown): boolean =>
  typeof value === 'number' || (typeof value === 'object' && value !== null && Object.values(value).some(holdsNumber));

/** `keys` are those of the nodes of the labelled declarations, in order. Undefined where the entries cannot be told. */
export function surfaceOf(facts: FileFacts, ids: ExtraIds, keys: readonly (string | undefined)[]): Surface | undefined {
  const labelled = facts.decls.flatMap(({ label }, id) => (label ? id : []));
  return new Cutter(facts, ids, new Map(labelled.map((id, i) => [id, keys[i]]))).cut();
}
