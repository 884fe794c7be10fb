// Fields that are set by "functional options", as Go's libraries have them:
//
//     func WithTopic(topic string) Option { return func(p *publisher) { p.topic = topic } }
//     func New(opts ...Option) *publisher { p := &publisher{topic: "default"}; for _, o := range opts { o(p) }; return p }
//
//     New(WithTopic("orders"))                  // its topic is "orders"
//     New().Configure(WithTopic("orders"))      // and so is this one's
//
// The loop that applies them is not followed. An option counts for the object whose maker or method it is passed to.
import { remembered } from '../../src/common/collections.ts';
import { NONE, Space } from '../facts/facts.ts';
import { callAt, type Sym } from '../link/api.ts';
import { contains, type Env, functionAround, World } from './env.ts';
import type { Flow } from './flow.ts';
import { Invocation } from './invocation.ts';
import { type CallSite, methodCallAt, type Write } from './program.ts';
import { each, either, type Obj, only, UNKNOWN, type Val } from './values.ts';

interface Settable {
  /** The closures that set the field, each with its assignment. */
  setters: Map<Sym, Write>;
  /** The function beside the type that makes its objects, if there is just one. */
  maker: Sym | undefined;
  /** The calls of methods that are passed one of the options, each with its receiver's makings where those are known. */
  later: (CallSite & { makings: string[][] })[];
}

/** The call of a maker and those that led to it, which tell one of its objects from another. */
const makingOf = (call: Invocation): string[] => [call.siteKey, ...call.callString()];

export class Options {
  private readonly fields = new Map<Sym, Map<string, Settable | undefined>>();
  private isSeeking = false;

  constructor(private readonly flow: Flow) {}

  /** What options give a field of an object. Undefined where none does, and the field keeps its default. */
  valueOf(object: Obj, name: string): Val | undefined {
    const { type, env, madeIn } = object;
    const field = type && !this.isSeeking ? this.settable(type, name) : undefined;
    if (!field) return undefined;
    const { maker, later } = field;
    const made = madeIn?.frame?.call ?? env.find(({ fn }) => fn !== undefined && fn === maker)?.frame?.call;
    // Asking who calls the method, or else who makes the object, keeps all the fields of one object together.
    if (!made) {
      const fn = this.unassumedMethod(type as Sym, env) ?? maker;
      return fn && [{ kind: 'hole', name, open: { kind: 'parameter', fn } }];
    }
    const making = makingOf(made);
    const isSame = (other: string[]): boolean => other.every((key, i) => key === (making[i] ?? key));
    const own = later.filter(({ makings }) => makings.some(isSame));
    if (own.length === 0) return later.some(({ makings }) => !makings.length) ? UNKNOWN : this.given(field, made);
    // A function that sets the field twice leaves it with the second value, but may use it in between.
    const last = own.filter((site) => !own.some(({ owner, line }) => owner === site.owner && line > site.line));
    const users = [env.world.site, ...env.world.assumed.map(({ frame }) => frame?.call)];
    const isBetween = last.length < own.length && users.some((use) => own.some(({ owner }) => owner === use?.owner));
    const values = last.map(({ unit, id }) => this.given(field, new Invocation(this.flow, env.world.root, unit, id)));
    return isBetween ? UNKNOWN : either(values.map((value) => value ?? UNKNOWN));
  }

  /** The type's own method that leads to the call being read, and whose callers have not been asked yet. */
  private unassumedMethod(type: Sym, { world }: Env): Sym | undefined {
    let fn = world.site && functionAround(world.site.owner);
    for (const { frame } of world.assumed)
      if (frame?.fn === fn) fn = frame?.call?.owner && functionAround(frame.call.owner);
    return fn && this.flow.linker.types.ownerOf(fn) === type ? fn : undefined;
  }

