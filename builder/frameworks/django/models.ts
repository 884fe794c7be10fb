// Django's models: which classes are models, what their fields hold, and the relations between them in both directions.
import { append } from '../../../src/common/collections.ts';
import { Space, type TermId } from '../../facts/facts.ts';
import {
  type Call,
  callAt,
  identityOf,
  instanceOf,
  type Linker,
  optionsOf,
  type Sym,
  type Unit,
  type Value,
} from '../../link/api.ts';
import { MODEL } from './bases.ts';
import { outside } from './objects.ts';
import type { Projects } from './projects.ts';

const RELATION = /(?:ForeignKey|OneToOneField|ManyToManyField)$/;
const FIELD = /^django\.(?:contrib\.\w+\.)?(?:db\.models|fields)\.[\w.]*(?:Field|ForeignKey)$/;
const ABSTRACT_USER = /^django\.contrib\.auth\.\w+\.Abstract\w*User$/;
const AUTH_MODEL = /^django\.contrib\.auth\.models\.(?:User|Group|Permission)$/;

const DEFAULT_USER = outside('django.contrib.auth.models.User');

/** A field that points to another model. */
export interface Relation {
  field: Sym;
  call: Call;
  /** Whether the field gives many rows, and whether its reverse does. */
  toMany: boolean;
  fromMany: boolean;
}

interface Index {
  /** Classes by their names in lower case, as Django matches them. */
  classes: Map<string, Sym[]>;
  /** Relations by the attribute that they add to their target, and by their name in its lookups. */
  accessors: Map<string, Relation[]>;
  lookups: Map<string, Relation[]>;
  /** The fields of classes, by the last name of what is called to make them. */
  madeBy: Map<string, Sym[]>;
}

/** The call in a class's body that makes a field. */
export function makerOf({ unit, decl }: Sym): Call | undefined {
  if (decl.label !== 'Field' || decl.extra?.instance) return undefined;
  const value = unit.facts.terms[decl.value ?? -1];
  return callAt(unit, (value?.[0] === 'union' ? value[1][0] : decl.value) ?? -1);
}

function lastName(unit: Unit, id: TermId): string {
  const term = unit.facts.terms[id];
  if (term?.[0] !== 'member')
    return term?.[0] === 'name' ? term[2] : term?.[0] === 'decl' ? unit.symbol(term[1]).decl.name : '';
  return term[2] === 'as_manager' ? lastName(unit, term[1]) : term[2];
}

export function relationOf(field: Sym): Relation | undefined {
  const call = makerOf(field);
  const kind = call && RELATION.exec(lastName(field.unit, call.callee))?.[0];
  return call && kind
    ? { field, call, toMany: kind === 'ManyToManyField', fromMany: kind !== 'OneToOneField' }
    : undefined;
}

function option({ unit, args }: Call, name: string): string | undefined {
  const term = unit.facts.terms[args.find((arg) => arg.name === name)?.term ?? -1];
  return term?.[0] === 'string' ? term[1] : undefined;
}

export class Models {
  private known: Index | undefined;
  private readonly models = new Map<Sym, boolean>();

  constructor(
    private readonly linker: Linker,
    private readonly projects: Projects,
  ) {}

  /** A class on an unknown outside base is a model if it has Django's fields. */
  isModel(symbol: Sym): boolean {
    const { linker } = this;
    const hasFields = (type: Sym): boolean => type.members.some((member) => FIELD.test(this.kindOf(member)));
    return linker.remembered(this.models, symbol, () =>
      linker.types.ancestry(symbol).some((ancestor) => {
        if (ancestor.kind === 'external') return MODEL.test(ancestor.key) || ABSTRACT_USER.test(ancestor.key);
        return ancestor.kind === 'instance' && ancestor.symbol.decl.bases?.length && hasFields(ancestor.symbol);
      }),
    );
  }

  /** The key of the outside class that makes a field, or an empty string. */
  kindOf(field: Sym): string {
    const call = makerOf(field);
    const maker = call && this.linker.evaluate(call.unit, call.callee);
    return maker?.kind === 'external' ? maker.key : '';
  }

  /** A row of the model that a value is, or is an instance of. */
  rowOf(value: Value): Value | undefined {
    if (value.kind === 'external') return AUTH_MODEL.test(value.key) ? outside(value.key) : undefined;
    const isClass = (value.kind === 'type' || value.kind === 'instance') && value.symbol.decl.kind === 'type';
    return isClass && this.isModel(value.symbol) ? instanceOf(value.symbol) : undefined;
  }

  /** A row of the project's user model. */
  user(from: Unit): Value | undefined {
    const setting = this.projects.setting('AUTH_USER_MODEL', from);
    if (!setting) return DEFAULT_USER;
    const { unit, decl } = setting.kind === 'variable' ? setting.symbol : from.module;
    const name = unit.facts.terms[decl.value ?? -1];
    return name?.[0] === 'string' ? this.named(name[1], unit.module) : undefined;
  }

