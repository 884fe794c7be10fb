import { contains, Env, World } from '../../flow/env.ts';
import { Invocation } from '../../flow/invocation.ts';
import type { CallSite } from '../../flow/program.ts';
import { GAP, type Hole, type Open, only, type Text, texts, type Val } from '../../flow/values.ts';
import { Sym } from '../../link/api.ts';
import type { Finding, Place } from './framework.ts';
import { handlerOf } from './handlers.ts';
import type { Reader } from './reader.ts';
import { targetsOf } from './urls.ts';

type Assumption = { fn: Sym; caller: CallSite } | { loop: string; turn: number };

/** Reads one call in one world. `waiting` is the parameter that its receiver is, where that is all that is known. */
export type Probe = (env: Env) => { findings: Finding[]; waiting?: Hole };

export type Placed = Finding & { at: Place };

/** A hole that is worth filling. A request belongs to the caller that gives it its path. */
interface Lift {
  open: Open;
  moves: boolean;
}

const MAX_ASSUMPTIONS = 7;
const MAX_STEPS = 2_000_000;
/** For one call. A wrapper may have thousands of callers, but a receiver that is merely untyped is rarely a router. */
const MAX_PROBES = { found: 5_000, waiting: 60 };
/** How many callers are asked whether a parameter takes whole paths. */
const SAMPLED_CALLERS = 12;
const PATH_NAME = /(path|url|uri|endpoint|route|resource)s?$/i;

const holesIn = (value: Val | undefined): Hole[] => (value ? texts(value).flatMap(({ holes }) => holes) : []);
const keyOf = (open: Open): Sym | string => (open.kind === 'loop' ? open.key : open.fn);
const isStated = (finding: Finding): boolean =>
  finding.kind !== 'request' || targetsOf(texts(finding.url).map(({ text }) => text)).some(({ path }) => path !== '');
