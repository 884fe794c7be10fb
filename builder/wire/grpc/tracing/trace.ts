// Follows an expression back to the stub that it comes from, through variables, fields, parameters and helpers:
//
//     func dial(conn) pb.CartClient { return pb.NewCartClient(conn) }
//     s.cart = dial(conn)
//     s.cart.GetCart(ctx, request)       // `s.cart` is a client of `Cart`, and the call gives a message `Cart`
//
// The linker says what hand-written names mean. Generated code counts as outside the tree, committed or not, so both
// cases come to the same `Name`, which a language's `Stubs` then read.
import { remembered } from '../../../../src/common/collections.ts';
import { folded } from '../../../../src/format/rpc.ts';
import { NONE, type Operation, Space, type Term, type TermId } from '../../../facts/facts.ts';
import { Env } from '../../../flow/env.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { calleeName } from '../../../flow/program.ts';
import { type Expr, literals } from '../../../flow/values.ts';
import { instanceOf, type Linker, optionsOf, type Sym, type Unit, type Value } from '../../../link/api.ts';
import type { Reader } from '../../reading/reader.ts';
import { Messages } from './messages.ts';
import { type Api, type Client, type Name, ofKind, pascalCase, type Stubs, type Traced } from './model.ts';
import { bindingOf, matchName, plainName, unboundName, withMember } from './names.ts';
import type { Protos } from './protos.ts';

const MAX_DEPTH = 60;
const MAX_CALL_DEPTH = 4;
const MAX_OPTIONS = 12;
/** How many callers of a function are asked what a parameter is. */
const MAX_CALLERS = 12;

/** Types and functions that hold or hand on one value. */
const WRAPPER =
  /^(unique_ptr|shared_ptr|Lazy|lazy|Optional|Option|Some|Ok|Arc|Rc|Mutex|RwLock|Box|Promise|Task|Result|Provider|Request|Response|NewRequest|useMemo|move|make_unique|make_shared|promisifyAll|GetRequiredService|GetService|CreateClient|getBean|inject)$/;
/** Members that give what their receiver holds. */
const UNWRAPS = /^(Value|value|current|get|lock|unwrap|expect|clone|as_mut|as_ref|map_err|context|async|with_.*)$/;
const PASSING = new Set<Operation>([
  'await',
  'async',
  'enter',
  'aenter',
  'try',
  '->',
  'deref',
  'const',
  'copy',
  'refine',
  'delegated',
  'keyed',
]);

export class Tracer {
  readonly linker: Linker;
  readonly messages = new Messages(this);
  private readonly terms = new Map<Env, Map<Unit, Map<TermId, Traced[]>>>();
  private readonly apis = new Map<string, Api | undefined>();
  private depth = 0;

  constructor(
    readonly reader: Reader,
    readonly stubs: Stubs,
    readonly protos: Protos,
  ) {
    this.linker = reader.flow.linker;
  }

  at(unit: Unit, id: TermId = NONE): Traced[] {
    return this.trace({ unit, id, env: this.reader.base.root });
  }

  trace(expr: Expr | undefined): Traced[] {
    const term = expr?.unit.facts.terms[expr.id];
    if (!expr || !term || this.depth > MAX_DEPTH) return [];
    const inEnv = remembered(this.terms, expr.env, () => new Map());
    const memo: Map<TermId, Traced[]> = remembered(inEnv, expr.unit, () => new Map());
    let found = memo.get(expr.id);
    if (!found) {
      memo.set(expr.id, []);
      this.depth++;
      found = [...new Set(this.read(expr, term))].slice(0, MAX_OPTIONS);
      this.depth--;
      memo.set(expr.id, found);
    }
    return found;
  }

  /** The services that some names stand for, if they fit a pattern. */
  apisIn(all: readonly Traced[], pattern: RegExp | undefined, user: Unit): Api[] {
    return ofKind('name', all).flatMap((name) => {
      const match = pattern && matchName(name, pattern);
      return (match && this.api(match.service, match.from, user, name)) ?? [];
    });
  }

