// A call often states only a part of its endpoint, and leaves the rest to its callers or to a loop:
//
//     const get = (path) => fetch(`/api${path}`);      // read alone: /api{hole: the parameter path}
//     get('/orders');                                   // read as called from here: /api/orders
//     for (const p of ['/a', '/b']) get(p);             // and from here, in each iteration: /api/a, /api/b
//
// The explorer reads the call with nothing assumed. If a hole in what it finds waits on a parameter or a loop, it
// assumes each caller or iteration in turn and reads the call again, depth first, until no hole is worth filling or a
// limit is reached. A protocol extends the class to say which holes are worth it, and whose line a finding gets.
import { contains, Env, World } from '../../flow/env.ts';
import { Invocation } from '../../flow/invocation.ts';
import type { CallSite } from '../../flow/program.ts';
import { type Hole, type Open, only } from '../../flow/values.ts';
import type { Sym } from '../../link/api.ts';
import type { Located, SourceLine } from './protocol.ts';
import type { Reader } from './reader.ts';

export type AssumedCall = { fn: Sym; caller: CallSite };
export type Assumption = AssumedCall | { loop: string; iteration: number };

/** Reads one call under some assumptions. `waiting` is set where all that is known of its receiver is a parameter. */
export type Probe<Finding> = (env: Env) => { findings: Finding[]; waiting?: Hole };

/** A hole that is worth filling. With `moves`, the finding belongs to the caller that fills it. */
export interface Question {
  open: Open;
  moves: boolean;
  /** The hole is all that an object sends, so the finding belongs to each call that makes one, if there are several. */
  describes?: boolean;
}

/** How the search came to where it is. */
export interface Trail {
  assumed: readonly Assumption[];
  /** The call that findings belong to so far. */
  at: CallSite;
  /** The call furthest out that is assumed to lead to the one being read. */
  outermost: SourceLine;
}

const MAX_ASSUMPTIONS = 7;
const MAX_STEPS = 2_000_000;
/** Readings of one call. A wrapper may have thousands of callers, but a receiver that is merely untyped rarely matters. */
const MAX_PROBES = { found: 5_000, waiting: 60 };

export const keyOf = (open: Open): Sym | string => (open.kind === 'loop' ? open.key : open.fn);

export abstract class Explorer<Finding> {
  private readonly results: Located<Finding>[] = [];
  private probes = 0;
  private start: number | undefined;
  private steps = 0;

  constructor(
    protected readonly reader: Reader,
    private readonly probe: Probe<Finding>,
    private readonly site: CallSite,
  ) {}

  /** The holes to fill, best first. Only the first one that has callers or iterations is followed. */
  protected abstract questionsOf(findings: readonly Finding[], trail: Trail): Iterable<Question>;
  /** Whether the findings move out to a caller that is about to be assumed. */
  protected abstract belongsTo(call: AssumedCall, findings: readonly Finding[], moves: boolean, trail: Trail): boolean;
  /** Whether a finding says enough to name an endpoint. */
  protected abstract isStated(finding: Finding): boolean;
  protected abstract located(finding: Finding, trail: Trail): Located<Finding>;

  explore(): Located<Finding>[] {
    this.visit({ assumed: [], at: this.site, outermost: this.site });
    return this.results;
  }