const slashes = ({ text }: Text): number => text.split(/[?#]/)[0]?.split('/').length ?? 0;

/** Reads a call again for each caller, and each turn of a loop, that knows a part of its route or URL. */
export class Explorer {
  private readonly results: Placed[] = [];
  private probes = 0;
  private start: number | undefined;
  private steps = 0;

  constructor(
    private readonly reader: Reader,
    private readonly probe: Probe,
    private readonly site: CallSite,
  ) {}

  explore(): Placed[] {
    this.visit([], this.site, this.site);
    return this.results;
  }

  /** `outermost` is the call furthest out that is assumed to lead to this one. False if a test keeps it from running. */
  private visit(assumed: readonly Assumption[], at: CallSite, outermost: Place): boolean {
    const { findings, waiting, isRuledOut } = this.run(assumed);
    if (isRuledOut) return false;
    const room =
      assumed.length < MAX_ASSUMPTIONS &&
      this.steps - (this.start ?? 0) < MAX_STEPS &&
      this.probes < MAX_PROBES[findings.length ? 'found' : 'waiting'];
    const lifts = findings.length
      ? this.liftsOf(findings, assumed, at, outermost)
      : waiting?.open
        ? [{ open: waiting.open, moves: false }]
        : [];
    const isRequest = findings.some(({ kind }) => kind === 'request');
    for (const { open, moves } of room ? lifts : []) {
      const leadsHere = open.kind === 'parameter' && contains(open.fn, outermost.owner);
      const cases = this.casesOf(open, assumed, at, moves && leadsHere);
      const before = this.results.length;
      let runs = false;
      for (const each of cases) {
        if (findings.length === 0 && this.probes >= MAX_PROBES.waiting && this.results.length === 0) return true;
        const caller = 'fn' in each && leadsHere ? each.caller : undefined;
        const next = [...assumed, each];
        const owns =
          'fn' in each &&
          caller &&
          (isRequest ? moves : this.declares(each, findings.length ? findings : this.run(next).findings, at));
        runs = this.visit(next, owns ? caller : at, caller ?? outermost) || runs;
      }
      if (cases.length === 0) continue;
      // Where no caller states a URL either, the blind spot is this one call.
      if (!runs || findings.length === 0 || this.results.slice(before).some(isStated)) return runs;
      this.results.length = before;
      break;
    }
    for (const finding of findings) this.results.push(this.placed(finding, assumed, at));
    return true;
  }

  /** A route through a home-made wrapper is declared by the call that gives it both its path and its handler. */
  private declares({ fn, caller }: { fn: Sym; caller: CallSite }, findings: readonly Finding[], at: CallSite): boolean {
    const { flow, base } = this.reader;
    if (!findings.some(({ kind }) => kind === 'route') || !contains(fn, at.owner)) return false;
    // `at` is the call that the wrapper makes. It must pass on one of the wrapper's parameters as the end of a path.
    const inner = new Invocation(flow, base.root, at.unit, at.id);
    const passesPath = [...inner.positional.map((each) => flow.value(each)), inner.arg(undefined, 'path', 'rule')].some(
      (value) =>
        texts(value).some(({ text, holes }) => {
          const last = holes.at(-1);
          return /\0\/?$/.test(text) && last?.open !== undefined && keyOf(last.open) === fn;
        }),
    );
    const call = new Invocation(flow, base.root, caller.unit, caller.id);
    const givesPath = call.positional.some((each) => only('text', flow.value(each)).length > 0);
    const handsOn = findings.some((finding) => this.handlerHole(finding) !== undefined);
    const givesHandler = this.handlerGivenBy(call) !== undefined;
    return passesPath && (givesHandler || (handsOn && givesPath));
  }

  private handlerGivenBy(call: Invocation): Sym | undefined {
    const given = call.positional.map((argument) => handlerOf(call.flow, argument));
    return this.reader.decoratedBy(call) ?? given.findLast((each) => each?.decl.kind === 'function');
  }

  /** What a route's handler waits on, where it is a parameter or a table's entry. */
  private handlerHole(finding: Finding): Hole | undefined {
    const { flow } = this.reader;
    const handler = finding.kind === 'route' ? finding.handler : undefined;
    if (!handler || handler instanceof Sym || handlerOf(flow, handler)) return undefined;
    return only('hole', flow.value(handler)).find(({ open }) => open);
  }

  /** A closure of the wrapper's own, or no handler at all, gives way to the handler that the wrapper was given. */
  private placed(finding: Finding, assumed: readonly Assumption[], at: Place): Placed {
    const { flow, base } = this.reader;
    const wrapper = assumed.find((each) => 'fn' in each && each.caller === at);
    if (finding.kind !== 'route' || !wrapper || !('fn' in wrapper)) return { ...finding, at: finding.at ?? at };
    const own = finding.handler instanceof Sym ? finding.handler : finding.handler && handlerOf(flow, finding.handler);
    const isInner = !own || assumed.some((each) => 'fn' in each && contains(each.fn, own));
    const { unit, id } = wrapper.caller;
    const given = isInner ? this.handlerGivenBy(new Invocation(flow, base.root, unit, id)) : undefined;
    return { ...finding, handler: given ?? own, at };
  }

  private run(assumed: readonly Assumption[]): ReturnType<Probe> & { isRuledOut?: boolean } {
    const { flow, base } = this.reader;
    this.probes++;
    const world = assumed.length ? new World() : base;
    world.site = this.site;
    this.steps = flow.begin(world);
    this.start ??= this.steps;
    for (const each of assumed) if ('loop' in each) world.turns.set(each.loop, each.turn);
    // A caller's own receiver may depend on what is assumed further out.
    for (const each of assumed.toReversed()) {
      if (!('fn' in each)) continue;
      const { fn, caller } = each;
      const call = new Invocation(flow, world.root, caller.unit, caller.id);
      const callee = this.reader.callee(caller, world.root);
      const closure = only('function', callee).find(({ options }) => options.some(({ whole }) => whole === fn));
      const [type] = only('type', callee);
      if (type) world.assumed.unshift(flow.members.make(type.symbol, world.root, [], call, fn).env);
      else
        world.assumed.unshift(
          closure ? flow.calls.enter(closure, call, fn) : new Env(world, { fn, call, outer: world.root }),
        );
      world.root.forget();
      world.instances.clear();
    }
    const read = this.probe(world.root);
    const calls = [this.site, ...assumed.flatMap((each) => ('fn' in each ? each.caller : []))];
    const isRuledOut = read.findings.length > 0 && calls.some((call) => flow.guards.rulesOut(call, world.root));
    return isRuledOut ? { findings: [], isRuledOut } : read;
  }

  private casesOf(open: Open, assumed: readonly Assumption[], at: Place, moves: boolean): Assumption[] {
    if (assumed.some((each) => ('fn' in each ? each.fn : each.loop) === keyOf(open))) return [];
    if (open.kind === 'loop') return Array.from({ length: open.count }, (_, turn) => ({ loop: open.key, turn }));
    const { program } = this.reader.flow;
    const { fn, owner } = open;
    // What a test hands to production code says nothing of production.
    const withTests = (moves && fn.decl.label !== 'Constructor') || program.isTest(at.owner);
    return program
      .callersOf(fn)
      .filter(
        (caller) =>
          (withTests || !program.isTest(caller.owner)) && !contains(fn, caller.owner) && this.makes(caller, fn, owner),
      )
      .map((caller) => ({ fn, caller }));
  }

  /** Subclasses share a base's constructor, and each hands it its own arguments. */
  private makes(caller: CallSite, fn: Sym, owner: Sym | undefined): boolean {
    if (!owner || fn.decl.label !== 'Constructor') return true;
    const { types } = this.reader.flow.linker;
    const [type] = only('type', this.reader.callee(caller, this.reader.base.root));
    const inside = caller.owner.decl.label === 'Constructor' ? types.ownerOf(caller.owner) : undefined;
    const made = inside && inside !== fn.parent && types.inherits(inside, fn.parent as Sym) ? inside : type?.symbol;
    return !made || types.inherits(made, owner) || types.inherits(owner, made);
  }

  private *liftsOf(
    findings: readonly Finding[],
    assumed: readonly Assumption[],
    at: Place,
    outermost: Place,
  ): Iterable<Lift> {
    const holes: (Hole | undefined)[] = [];
    for (const finding of findings) {
      if (finding.kind === 'request') {
        for (const url of texts(finding.url)) yield* this.urlLifts(url, assumed, at);
      } else {
        holes.push(
          finding.on?.pending,
          ...holesIn(finding.on?.own),
          ...holesIn(finding.on?.prefix),
          ...holesIn(finding.path),
        );
      }
      // The callers of a setter give their methods to other requests too, so only those that lead here are asked.
      const leadsHere = ({ open }: Hole): boolean =>
        open?.kind !== 'parameter' || contains(open.fn, outermost.owner) || open.fn.decl.label !== 'Method';
      if (finding.kind === 'route' || finding.kind === 'request')
        holes.push(...holesIn(finding.method).filter(leadsHere));
      holes.push(this.handlerHole(finding));
      if (finding.kind === 'mount') {
        for (const child of this.reader.flow.flatten(finding.children))
          holes.push(child.kind === 'chain' ? child.declared : child.kind === 'hole' ? child : undefined);
      }
    }
    for (const hole of holes) if (hole?.open) yield { open: hole.open, moves: false };
  }

  /** From the last hole to the first, so that the path is settled before the base. */
  private *urlLifts(url: Text, assumed: readonly Assumption[], at: Place): Iterable<Lift> {
    const pieces = (url.text.split(/[?#]/)[0] as string).split(GAP);
    const stated = (piece: string): boolean => /[^/:]/.test(piece);
    for (let i = pieces.length - 2; i >= 0; i--) {
      const { open, name = '' } = url.holes[i] as Hole;
      if (!open) continue;
      const [before, after] = [pieces.slice(0, i + 1).join(GAP), pieces.slice(i + 1).join('')];
      const leads = !stated(before.replace(/^[a-z]+:\/\/[^/]*/i, '').replaceAll(GAP, ''));
      if (leads && !stated(after)) yield { open, moves: true };
      else if (leads && !before.endsWith('/')) yield { open, moves: false };
      else if (PATH_NAME.test(name) || this.takesPaths(open, url, assumed, at)) yield { open, moves: true };
      else if (
        open.kind === 'parameter' &&
        !contains(open.fn, at.owner) &&
        open.fn.decl.label === 'Constructor' &&
        leads
      )
        yield { open, moves: false };
    }
  }

  /** A parameter in a path is a variable of it, unless a caller fills it with more than one segment. */
  private takesPaths(open: Open, url: Text, assumed: readonly Assumption[], at: Place): boolean {
    const longest = (found: readonly Finding[]): number =>
      Math.max(0, ...found.flatMap((finding) => (finding.kind === 'request' ? texts(finding.url).map(slashes) : [])));
    const cases = this.casesOf(open, assumed, at, true).slice(0, SAMPLED_CALLERS);
    const position = url.holes.findLastIndex((hole) => hole.open === open);
    // A base that the same function takes would add slashes of its own.
    if (
      url.holes.some(
        (hole, i) => i < position && hole.open && keyOf(hole.open) === keyOf(open) && url.text.startsWith(GAP),
      )
    )
      return false;
    const before = cases.length ? longest(this.run(assumed).findings) : 0;
    return cases.some((each) => longest(this.run([...assumed, each]).findings) > before);
  }
}