  api(service: string, written: readonly string[], user: Unit, { generated, loaded }: Partial<Name>): Api | undefined {
    const { stubs, protos } = this;
    return remembered(this.apis, [service, written, user.path, generated?.path, loaded].join(' '), () => {
      const from = written.map((each) => stubs.packageOf?.(each, this.reader) ?? each);
      const source = { language: stubs.language, from };
      const stated = loaded ? (from[0] ?? '') : from.find((each, i) => each !== written[i]);
      if (stated !== undefined) return { name: service, source, ...protos.inPackage(stated, service) };
      const api = protos.api(service, source, user, generated);
      return api.package !== undefined || !stubs.isLikely || from.some(stubs.isLikely) ? api : undefined;
    });
  }

  /** The method of a service that a client's member stands for. */
  methodOf({ methods }: Api, member: string): string | undefined {
    const { affixes, ownMethods } = this.stubs;
    const bare = affixes ? member.replace(affixes, '') : member;
    if (!methods) return ownMethods?.test(member) ? undefined : pascalCase(bare);
    const find = (name: string): string | undefined => methods.find((each) => folded(each) === folded(name));
    return find(member) ?? find(bare);
  }

  /** The clients that a member is called on. A class may inherit a client's methods, or embed one. */
  clientsFor(receiver: readonly Traced[], member: string): Client[] {
    return receiver.flatMap((each) => {
      if (each.kind !== 'instance') return each.kind === 'client' ? each : [];
      const { unit, decl } = each.symbol;
      const inherited = ofKind('client', decl.bases?.flatMap((base) => this.at(unit, base)) ?? []);
      const own = inherited.length
        ? this.linker.members.find(instanceOf(each.symbol), member, Space.any, unit)
        : undefined;
      return own?.kind === 'function' && this.isWritten(own.options[0]?.symbol) ? [] : inherited;
    });
  }

  isWritten(symbol: Sym | undefined): symbol is Sym {
    return symbol !== undefined && !symbol.unit.library && !this.protos.isGenerated(symbol.unit);
  }

  private read(expr: Expr, term: Term): Traced[] {
    const part = (id: TermId = NONE): Traced[] => this.trace({ ...expr, id });
    switch (term[0]) {
      case 'import':
        // Kotlin's imports end in the kind of thing that they ask for, and Python's may be dots alone.
        return [plainName(term[1].replace(/ (type|value)$|^\.+$/, ''))];
      case 'decl':
        return this.denoted(this.linker.denote(expr.unit, expr.id), expr.env) ?? [];
      case 'name':
        return this.name(expr, term[1], term[2]);
      case 'member':
        return this.member(expr, part(term[1]), term[1], term[2]);
      case 'self':
        return optionsOf(this.linker.evaluate(expr.unit, expr.id)).flatMap((each) =>
          each.kind === 'instance' ? { kind: 'instance', symbol: each.symbol } : [],
        );
      case 'type': {
        const of = part(term[1]);
        const made = of.flatMap((each) => this.instance(each, expr.unit));
        return made.length || !this.isWrapper(expr.unit, term[1]) ? made : part(term[2][0]);
      }
      case 'call':
      case 'new':
        return this.call(expr, term[1], term[3]);
      case 'cast':
        return this.typed(part(term[2]), () => part(term[1]));
      case 'union':
        return term[1].flatMap(part);
      case 'tuple':
        return part(term[1][0]);
      case 'item':
        return term[2] === 0 ? part(term[1]) : [];
      case 'named':
        return part(term[2]);
      case 'op':
        if (term[1] === 'index') return this.indexed(expr, part(term[2][0]), term[2][1]);
        if (term[1] === 'element') return ofKind('message', part(term[2][0]));
        return PASSING.has(term[1]) ? part(term[2][0]) : [];
      default:
        return [];
    }
  }

  private isWrapper(unit: Unit, id: TermId): boolean {
    const term = unit.facts.terms[id];
    if (term?.[0] === 'member' && term[2] === 'new') return this.isWrapper(unit, term[1]);
    if (term?.[0] === 'type') return this.isWrapper(unit, term[1]);
    return (term?.[0] === 'name' || term?.[0] === 'member') && WRAPPER.test(term[2]);
  }

