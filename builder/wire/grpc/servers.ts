// Finds the functions that handle the methods of services.
import { append, groupBy } from '../../../src/common/collections.ts';
import { folded } from '../../../src/format/rpc.ts';
import { NONE, type TermId } from '../../facts/facts.ts';
import { Invocation } from '../../flow/invocation.ts';
import { calleeName, methodCallAt } from '../../flow/program.ts';
import { type Expr, only } from '../../flow/values.ts';
import type { Sym, Unit } from '../../link/api.ts';
import { handlerOf } from '../reading/handlers.ts';
import { type Api, type Handler, pascalCase, type Registration } from './tracing/model.ts';
import type { Tracer } from './tracing/trace.ts';

const PROJECT_FILE =
  /(^|\/)(go\.mod|pom\.xml|build\.gradle(\.kts)?|Cargo\.toml|pyproject\.toml|Dockerfile|[^/]+\.csproj)$/;

interface Implementation {
  api: Api;
  /** A class, or in Rust an `impl`. */
  type: Sym;
}

/** The name in a base. Rust wraps a trait in each of the types that its `impl` associates with it. */
function nameOfType(unit: Unit, id: TermId): TermId {
  const term = unit.facts.terms[id];
  if (term?.[0] === 'op' && term[1] === 'associate') return nameOfType(unit, term[2][0] ?? NONE);
  return term?.[0] === 'type' ? term[1] : id;
}

export class Servers {
  private methods: Map<Sym, Sym[]> | undefined;
  private projects: string[] | undefined;

  constructor(private readonly tracer: Tracer) {}

  /** A class that only inherits from a service's base is served, unless its project registers another in its place. */
  handlers(): Handler[] {
    const { tracer } = this;
    const inheriting = this.inheriting();
    const registered: Implementation[] = [];
    const found = [...(tracer.stubs.handlers?.(tracer) ?? [])];
    for (const { api, implementation } of this.registrations()) {
      const types = this.typesOf(implementation);
      if (api && types.length === 0) found.push(...this.inObject(api, implementation));
      for (const type of types)
        registered.push(...(api ? [{ api, type }] : inheriting.filter((each) => each.type === type)));
    }
    const rivals = groupBy(registered, (each) => this.keyOf(each));
    const isBase = ({ type }: Implementation): boolean =>
      inheriting.some(
        (other) => other.type !== type && !this.isTest(other.type) && this.lineage(other.type).includes(type),
      );
    const unrivalled = inheriting.filter((each) => !rivals.has(this.keyOf(each)) && !isBase(each));
    return [...found, ...[...registered, ...unrivalled].flatMap((each) => this.inClass(each))];
  }

  private isTest(symbol: Sym): boolean {
    return this.tracer.reader.flow.program.isTest(symbol);
  }

  private keyOf({ api, type }: Implementation): string {
    this.projects ??= this.tracer.reader.foldersWith(PROJECT_FILE);
    const { path } = type.unit;
    return `${api.package}.${api.name} ${this.isTest(type) ? path : this.projects.find((each) => path.startsWith(each))}`;
  }

  private registrations(): Registration[] {
    const { tracer } = this;
    const { registration } = tracer.stubs;
    const { flow, base } = tracer.reader;
    if (!registration) return [];
    const sites = flow.program.calls(
      (name = '', unit) => registration.names.test(name) && !tracer.protos.isGenerated(unit),
    );
    return sites.flatMap(({ unit, id }) =>
      registration.read(calleeName(unit, id) ?? '', new Invocation(flow, base.root, unit, id), tracer),
    );
  }

  /** The classes that a registered value may be of. Where only an interface is known, they are its implementations. */
  private typesOf(expr: Expr): Sym[] {
    const { tracer } = this;
    const traced = tracer
      .trace(expr)
      .flatMap((each) => (each.kind === 'instance' || each.kind === 'class' ? each.symbol : []));
    const linked = tracer.linker.evaluate(expr.unit, expr.id);
    const types = traced.length || linked.kind !== 'instance' ? traced : [linked.symbol];
    return types.filter((type) => tracer.isWritten(type) && type.decl.name && !type.decl.abstract);
  }

