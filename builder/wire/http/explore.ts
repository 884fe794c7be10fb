import { byDefault } from '../../flow/defaults.ts';
import { contains } from '../../flow/env.ts';
import { Invocation } from '../../flow/invocation.ts';
import type { CallSite } from '../../flow/program.ts';
import { HOLE_MARK, type Hole, type Open, only, type Text, texts, type Val } from '../../flow/values.ts';
import { Sym } from '../../link/api.ts';
import { type AssumedCall, type Assumption, Explorer, keyOf, type Question, type Trail } from '../reading/explore.ts';
import { handlerOf } from '../reading/handlers.ts';
import type { Located, SourceLine } from '../reading/protocol.ts';
import type { Finding } from './model/framework.ts';
import { destinationsOf } from './model/urls.ts';

/** How many callers are asked whether a parameter takes whole paths. */
const SAMPLED_CALLERS = 12;
const PATH_NAME = /(path|url|uri|endpoint|route|resource)s?$/i;

const holesIn = (value: Val | undefined): Hole[] => (value ? texts(value).flatMap(({ holes }) => holes) : []);
const slashes = ({ text }: Text): number => text.split(/[?#]/)[0]?.split('/').length ?? 0;

/**
 * Says which holes of a route or a URL are worth asking callers about, and which caller a finding then belongs to. A
 * request belongs to the caller that gives it its path, and a route to the one that gives it its path and handler.
 */
export class HttpExplorer extends Explorer<Finding> {
  protected isStated(finding: Finding): boolean {
    if (finding.kind !== 'request') return true;
    return destinationsOf(texts(finding.url).map((item) => byDefault(item).text)).some(({ path }) => path !== '');
  }

  protected belongsTo(
    call: AssumedCall,
    findings: readonly Finding[],
    moves: boolean,
    { assumed, at }: Trail,
  ): boolean {
    if (findings.some(({ kind }) => kind === 'request')) return moves;
    return this.declares(call, findings.length ? findings : this.run([...assumed, call]).findings, at);
  }

  /** A route through a home-made wrapper is declared by the call that gives it both its path and its handler. */
  private declares({ fn, caller }: AssumedCall, findings: readonly Finding[], at: CallSite): boolean {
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
    const passesHandler = findings.some((finding) => this.handlerHole(finding) !== undefined);
    const givesHandler = this.handlerGivenBy(call) !== undefined;
    return passesPath && (givesHandler || (passesHandler && givesPath));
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
  protected located(finding: Finding, { assumed, at }: Trail): Located<Finding> {
    const { flow, base } = this.reader;
    const wrapper = assumed.find((each) => 'fn' in each && each.caller === at);
    if (finding.kind !== 'route' || !wrapper || !('fn' in wrapper)) return { ...finding, at: finding.at ?? at };
    const own = finding.handler instanceof Sym ? finding.handler : finding.handler && handlerOf(flow, finding.handler);
    const isInner = !own || assumed.some((each) => 'fn' in each && contains(each.fn, own));
    const { unit, id } = wrapper.caller;
    const given = isInner ? this.handlerGivenBy(new Invocation(flow, base.root, unit, id)) : undefined;
    return { ...finding, handler: given ?? own, at };
  }

  protected *questionsOf(findings: readonly Finding[], { assumed, at, outermost }: Trail): Iterable<Question> {
    const holes: (Hole | undefined)[] = [];
    for (const finding of findings) {
      if (finding.kind === 'request') {
        for (const url of texts(finding.url)) yield* this.urlQuestions(url, assumed, at);
      } else {
        const { on, path } = finding;
        holes.push(on?.pending, ...[on?.own, on?.prefix, path].flatMap(holesIn));
      }
      // A setter's callers also set HTTP methods for other requests, so only callers that lead here are followed.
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

  /** Goes from a URL's last hole to its first, so that the path is settled before the base. */
  private *urlQuestions(url: Text, assumed: readonly Assumption[], at: SourceLine): Iterable<Question> {
    const pieces = (url.text.split(/[?#]/)[0] as string).split(HOLE_MARK);
    const stated = (piece: string): boolean => /[^/:]/.test(piece);
    const isSetUpElsewhere = (open: Open): boolean =>
      open.kind === 'parameter' && open.fn.decl.label === 'Constructor' && !contains(open.fn, at.owner);
    for (let i = pieces.length - 2; i >= 0; i--) {
      const { open, name = '' } = url.holes[i] as Hole;
      if (!open) continue;
      const [before, after] = [pieces.slice(0, i + 1).join(HOLE_MARK), pieces.slice(i + 1).join('')];
      const leads = !stated(before.replace(/^[a-z]+:\/\/[^/]*/i, '').replaceAll(HOLE_MARK, ''));
      if (leads && !stated(after))
        yield { open, moves: true, describes: url.text === HOLE_MARK && isSetUpElsewhere(open) };
      else if (leads && !before.endsWith('/')) yield { open, moves: false };
      else if (PATH_NAME.test(name) || this.takesPaths(open, url, assumed, at)) yield { open, moves: true };
      else if (leads && isSetUpElsewhere(open)) yield { open, moves: false };
    }
  }

  /** A parameter in a path is a variable of it, unless a caller fills it with more than one segment. */
  private takesPaths(open: Open, url: Text, assumed: readonly Assumption[], at: SourceLine): boolean {
    const longest = (found: readonly Finding[]): number =>
      Math.max(0, ...found.flatMap((finding) => (finding.kind === 'request' ? texts(finding.url).map(slashes) : [])));
    const cases = this.casesOf(open, assumed, at, true).slice(0, SAMPLED_CALLERS);
    const position = url.holes.findLastIndex((hole) => hole.open === open);
    // A base that the same function takes would add slashes of its own.
    const isSameSource = (hole: Hole): boolean => !!hole.open && keyOf(hole.open) === keyOf(open);
    if (url.text.startsWith(HOLE_MARK) && url.holes.slice(0, position).some(isSameSource)) return false;
    const before = cases.length ? longest(this.run(assumed).findings) : 0;
    return cases.some((each) => longest(this.run([...assumed, each]).findings) > before);
  }
}