  /** What a name gives if it means a declaration of the tree. */
  private denoted(value: Value, env: Env): Traced[] | undefined {
    const found = optionsOf(value).map((each): Traced[] | undefined => {
      const isSymbol = each.kind === 'variable' || each.kind === 'type';
      const symbol = each.kind === 'function' ? each.options[0]?.symbol : isSymbol ? each.symbol : undefined;
      if (!symbol || symbol.unit.library) return undefined;
      const { unit, decl } = symbol;
      if (this.protos.isGenerated(unit)) return [{ ...plainName(this.linker.keys.base(symbol)), generated: unit }];
      if (decl.kind === 'alias') return this.at(unit, decl.type);
      if (each.kind === 'variable') return this.variable(symbol, env);
      if (each.kind === 'type') return [{ kind: 'class', symbol }];
      // A closure that is handed to a wrapper stands for what it returns.
      return decl.name ? [] : this.trace({ unit, id: decl.value ?? NONE, env });
    });
    return found.some(Boolean) ? found.flatMap((each) => each ?? []) : undefined;
  }

  private name(expr: Expr, scope: number, name: string): Traced[] {
    const { unit, id, env } = expr;
    const value = this.linker.denote(unit, id);
    const known = this.denoted(value, env);
    if (known) return known;
    const bound = bindingOf(unit, scope, name);
    if (bound !== undefined && unit.facts.terms[bound]?.[0] !== 'decl') return this.trace({ ...expr, id: bound });
    // C++ keeps its `using`s in no scope around the name, so there the linker's guess is the best that is known.
    const isStated = value.kind === 'external' && (!value.guessed || unit.language.name === 'cpp');
    return [isStated ? plainName(value.key) : unboundName(unit, scope, name)];
  }

  private member(expr: Expr, receiver: readonly Traced[], holder: TermId, name: string): Traced[] {
    const { unit, id, env } = expr;
    const messages = ofKind('message', receiver);
    if (messages.length) return messages.flatMap((each) => this.messages.member(each, name));
    const clients = ofKind('client', receiver);
    if (clients.length) return UNWRAPS.test(name) ? clients : [];
    if (ofKind('name', receiver).some(({ loaded }) => loaded)) return this.membersOf(receiver, name, expr);
    const known =
      this.denoted(this.linker.denote(unit, id), env) ?? this.exported(this.linker.denote(unit, holder), name);
    if (known) return known;
    const request = name === 'request' ? this.messages.requestIn(unit, holder) : [];
    return [...request, ...this.membersOf(receiver, name, expr)];
  }

  /** What a hand-written module exports with no declaration, as `export default new Client(…)` and a re-export do. */
  private exported(module: Value, name: string): Traced[] | undefined {
    const parts = module.kind === 'module' ? module.parts.filter((part) => this.isWritten(part)) : [];
    const names = name === 'default' ? [name, 'export='] : [name];
    const found = parts.flatMap(({ unit, decl }) =>
      names.flatMap((each) => unit.bindings(decl.members ?? NONE, each)).flatMap(([, , id]) => this.at(unit, id)),
    );
    return found.length ? found : undefined;
  }

  private membersOf(receiver: readonly Traced[], name: string, { unit, env }: Expr): Traced[] {
    return receiver.flatMap((each): Traced[] => {
      if (each.kind === 'name') return [withMember(each, name)];
      // C# code often names its implementation as the generator names the service's holder.
      if (each.kind === 'class') return [plainName(`${each.symbol.decl.name}.${name}`)];
      const found =
        each.kind === 'instance' && this.linker.members.find(instanceOf(each.symbol), name, Space.value, unit);
      return (found && this.denoted(found, env)) || [];
    });
  }

  private indexed(expr: Expr, of: readonly Traced[], key: TermId = NONE): Traced[] {
    if (!ofKind('name', of).some(({ loaded }) => loaded)) return ofKind('message', of);
    this.reader.flow.begin(expr.env.world);
    return literals(this.reader.flow.value({ ...expr, id: key })).flatMap((name) => this.membersOf(of, name, expr));
  }

  /** An instance of what a name or a class stands for. */
  private instance(type: Traced, user: Unit, call?: Invocation): Traced[] {
    if (type.kind === 'class') return [{ kind: 'instance', symbol: type.symbol }];
    if (type.kind !== 'name') return call ? [] : [type];
    const api = type.loaded
      ? this.loaded(type, user)
      : (this.stubs.wrapped?.(type, this) ?? this.apisIn([type], this.stubs.client, user)[0]);
    return api ? [{ kind: 'client', api, target: call && { call, from: 0 } }] : this.messages.named(type, user);
  }

  /** The service at a path within what proto-loader loaded. */
  loaded(name: Name, user: Unit): Api | undefined {
    const match = matchName(name, /^(?:(?<from>.+)\.)?(?<service>[A-Z]\w*)(?:\.service)?$/);
    return match && this.api(match.service, match.from, user, name);
  }

