// What the names in Rails' ERB and Jbuilder views mean. A bare name is a local that a render gives, a method of one of
// the application's helpers, or one that a controller shows with `helper_method`. An instance variable is the controller's.
import { groupBy } from '../../../src/common/collections.ts';
import { NONE, Space } from '../../facts/facts.ts';
import { sentBy } from '../../languages/ruby/rules/calls.ts';
import { classIn, isSelf, lineageOf, openingsIn, ownMethod } from '../../languages/ruby/rules/classes.ts';
import {
  AMBIGUOUS,
  instanceOf,
  NO_USE,
  optionsOf,
  type StartFramework,
  type Sym,
  type TemplateUse,
  type Unit,
  unionOf,
  type Value,
} from '../../link/api.ts';
import { Renders, rootOf, VIEW } from './erb-renders.ts';
import { NO_TEMPLATE } from './written.ts';

const HELPER = /(?:^|\/)app\/helpers\/.*_helper\.rb$/;
const VIEW_CLASS = 'ActionView::Base';

export const start: StartFramework = (linker, tree) => {
  let known: Renders | undefined;
  const renders = (): Renders => {
    known ??= new Renders(linker, tree);
    return known;
  };
  const openings = openingsIn(linker.units);
  const isHelper = ({ unit, decl }: Sym): boolean => HELPER.test(unit.path) && decl.name.endsWith('Helper');
  const helpers = groupBy(openings.filter(isHelper), ({ unit }) => rootOf(unit.path));
  const shown = groupBy(
    openings.flatMap((type) => (type.decl.extra?.helperMethods ?? []).map((name) => ({ name, type }))),
    ({ name, type }) => `${rootOf(type.unit.path)} ${name}`,
  );
  const isView = (of: Value): boolean => of.kind === 'instance' && of.symbol.id === 0 && VIEW.test(of.symbol.unit.path);
  const methodsIn = (types: readonly Sym[], name: string, from: Unit): Value[] =>
    types.flatMap((type) => {
      const found = linker.members.find(instanceOf(type.whole), name, Space.method, from);
      return found && optionsOf(found).every(ownMethod) ? found : [];
    });

  const localsNamed = (name: string, { path }: Unit): (() => Value)[] =>
    renders()
      .of(path)
      .flatMap(({ locals }) => locals.get(name) ?? []);

  function helper(name: string, from: Unit): Value | undefined {
    const root = rootOf(from.path);
    const showing = (shown.get(`${root} ${name}`) ?? []).map(({ type }) => type.whole);
    // A controller that renders the view may replace the method that its base shows.
    const heirs = showing.length && VIEW.test(from.path) ? renders().renderersOf(from.path) : [];
    const own = heirs.filter((type) => lineageOf(linker, type).some((each) => showing.includes(each)));
    const found = methodsIn([...(helpers.get(root) ?? []), ...(own.length ? own : showing)], name, from);
    const [first] = found;
    if (!first) return showing.length ? AMBIGUOUS : undefined;
    return found.every((each) => ownMethod(each) && ownMethod(each) === ownMethod(first)) ? first : unionOf(found);
  }

  function field(name: string, from: Unit, own: Value | undefined): Value | undefined {
    const given = renders()
      .renderersOf(from.path)
      .flatMap((type) => linker.members.find(instanceOf(type), name, Space.value, from) ?? []);
    return given.length ? unionOf(given) : own;
  }

  return {
    member(of, name, usual, from, space) {
      if (space === Space.type) return undefined;
      const type = of.kind === 'instance' && of.self ? classIn(of) : undefined;
      const isProxy = of.kind === 'external' && of.key === VIEW_CLASS && of.instance;
      if (!isView(of) && !isProxy && !(type && isHelper(type))) return undefined;
      const own = usual();
      if (name.startsWith('@')) return isView(of) ? field(name, from, own) : own;
      if (isView(of) && localsNamed(name, from).length) return NO_USE;
      if (own && optionsOf(own).every(ownMethod)) return own;
      const isKernel = own?.kind === 'external' && !own.guessed;
      return (
        helper(name, from) ??
        (isKernel ? own : { kind: 'external', key: `${VIEW_CLASS}.${name}`, guessed: true, opaque: true })
      );
    },
    result(call) {
      const { unit } = call;
      const { name, receiver } = sentBy(call);
      if (receiver === NONE) return undefined;
      const locals = VIEW.test(unit.path) && isSelf(unit, receiver) ? localsNamed(name, unit) : [];
      if (locals.length) return unionOf(locals.map((local) => local()));
      const isProxy =
        (name === 'helpers' || name === 'view_context') && linker.denote(unit, call.callee).kind === 'external';
      return isProxy ? { kind: 'external', key: VIEW_CLASS, instance: true } : undefined;
    },
    templates: () =>
      renders()
        .all()
        .flatMap(({ from, line, name, paths }) =>
          (paths.length ? paths : [NO_TEMPLATE]).map((to): TemplateUse => ({ kind: 'RENDERS', from, to, line, name })),
        ),
  };
};