  /** Returns false if a condition keeps the call from running under the trail's assumptions. */
  private visit(trail: Trail): boolean {
    const { assumed, at, outermost } = trail;
    const { findings, waiting, isRuledOut } = this.run(assumed);
    if (isRuledOut) return false;
    const room =
      assumed.length < MAX_ASSUMPTIONS &&
      this.steps - (this.start ?? 0) < MAX_STEPS &&
      this.probes < MAX_PROBES[findings.length ? 'found' : 'waiting'];
    const ofReceiver: Question[] = waiting?.open ? [{ open: waiting.open, moves: false }] : [];
    const questions = findings.length ? this.questionsOf(findings, trail) : ofReceiver;
    for (const { open, moves, describes } of room ? questions : []) {
      const leadsHere = open.kind === 'parameter' && contains(open.fn, outermost.owner);
      const cases = this.casesOf(open, assumed, at, moves && leadsHere);
      const before = this.results.length;
      let runs = false;
      for (const each of cases) {
        if (findings.length === 0 && this.probes >= MAX_PROBES.waiting && this.results.length === 0) return true;
        const call = 'fn' in each && leadsHere ? each : undefined;
        const maker =
          describes && cases.length > 1 && 'fn' in each && each.caller.owner.decl.label !== 'Constructor'
            ? each.caller
            : at;
        const owner = call && this.belongsTo(call, findings, moves, trail) ? call.caller : maker;
        runs = this.visit({ assumed: [...assumed, each], at: owner, outermost: call?.caller ?? outermost }) || runs;
      }
      if (cases.length === 0) continue;
      // Where no caller states the endpoint either, the blind spot is this one call.
      if (!runs || findings.length === 0 || this.results.slice(before).some((each) => this.isStated(each))) return runs;
      this.results.length = before;
      break;
    }
    for (const finding of findings) this.results.push(this.located(finding, trail));
    return true;
  }

  /** Reads the call once, with a frame for each assumed caller. */
  protected run(assumed: readonly Assumption[]): ReturnType<Probe<Finding>> & { isRuledOut?: boolean } {
    const { flow, base } = this.reader;
    this.probes++;
    const world = assumed.length ? new World() : base;
    world.site = this.site;
    this.steps = flow.begin(world);
    this.start ??= this.steps;
    for (const each of assumed) if ('loop' in each) world.iterations.set(each.loop, each.iteration);
    // A caller's own receiver may depend on what is assumed further out.
    for (const each of assumed.toReversed()) {
      if (!('fn' in each)) continue;
      const { fn, caller } = each;
      const call = new Invocation(flow, world.root, caller.unit, caller.id);
      const callee = this.reader.callee(caller, world.root);
      const closure = only('function', callee).find(({ options }) => options.some(({ whole }) => whole === fn));
      const [type] = only('type', callee);
      const entered = (): Env =>
        closure ? flow.calls.enter(closure, call, fn) : new Env(world, { fn, call, outer: world.root });
      world.assumed.unshift(type ? flow.members.make(type.symbol, world.root, [], call, fn).env : entered());
      world.root.forget();
      world.instances.clear();
    }
    const read = this.probe(world.root);
    const calls = [this.site, ...assumed.flatMap((each) => ('fn' in each ? each.caller : []))];
    const isRuledOut = read.findings.length > 0 && calls.some((call) => flow.guards.rulesOut(call, world.root));
    return isRuledOut ? { findings: [], isRuledOut } : read;
  }

  /** The callers or iterations that could fill a hole. */
  protected casesOf(open: Open, assumed: readonly Assumption[], at: SourceLine, moves: boolean): Assumption[] {
    if (assumed.some((each) => ('fn' in each ? each.fn : each.loop) === keyOf(open))) return [];
    if (open.kind === 'loop')
      return Array.from({ length: open.count }, (_, iteration) => ({ loop: open.key, iteration }));
    const { program } = this.reader.flow;
    const { fn, owner } = open;
    // What a test passes to production code says nothing of production.
    const withTests = (moves && fn.decl.label !== 'Constructor') || program.isTest(at.owner);
    const callers = program.callersOf(fn).filter((caller) => withTests || !program.isTest(caller.owner));
    return callers.flatMap((caller) =>
      !contains(fn, caller.owner) && this.makes(caller, fn, owner) ? { fn, caller } : [],
    );
  }

  /** Subclasses share a base's constructor, and each passes it its own arguments. */
  private makes(caller: CallSite, fn: Sym, owner: Sym | undefined): boolean {
    if (!owner || fn.decl.label !== 'Constructor') return true;
    const { types } = this.reader.flow.linker;
    const [type] = only('type', this.reader.callee(caller, this.reader.base.root));
    const inside = caller.owner.decl.label === 'Constructor' ? types.ownerOf(caller.owner) : undefined;
    const made = inside && inside !== fn.parent && types.inherits(inside, fn.parent as Sym) ? inside : type?.symbol;
    return !made || types.inherits(made, owner) || types.inherits(owner, made);
  }
}