  /** The value that the last fitting option among a call's arguments sets. */
  private given({ setters }: Settable, call: Invocation): Val | undefined {
    const { flow } = this;
    const options = flow.flatten(call.positional.flatMap((argument) => flow.value(argument)));
    const option = only('function', options).findLast(({ options: [fn] }) => fn && setters.has(fn));
    const write = option && setters.get(option.options[0] as Sym);
    if (write) return flow.value({ unit: write.unit, id: write.value, env: option.env });
    // Options that are passed on from a caller, or that cannot be read, may set the field too.
    const { unit, id, env } = call;
    const written = unit.facts.terms[id];
    const spread = written?.[0] === 'call' ? unit.facts.terms[written[2].at(-1) ?? NONE] : undefined;
    const passed = spread?.[0] === 'spread' ? only('hole', flow.value({ unit, id: spread[1], env })) : [];
    return passed.length ? passed : undefined;
  }

  /** How the objects were made that a method is called on, or that its receiver holds. */
  private makingsAt({ unit, id }: CallSite, type: Sym): string[][] {
    const { flow } = this;
    const receiver = flow.value({ unit, id: methodCallAt(unit, id)?.receiver ?? NONE, env: new World().root });
    const held = each(receiver, (item) =>
      item.kind === 'object' && item.type !== type
        ? item.entries.flatMap((entry) => (entry.name ? only('object', flow.value(entry.value)) : []))
        : [item],
    );
    return only('object', held)
      .flatMap((each) => (each.type === type && each.madeIn?.frame?.call) || [])
      .map(makingOf);
  }

  private settable(type: Sym, name: string): Settable | undefined {
    if (!type.unit.language.traits?.receiverIsVariable) return undefined;
    const ofType = remembered(this.fields, type, () => new Map());
    if (!ofType.has(name)) {
      this.isSeeking = true;
      ofType.set(
        name,
        this.flow.aside(() => this.find(type, name)),
      );
      this.isSeeking = false;
    }
    return ofType.get(name);
  }

  private find(type: Sym, name: string): Settable | undefined {
    const { linker, program, world } = this.flow;
    const setters = new Map<Sym, Write>();
    const sites: CallSite[] = [];
    for (const write of program.writesOf(name)) {
      const { unit, holder } = write;
      const denoted = linker.denote(unit, holder);
      const closure = denoted.kind === 'variable' && denoted.symbol.decl.kind === 'parameter' && denoted.symbol.parent;
      const option = closure && !closure.decl.label && closure.parent && functionAround(closure.parent);
      const field = option && linker.members.find(linker.evaluate(unit, holder), name, Space.value, unit);
      if (!option || !field || field.kind !== 'variable' || !contains(type, field.symbol)) continue;
      if (!only('function', returnedBy(this.flow, option, world.root)).some(({ options }) => options[0] === closure))
        continue;
      setters.set(closure, write);
      sites.push(...program.callersOf(option).filter(({ owner }) => !program.isTest(owner)));
    }
    if (sites.length === 0) return undefined;
    const makers = type.unit.module.members.filter(
      (fn) =>
        fn.decl.label === 'Function' &&
        only('object', returnedBy(this.flow, fn, world.root)).some((made) => made.type === type && made.struct),
    );
    const later = program.calls((_, unit, id) => {
      const isPassed = methodCallAt(unit, id)?.args.some((arg) => sites.some((s) => s.unit === unit && s.id === arg));
      const call = isPassed ? callAt(unit, id) : undefined;
      return !!call && linker.calls.callee(call).options.some(({ symbol }) => symbol.decl.label === 'Method');
    });
    return {
      setters,
      maker: makers.length === 1 ? makers[0] : undefined,
      later: later.map((site) => ({ ...site, makings: this.flow.aside(() => this.makingsAt(site, type)) })),
    };
  }
}

const returnedBy = (flow: Flow, { unit, decl }: Sym, env: Env): Val =>
  flow.flatten(flow.value({ unit, id: decl.value ?? NONE, env }));