  private inheriting(): Implementation[] {
    const { tracer } = this;
    const { base, marked } = tracer.stubs;
    if (!base) return [];
    const own = (type: Sym): Api[] =>
      (type.decl.bases ?? []).flatMap((id) => {
        return tracer.apisIn(tracer.at(type.unit, nameOfType(type.unit, id)), base, type.unit);
      });
    const types = tracer.reader.declarations(({ kind, bases }) => bases?.length && kind !== 'typeParameter');
    return types
      .filter((type) => tracer.isWritten(type))
      .flatMap((type) => {
        const apis = this.lineage(type).flatMap(own);
        return (apis.length ? apis : (marked?.(type, tracer) ?? [])).map((api) => ({ api, type }));
      });
  }

  /** A type and its hand-written bases, nearest first. */
  private lineage(type: Sym): Sym[] {
    if (type.decl.kind !== 'type') return [type];
    const all = this.tracer.linker.types
      .ancestry(type)
      .flatMap((each) => (each.kind === 'instance' ? each.symbol : []));
    return all.filter((each) => this.tracer.isWritten(each));
  }

  private methodsOf(type: Sym): readonly Sym[] {
    if (!this.methods) {
      this.methods = new Map();
      for (const method of this.tracer.reader.declarations(({ kind, name }) => kind === 'function' && name))
        for (const holder of new Set([method.parent, this.tracer.linker.types.ownerOf(method)]))
          if (holder) append(this.methods, holder, method);
    }
    return this.methods.get(type) ?? [];
  }

  private inClass({ api, type }: Implementation): Handler[] {
    const { isHandler } = this.tracer.stubs;
    // JavaScript's classes may hold their handlers in fields.
    const fields = (each: Sym): Sym[] =>
      each.members.filter(
        ({ unit, decl }) => decl.kind === 'variable' && unit.facts.terms[decl.value ?? NONE]?.[0] === 'decl',
      );
    const members = this.lineage(type).flatMap((each) => [...this.methodsOf(each), ...fields(each)]);
    const byName = groupBy(
      members.filter(({ whole }) => !whole.decl.abstract),
      ({ decl }) => folded(decl.name),
    );
    return [...byName].flatMap(([name, namesakes]) => {
      const fitting = namesakes.find(isHandler);
      const handler = (fitting ?? (namesakes[0] as Sym)).whole;
      const method = api.methods
        ? api.methods.find((each) => folded(each) === name)
        : fitting && pascalCase(handler.decl.name);
      return method ? { api, method, handler } : [];
    });
  }

  /** The handlers in an object literal or a module, as Node's servers take them. */
  private inObject(api: Api, expr: Expr): Handler[] {
    const { flow, base } = this.tracer.reader;
    flow.begin(base);
    const entriesOf = (of: Expr, depth = 0): { name: string; value: Expr }[] =>
      only('object', depth < 4 ? flow.value(of) : []).flatMap(({ entries }) =>
        entries.flatMap((entry) => (entry.name === undefined ? entriesOf(entry.spread, depth + 1) : entry)),
      );
    const entries = entriesOf(expr);
    return (api.methods ?? entries.map(({ name }) => pascalCase(name))).flatMap((method) => {
      const entry = entries.findLast(({ name }) => folded(name) === folded(method));
      const spellings = [method, method.replace(/^\w/, (letter) => letter.toLowerCase())];
      const held = spellings.flatMap((name) => only('function', flow.members.of(flow.value(expr), name)));
      const handler = (entry && this.handlerIn(entry.value)) ?? held[0]?.options[0]?.whole;
      return handler && this.tracer.isWritten(handler) ? { api, method, handler } : [];
    });
  }

  private handlerIn(expr: Expr): Sym | undefined {
    const call = methodCallAt(expr.unit, expr.id);
    return handlerOf(this.tracer.reader.flow, call?.name === 'bind' ? { ...expr, id: call.receiver } : expr);
  }
}
