// What Django makes at run time: managers, the rows behind relations, the fields that lookups name, and `settings`.
// These are rules and not stubs, because strings and other files decide the types, and so that calls into Django keep
// the keys that they are imported by.
import { Space } from '../../facts/facts.ts';
import {
  type Bindings,
  type Call,
  EXTERNAL_RESULT,
  instanceOf,
  isGuess,
  type Linker,
  LOCAL_VALUE,
  NO_USE,
  type StartFramework,
  type Sym,
  type Unit,
  type Value,
} from '../../link/api.ts';
import { lacks, TEST_BASE } from './bases.ts';
import { Models, makerOf, type Relation, relationOf } from './models.ts';
import { confirmed, memberOf, outside, responseOf, TAKES_OPTIONS } from './objects.ts';
import { Projects } from './projects.ts';
import { managerOf, Queries } from './queries.ts';

const SETTINGS = 'django.conf.settings';
const OVERRIDE = /^django\.test\.(?:utils\.)?(?:override|modify)_settings$/;
const SHORTCUT = /^(?:django\.shortcuts|rest_framework\.generics)\.get_(object|list)_or_404$/;
const REQUEST =
  /^(?:django\.http\.(?:request\.)?HttpRequest|rest_framework\.request\.Request|(?:django|rest_framework)\.[\w.]+\.request)$/;
const REQUEST_USER = 'django.http.HttpRequest.user';
/** The primary key that Django adds to a model that declares none. */
const KEY = /^(?:id|pk)$/;
const MANAGER = /^(?:objects|_default_manager|_base_manager)$/;
const TEXT_FIELD = /^django\.db\.models\.(?:Char|Text|Email|Slug|URL)Field$/;
const TYPED_FIELDS: Readonly<Record<string, string | undefined>> = {
  'django.db.models.DateTimeField': 'datetime.datetime',
  'django.db.models.DateField': 'datetime.date',
  'django.db.models.DurationField': 'datetime.timedelta',
  'django.db.models.UUIDField': 'uuid.UUID',
};

/** A field that is reached by another name, such as `pen_id` or `goat_set`, and then gives another value. */
const reachedAs = (field: Sym, held: Value): Value => ({
  kind: 'variable',
  symbol: field,
  bindings: new Map([[field, held]]),
});

const primaryKey = (name: string): Value => ({ kind: 'external', key: `django.db.models.Model.${name}`, opaque: true });

const typeOf = (row: Value): Value =>
  row.kind === 'instance' ? { ...row, kind: 'type' } : row.kind === 'external' ? { ...row, instance: false } : row;

class Django {
  private readonly models: Models;
  private readonly queries: Queries;

  constructor(
    private readonly linker: Linker,
    private readonly projects: Projects,
  ) {
    this.models = new Models(linker, projects);
    this.queries = new Queries(linker, this.models);
  }

  layout(): unknown[] {
    return [this.projects.layout(), this.models.layout()];
  }

  member(of: Value, name: string, usual: () => Value | undefined, from: Unit): Value | undefined {
    if (of.kind === 'external') {
      if (of.key === SETTINGS) return this.projects.setting(name, from);
      // A setting that the tree does not declare holds whatever it is given, so its members are not Django's.
      if (of.key.startsWith(`${SETTINGS}.`)) return EXTERNAL_RESULT;
      if (name === 'user' && REQUEST.test(of.key))
        return { kind: 'external', key: REQUEST_USER, opaque: true, guessed: true };
      const own = memberOf(of, name);
      if (own) return own;
      const user = of.key === REQUEST_USER && this.models.user(from);
      if (user) return this.linker.members.find(user, name, Space.any, from);
    }
    const row = this.models.rowOf(of);
    if (!row) return this.queries.member(of, name, usual, from) ?? confirmed(usual());
    const found = usual();
    const isAssignedOnly = found?.kind === 'variable' && found.symbol.decl.extra?.instance;
    if (found && !isGuess(found) && !isAssignedOnly) return found;
    if (MANAGER.test(name)) return managerOf(row);
    // A model's field is found even behind an outside base, and is not declared anew by a subclass that assigns it.
    const declared = this.models.declared(row, name);
    if (declared?.kind === 'variable' && makerOf(declared.symbol)) return declared;
    if (KEY.test(name) && !isAssignedOnly) return primaryKey(name);
    const relation = this.models.reverse(row, name, 'accessors', from);
    const source = relation?.field.parent && instanceOf(relation.field.parent);
    if (relation && source) return reachedAs(relation.field, relation.fromMany ? managerOf(source) : source);
    const keyed = this.keyedBy(row, name);
    return keyed ? reachedAs(keyed.field, EXTERNAL_RESULT) : found;
  }