  /** A row of the model that a string names: `self`, `Pen` or `zoo.Pen`. `owner` is the class that holds the string. */
  named(text: string, owner: Sym): Value | undefined {
    if (text === 'self') return this.rowOf(instanceOf(owner));
    if (text === 'auth.User') return DEFAULT_USER;
    const [name = '', label] = text.split('.').reverse();
    const home = owner.unit.path.replace(/(?:^|\/)(?:models\/.*|[^/]*)$/, '/');
    const isInApp = ({ unit }: Sym): boolean =>
      label === undefined ? `/${unit.path}`.includes(home) : `/${unit.path}`.includes(`/${label}/`);
    this.linker.reads.indexed(name);
    const all = this.restingOn(this.index.classes.get(name.toLowerCase())?.filter(isInApp) ?? []).filter((type) =>
      this.isModel(type),
    );
    const [only, other] = this.projects.nearest(all, ({ unit }) => unit, owner.unit);
    return only && !other ? instanceOf(only) : undefined;
  }

  /** A row of the model that a relation points to. */
  targetOf({ field, call: { unit, args } }: Relation): Value | undefined {
    const id = (args.find(({ name }) => name === 'to') ?? args.find(({ position }) => position === 0))?.term ?? -1;
    const term = unit.facts.terms[id];
    if (term?.[0] === 'string') return field.parent && this.named(term[1], field.parent);
    return lastName(unit, id) === 'AUTH_USER_MODEL' ? this.user(unit) : this.rowOf(this.linker.evaluate(unit, id));
  }

  /** The relation of another model that gives a row this attribute, or this name in lookups. */
  reverse(row: Value, name: string, among: 'accessors' | 'lookups', from: Unit): Relation | undefined {
    const relations = this.index[among].get(name);
    if (!relations) return undefined;
    this.restingOn(relations.map(({ field }) => field));
    const lineage = new Set(this.linker.types.ancestryOf(row).map(identityOf));
    const fitting = relations.filter((relation) => {
      const target = this.targetOf(relation);
      return target && lineage.has(identityOf(target));
    });
    const [only, other] = this.projects.nearest(fitting, ({ field }) => field.unit, from);
    return other ? undefined : only;
  }

  /** A model's own or inherited member. */
  declared(row: Value, name: string): Value | undefined {
    for (const ancestor of this.linker.types.ancestryOf(row)) {
      if (ancestor.kind !== 'instance' || ancestor.symbol.unit.library) continue;
      const { unit, decl } = ancestor.symbol;
      const member = this.linker.scopes.bound(unit, decl.members ?? -1, name, Space.any);
      // Assigning `self.name` in a subclass's method does not declare the field anew.
      if (member && !(member.kind === 'variable' && member.symbol.decl.extra?.instance)) return member;
    }
    return undefined;
  }

  /** A row of the one model that has this class as a manager or a query set. */
  managedBy(manager: Sym): Value | undefined {
    const fields = this.restingOn(this.index.madeBy.get(manager.decl.name) ?? []).filter(({ unit, decl }) =>
      optionsOf(this.linker.evaluate(unit, decl.value ?? -1)).some((made) => identityOf(made) === manager),
    );
    const [only, other] = new Set(fields.map(({ parent }) => parent));
    return only && !other ? this.rowOf(instanceOf(only)) : undefined;
  }

  /** The index, less the classes at the top of a file, which `named` records by name. */
  layout(): unknown[] {
    const placed = ({ unit, decl, parent }: Sym): string[] => [unit.path, decl.name, parent?.decl.name ?? ''];
    const { classes, accessors, lookups, madeBy } = this.index;
    return [
      [...classes.values()]
        .flat()
        .filter(({ decl }) => decl.parent > 0)
        .map(placed),
      [...accessors, ...lookups].map(([name, relations]) => [name, relations.map(({ field }) => placed(field))]),
      [...madeBy].map(([name, fields]) => [name, [...new Set(fields.map(({ unit }) => unit.path))]]),
    ];
  }

  /** Code gets at what the index gives without naming it. */
  private restingOn(symbols: Sym[]): Sym[] {
    for (const { unit } of symbols) this.linker.reads.restsOn(unit);
    return symbols;
  }

  /** The index is made from terms alone, since it is first asked for while some term is being evaluated. */
  private get index(): Index {
    if (this.known) return this.known;
    const index: Index = { classes: new Map(), accessors: new Map(), lookups: new Map(), madeBy: new Map() };
    for (const unit of this.linker.units.filter(({ library }) => !library)) {
      for (const [id, { kind, name, bases }] of unit.facts.decls.entries()) {
        if (kind !== 'type' || !bases?.length) continue;
        const model = name.toLowerCase();
        append(index.classes, model, unit.symbol(id));
        for (const field of this.linker.reads.aside(() => unit.symbol(id).members)) {
          const call = makerOf(field);
          if (call) append(index.madeBy, lastName(unit, call.callee), field);
          const relation = relationOf(field);
          if (!relation) continue;
          const given = option(relation.call, 'related_name');
          append(index.accessors, given ?? (relation.fromMany ? `${model}_set` : model), relation);
          append(index.lookups, option(relation.call, 'related_query_name') ?? given ?? model, relation);
        }
      }
    }
    this.known = index;
    return index;
  }
}
