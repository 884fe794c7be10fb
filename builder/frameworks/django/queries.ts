// Django's managers and query sets. Each is a value whose first type argument is a row of its model: an outside
// `Manager` or `QuerySet`, or an instance of the tree's own subclass of one.
import { Space } from '../../facts/facts.ts';
import {
  type Call,
  EXTERNAL_RESULT,
  type External,
  instanceOf,
  isGuess,
  type Linker,
  NOTHING,
  type Unit,
  type Value,
} from '../../link/api.ts';
import { words } from '../../syntax/words.ts';
import type { Models } from './models.ts';
import { outside } from './objects.ts';

const QUERY = /^django\.(?:db\.models\.(?:query\.|manager\.)?(QuerySet|Manager)|contrib\.auth\.\w+\.\w*UserManager)$/;
const METHOD = /^django\.db\.models\.(?:QuerySet|Manager)\.(\w+)$/;

const GIVES_QUERY =
  words(`all filter exclude annotate alias order_by reverse distinct none select_related prefetch_related
  select_for_update defer only using extra iterator aiterator union intersection difference get_queryset db_manager raw`);
const GIVES_VALUES = words('values values_list dates datetimes');
/** These three sets also stand for their asynchronous twins, such as `aget`. */
const GIVES_ROW = words('get create first last earliest latest');
const GIVES_PAIR = words('get_or_create update_or_create');
const OTHERS = words(`count exists contains update delete aggregate explain in_bulk bulk_create bulk_update add remove
  clear set`);
const USER_MAKERS = words('create_user create_superuser');

const has = (methods: ReadonlySet<string>, name: string): boolean =>
  methods.has(name) || methods.has(name.replace(/^a/, ''));
const isMethod = (name: string): boolean =>
  [GIVES_QUERY, GIVES_VALUES, USER_MAKERS].some((methods) => methods.has(name)) ||
  [GIVES_ROW, GIVES_PAIR, OTHERS].some((methods) => has(methods, name));

export const managerOf = (row: Value): External => outside('django.db.models.Manager', [row]);

/** A query set of dictionaries or tuples has a second type argument, which is what it gives in place of rows. */
const querySetOf = (...args: Value[]): External => outside('django.db.models.QuerySet', args);

export class Queries {
  constructor(
    private readonly linker: Linker,
    private readonly models: Models,
  ) {}

  /** Django's class that a value is an instance of, if that is a manager or a query set. */
  baseOf(value: Value): External | undefined {
    if (value.kind === 'external') return value.instance && QUERY.test(value.key) ? value : undefined;
    if (value.kind !== 'instance' || !value.symbol.decl.bases?.length) return undefined;
    const ancestry = this.linker.types.ancestry(value.symbol);
    return ancestry.find((base): base is External => base.kind === 'external' && QUERY.test(base.key));
  }

  /** A row of the model that a manager, a query set or one of their methods is for. */
  rowOf(query: Value): Value | undefined {
    if (query.kind === 'external' && METHOD.test(query.key)) return query.args?.[0] && this.rowOf(query.args[0]);
    const base = this.baseOf(query);
    if (!base || !('args' in query)) return undefined;
    const [stated] = [...(query.args ?? []), ...(base.args ?? [])].flatMap((arg) => this.models.rowOf(arg) ?? []);
    return stated ?? (query.kind === 'instance' ? this.models.managedBy(query.symbol) : undefined);
  }

  /** What a loop or an index takes from a query. */
  itemOf(query: Value): Value | undefined {
    const row = this.rowOf(query);
    return row && ((query.kind === 'external' && query.args?.[1]) || row);
  }

  /** One of Django's own methods, which keeps its receiver as its type argument. */
  member(query: Value, name: string, usual: () => Value | undefined, from: Unit): Value | undefined {
    const base = this.baseOf(query);
    if (!base) return undefined;
    const found = usual();
    if (found && !isGuess(found)) return found;
    if (isMethod(name)) {
      const key = `django.db.models.${QUERY.exec(base.key)?.[1] ?? 'Manager'}.${name}`;
      return { kind: 'external', key, opaque: true, args: [query] };
    }
    if (query.kind === 'instance') return found;
    // A relation's manager derives from the model's own, and a query set may be of the model's own class.
    const row = this.rowOf(query);
    const type = row?.kind === 'instance' ? { ...row, kind: 'type' as const } : undefined;
    const objects = type && this.linker.settle(this.linker.members.find(type, 'objects', Space.any, from) ?? NOTHING);
    const own = objects?.kind === 'instance' ? this.linker.members.find(objects, name, Space.any, from) : undefined;
    return own?.kind === 'function' ? own : EXTERNAL_RESULT;
  }

  result(call: Call, { key, args }: External): Value | undefined {
    if (/\.(?:as_manager|from_queryset)$/.test(key)) return this.managerFrom(call, key);
    const [name, query] = [METHOD.exec(key)?.[1], args?.[0]];
    if (!name || !query) return undefined;
    const row = this.rowOf(query);
    if (GIVES_QUERY.has(name)) return this.narrowed(query, row);
    if (!row) return undefined;
    if (GIVES_VALUES.has(name)) return querySetOf(row, EXTERNAL_RESULT);
    if (name === 'bulk_create') return this.linker.literal('list', call.unit, [row]);
    let result = has(GIVES_ROW, name) || USER_MAKERS.has(name) ? this.itemOf(query) : undefined;
    if (has(GIVES_PAIR, name)) result = { kind: 'tuple', items: [row, NOTHING] };
    const awaitable = name.startsWith('a') && this.linker.library('typing.Awaitable');
    return result && awaitable ? instanceOf(awaitable, [result]) : result;
  }

  /** What `filter` and its like give: a query set of the same class, or a plain one from a manager. */
  private narrowed(query: Value, row: Value | undefined): Value | undefined {
    const isQuerySet = this.baseOf(query)?.key.endsWith('QuerySet');
    if (isQuerySet && query.kind === 'instance') return instanceOf(query.symbol, row ? [row] : []);
    return row && (isQuerySet && query.kind === 'external' ? querySetOf(...(query.args ?? [])) : querySetOf(row));
  }

  /** A manager that is made from a query set's class has its methods, so it is taken for one. */
  private managerFrom({ unit, callee, args }: Call, key: string): Value | undefined {
    const term = unit.facts.terms[callee];
    const receiver = this.linker.evaluate(unit, term?.[0] === 'member' ? term[1] : -1);
    if (key.endsWith('as_manager')) return receiver.kind === 'type' ? instanceOf(receiver.symbol) : undefined;
    return receiver.kind === 'external' && args[0] ? this.linker.evaluate(unit, args[0].term) : undefined;
  }
}
