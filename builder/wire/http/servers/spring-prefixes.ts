// `PathMatchConfigurer.addPathPrefix(prefix, test)` puts a prefix on the controllers that pass the test.
import { NONE } from '../../../facts/facts.ts';
import type { Flow } from '../../../flow/flow.ts';
import { calleeName, methodCallAt } from '../../../flow/program.ts';
import type { Truth } from '../../../flow/truth.ts';
import { EMPTY, type Expr, literals, only, UNKNOWN, type Val } from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { moduleOf } from '../../libraries/settings/spring-properties.ts';
import type { Annotation, Reader } from '../../reading/reader.ts';
import { lineageOf } from './lineage.ts';

const packageOf = ({ unit }: Sym): string => unit.module.decl.extra?.package ?? '';

/** The class that `X.class` or `X::class.java` names: one of the tree, or the last name of one outside it. */
function classIn(flow: Flow, expr: Expr): Sym | string | undefined {
  const { terms } = expr.unit.facts;
  const term = terms[expr.id];
  if (term?.[0] === 'member' && term[2] === 'java') return classIn(flow, { ...expr, id: term[1] });
  if (term?.[0] !== 'op' || term[1] !== 'class') return undefined;
  const written = terms[term[2][0] ?? NONE];
  const [named] = flow.value({ ...expr, id: written?.[0] === 'type' ? written[1] : (term[2][0] ?? NONE) });
  return named?.kind === 'type' ? named.symbol : named?.kind === 'chain' ? named.origin.split('.').at(-1) : undefined;
}

/** Whether a controller passes a `HandlerTypePredicate`, or a lambda that makes one of the same tests. */
function passes(reader: Reader, test: Expr, type: Sym, annotations: readonly Annotation[]): Truth {
  const { flow } = reader;
  const any = (given: readonly Expr[], fits: (named: Sym | string) => boolean): Truth => {
    const classes = given.map((each) => classIn(flow, each));
    return classes.some((each) => each && fits(each)) || (classes.includes(undefined) ? undefined : false);
  };
  const annotated = (given: readonly Expr[]): Truth =>
    any(given, (named) =>
      typeof named === 'string'
        ? annotations.some(({ name }) => name === named || (named === 'Controller' && name === 'RestController'))
        : lineageOf(reader, type).some((each) => reader.ownAnnotations(each).some((own) => own.type === named)),
    );
  const extending = (given: readonly Expr[]): Truth =>
    any(given, (named) => lineageOf(reader, type).some((each) => each === named));
  const within = (given: readonly Expr[], name: string, end = ''): Truth => {
    const names = given.flatMap((each) => literals(flow.value(each)));
    return (
      names.some((each) => name.startsWith(each.endsWith(end) ? each : each + end)) ||
      (names.length < given.length ? undefined : false)
    );
  };
  const [item, other] = flow.value(test);
  if (other) return undefined;
  if (item?.kind === 'chain' && item.steps.length === 1) {
    const { name, call } = item.steps[0] ?? {};
    const given = call?.positional ?? [];
    if (name === 'forAnyHandlerType') return true;
    if (name === 'forAnnotation') return annotated(given);
    if (name === 'forAssignableType') return extending(given);
    if (name === 'forBasePackage') return within(given, `${packageOf(type)}.`, '.');
    const encloses = (named: Sym): boolean => `${packageOf(type)}.`.startsWith(`${packageOf(named)}.`);
    if (name === 'forBasePackageClass') return any(given, (named) => typeof named !== 'string' && encloses(named));
  }
  const lambda = item?.kind === 'function' ? item.options[0] : undefined;
  if (!lambda) return undefined;
  const { unit, decl } = lambda;
  const [constant] = only('literal', flow.value({ unit, id: decl.value ?? NONE, env: test.env }));
  if (unit.facts.terms[decl.value ?? NONE]?.[0] === 'literal' && constant) return constant.text === 'true';
  const call = methodCallAt(unit, decl.value ?? NONE);
  if (!call) return undefined;
  const [receiver, ...given] = [call.receiver, ...call.args].map((id) => ({ unit, id, env: test.env }));
  if (call.name === 'isAnnotationPresent') return annotated(given);
  if (call.name === 'isAssignableFrom') return extending([receiver as Expr]);
  const subject = call.name === 'startsWith' ? calleeName(unit, call.receiver) : undefined;
  return subject === 'getPackageName' ? within(given, packageOf(type)) : undefined;
}

/** The prefix of each controller. The first test that it passes counts, and one that cannot be read leaves it unknown. */
export function pathPrefixes(reader: Reader, annotationsOf: (type: Sym) => Annotation[]): (type: Sym) => Val {
  const rules = ['addPathPrefix', 'setPathPrefixes'].flatMap((name) =>
    reader.usesOutsideTests(name, ['org.springframework']),
  );
  const applications = new Set(
    (rules.length ? reader.annotated() : [])
      .filter((type) => annotationsOf(type).some(({ name }) => name === 'SpringBootApplication'))
      .map(({ unit }) => moduleOf(unit)),
  );
  return (type) => {
    for (const { owner, call } of rules) {
      const module = moduleOf(owner.unit);
      const isElsewhere = module !== moduleOf(type.unit);
      // One application's rules do not reach another, and a shared module may serve either.
      if (isElsewhere && applications.has(module) && applications.has(moduleOf(type.unit))) continue;
      const test = call.written(1);
      const passed = test && passes(reader, test, type, annotationsOf(type));
      if (passed === false) continue;
      return passed && !(isElsewhere && applications.size > 1) ? call.arg(0) : UNKNOWN;
    }
    return EMPTY;
  };
}