  holds(field: Sym, bindings: Bindings): Value | undefined {
    const { parent, decl, unit } = field;
    const call = makerOf(field);
    if (!call || !parent || !this.models.isModel(parent)) return undefined;
    const reached = bindings.get(field);
    if (reached) return reached;
    const relation = relationOf(field);
    const target = relation && this.models.targetOf(relation);
    if (target) return relation.toMany ? managerOf(target) : target;
    const kind = this.models.kindOf(field);
    if (decl.type === undefined && TEXT_FIELD.test(kind)) return this.linker.literal('string', unit);
    if (decl.type === undefined && TYPED_FIELDS[kind]) return outside(TYPED_FIELDS[kind]);
    // A manager is for the model that it is reached through, which may be a subclass of the one that declares it.
    const made = this.linker.evaluate(unit, call.id);
    if (!this.queries.baseOf(made)) return undefined;
    const row = this.models.rowOf(bindings.get(parent) ?? instanceOf(parent));
    return row && (made.kind === 'instance' ? instanceOf(made.symbol, [row]) : managerOf(row));
  }

  result(call: Call): Value | undefined {
    const { unit, args } = call;
    const callee = this.linker.evaluate(unit, call.callee);
    if (callee.kind !== 'external') return undefined;
    const user = callee.key === 'django.contrib.auth.get_user_model' && this.models.user(unit);
    if (user) return typeOf(user);
    const shortcut = SHORTCUT.exec(callee.key)?.[1];
    if (!shortcut) return responseOf(callee) ?? this.queries.result(call, callee);
    const given = this.linker.evaluate(unit, args[0]?.term ?? -1);
    const row = this.models.rowOf(given) ?? this.queries.itemOf(given);
    return row && shortcut === 'list' ? this.linker.literal('list', unit, [row]) : row;
  }

  /** What the last name of a keyword or a lookup means. `holder` is a model, a query, or what is called. */
  keyword(holder: Value, path: string, from: Unit): Value | undefined {
    if (holder.kind === 'external') {
      if (TAKES_OPTIONS.test(holder.key)) return LOCAL_VALUE;
      const isOverride = OVERRIDE.test(holder.key) || TEST_BASE.test(holder.key.replace(/\.settings$/, ''));
      if (isOverride) return this.projects.setting(path, from);
    }
    const model = holder.kind === 'instance' ? undefined : this.models.rowOf(holder);
    let row = model ?? this.queries.rowOf(holder);
    // No search for words finds a name within `pen__name`, so where its model is unknown it goes to the ledger.
    if (!row) return path.includes('__') ? (holder.kind === 'unknown' ? holder : EXTERNAL_RESULT) : undefined;
    let found: Value = NO_USE;
    for (const name of path.split('__').filter(Boolean)) {
      if (!row) return found.kind === 'variable' && relationOf(found.symbol) ? EXTERNAL_RESULT : NO_USE;
      [found, row] = this.step(row, name, model !== undefined, from);
    }
    return found;
  }

  operate: ReturnType<StartFramework>['operate'] = (name, operand, text, from) => {
    if (name === 'keyword' && text?.startsWith('=')) return this.modelNamed(operand, text.slice(1));
    if (name === 'keyword') return this.keyword(operand, text ?? '', from);
    if (name === 'element' || name === 'index') return this.queries.itemOf(operand);
    return (name === 'slice' || name === '|' || name === '&') && this.queries.baseOf(operand) ? operand : undefined;
  };

  private modelNamed(owner: Value, text: string): Value {
    const row = owner.kind === 'type' ? this.models.named(text, owner.symbol) : undefined;
    return row?.kind === 'instance' ? typeOf(row) : NO_USE;
  }

  /** One name of a lookup: what it means, and a row of the model that it leads to. */
  private step(row: Value, name: string, anyMember: boolean, from: Unit): [Value, Value | undefined] {
    const member = this.models.declared(row, name);
    const field = member?.kind === 'variable' && makerOf(member.symbol) ? member.symbol : undefined;
    const relation = field && relationOf(field);
    if (member && (field || anyMember)) return [member, relation && this.models.targetOf(relation)];
    if (KEY.test(name)) return [primaryKey(name), undefined];
    const reverse =
      this.models.reverse(row, name, 'lookups', from) ?? this.models.reverse(row, name, 'accessors', from);
    const source = reverse?.field.parent && instanceOf(reverse.field.parent);
    const other = reverse ?? this.keyedBy(row, name);
    return [other ? reachedAs(other.field, EXTERNAL_RESULT) : NO_USE, source];
  }

  /** The relation whose key an attribute such as `pen_id` holds. */
  private keyedBy(row: Value, name: string): Relation | undefined {
    const member = name.endsWith('_id') ? this.models.declared(row, name.slice(0, -3)) : undefined;
    return member?.kind === 'variable' ? relationOf(member.symbol) : undefined;
  }
}

export const start: StartFramework = (linker, tree) => {
  const django = new Django(linker, new Projects(linker, tree));
  return {
    layout: () => django.layout(),
    lacks,
    member: (of, name, usual, from) => django.member(of, name, usual, from),
    holds: (symbol, bindings) => django.holds(symbol, bindings),
    result: (call) => django.result(call),
    operate: django.operate,
  };
};