  /** A declared type settles what a value is, unless it is an interface. The value may still say where a client was made. */
  private typed(declared: Traced[], values: () => Traced[]): Traced[] {
    const [type] = declared;
    const isClass = type?.kind === 'instance' && type.symbol.decl.name && !type.symbol.decl.abstract;
    if (type?.kind === 'message' || isClass) return declared;
    const held = values();
    if (type?.kind !== 'client') return held.length ? held : declared;
    const made = ofKind('client', held).filter(({ api }) => api.name === type.api.name);
    return made.length ? made : declared;
  }

  private variable(symbol: Sym, env: Env): Traced[] {
    const { unit, decl } = symbol;
    const injected = decl.decorators?.length ? this.stubs.injected?.(symbol, this) : undefined;
    if (injected?.length) return injected;
    const home = env.home(symbol);
    return this.typed(this.at(unit, decl.type), () => {
      if (decl.kind === 'parameter') return this.parameter(symbol, home);
      const assignments = this.reader.flow.program.assignmentsOf(symbol).filter(({ adds }) => !adds);
      return assignments.flatMap(({ unit, value }) => this.trace({ unit, id: value, env: home }));
    });
  }

  private parameter(symbol: Sym, env: Env): Traced[] {
    const { flow, base } = this.reader;
    const fn = symbol.parent as Sym;
    const passed = (call: Invocation): Traced[] => {
      const position = fn.params.indexOf(symbol) - (call.firstArgumentAsReceiver() ? 1 : 0);
      return position < 0 ? [] : this.trace(call.written(position, symbol.decl.name));
    };
    if (env.frame?.fn === fn.whole && env.frame.call) return passed(env.frame.call);
    const request = this.messages.requestAt(symbol);
    if (request.length) return request;
    // What a test passes to production code says nothing of production.
    const callers = flow.program
      .callersOf(fn)
      .filter(({ owner }) => flow.program.isTest(fn) || !flow.program.isTest(owner));
    return callers.slice(0, MAX_CALLERS).flatMap(({ unit, id }) => passed(new Invocation(flow, base.root, unit, id)));
  }

  private call(expr: Expr, calleeId: TermId, typeArgs: readonly TermId[] = []): Traced[] {
    const { unit, id, env } = expr;
    const call = new Invocation(this.reader.flow, env, unit, id);
    const [name = '', written] = [calleeName(unit, id), unit.facts.terms[calleeId]];
    const receiver = written?.[0] === 'member' ? this.trace({ ...expr, id: written[1] }) : [];
    const messages = ofKind('message', receiver);
    if (messages.length) return messages.flatMap((each) => this.messages.member(each, name));
    const clients = this.clientsFor(receiver, name);
    if (clients.length) return clients.flatMap((client) => this.calledOn(client, name));
    const denoted = this.linker.denote(unit, calleeId);
    const fn = this.linker.calls.asFunction(this.linker.settle(denoted))?.options[0]?.symbol.whole;
    if (denoted.kind !== 'type' && this.isWritten(fn)) return this.returned(fn, call);
    const special = this.stubs.result?.(name, call, this);
    if (special?.length) return special;
    const made = this.trace({ ...expr, id: calleeId }).flatMap((each) => this.instance(each, unit, call));
    if (made.length || !this.isWrapper(unit, calleeId)) return made;
    return this.typed(this.trace({ ...expr, id: typeArgs[0] ?? NONE }), () =>
      this.trace(call.positional[0] ?? call.keywords.entries.find((entry) => entry.name !== undefined)?.value),
    );
  }

  /** A client's other methods, such as `withDeadline`, give the client again. */
  private calledOn(client: Client, name: string): Traced[] {
    const method = this.methodOf(client.api, name);
    return method ? this.messages.of(client.api, method, 'response') : [client];
  }

  private returned(fn: Sym, call: Invocation): Traced[] {
    const { unit, decl } = fn;
    return this.typed(this.at(unit, decl.type), () => {
      if (call.env.depth >= MAX_CALL_DEPTH) return [];
      const { root } = this.reader.base;
      const env = fn.params.length ? new Env(root.world, { fn, call, outer: call.env.home(fn) }) : root;
      return this.trace({ unit, id: decl.value ?? NONE, env });
    });
  }
}
