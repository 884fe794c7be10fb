// Finds which of Rails' views each action, mailer and view renders, by convention or by a call of `render`.
import { posix } from 'node:path';
import { pluralize, underscore } from 'inflection';
import { groupBy, remembered } from '../../../src/common/collections.ts';
import { NONE } from '../../facts/facts.ts';
import { BLOCK } from '../../languages/ruby/front/vocabulary.ts';
import { classIn, inheritsFrom, isSelf, lineageOf, openingsIn } from '../../languages/ruby/rules/classes.ts';
import { squashed } from '../../languages/ruby/rules/namespaces.ts';
import { type Linker, operate, type Sym, type Unit, type Value } from '../../link/api.ts';
import type { Tree } from '../../source/tree.ts';
import { argumentOf, type CallSite, callsIn, type Expr, entriesOf, receiverOf, stringsOf, termOf } from './written.ts';

/** A view's application, and its name without the extensions. */
export const VIEW = /^((?:.*?\/)??)app\/views\/((?:.*\/)?[^/.]+)\.[^/]+$/;
const RENDERER = /^(?:ActionController::(?:Base|API)|ActionMailer::Base|Devise\w*Controller|Devise::\w+)$/;
const RENDERS = /^(?:render|render_to_string|partial!|array!)$/;

export interface Render {
  /** The method or class that renders, or the module of the view that does. */
  from: Sym;
  line: number;
  name: string;
  /** The files of that name, one for each format. There are none if the name is not found. */
  paths: readonly string[];
  /** What each local of the view is given. */
  locals: ReadonlyMap<string, () => Value>;
}

/** A call such as `render @stories`, whose partial is named after the class of what it is given. */
interface ByClass {
  site: CallSite;
  given: Expr;
}

const NO_LOCALS: Render['locals'] = new Map();
const keyOf = (name: string): string =>
  name
    .split('/')
    .map((part) => (part.startsWith('_') ? '_' : '') + squashed(part))
    .join('/');
const formatOf = (path: string): string | undefined => /\.(\w+)\.\w+$/.exec(path)?.[1];

export class Renders {
  /** The controllers and mailers, by the folder of their views. */
  private readonly renderers = new Map<string, Sym>();
  private readonly views: Map<string, string[]>;
  private readonly named: Render[] = [];
  private readonly byClass: ByClass[] = [];
  private readonly byPath = new Map<string, Render[]>();

  constructor(
    private readonly linker: Linker,
    tree: Tree,
  ) {
    const views = tree.paths.filter((path) => VIEW.test(path));
    this.views = groupBy(views, (path) => path.replace(VIEW, (_, root, name) => `${root} ${keyOf(name)}`));
    const units = linker.units.filter(({ library, path, semantics }) => !library && !semantics.isTest(path));
    for (const type of openingsIn(units).filter((each) => inheritsFrom(linker, each, RENDERER))) {
      this.renderers.set(`${rootOf(type.unit.path)} ${keyOf(this.folderOf(type))}`, type.whole);
      this.addActions(type);
    }
    for (const unit of units) if (/render|partial|layout/.test(tree.text(unit.path) ?? '')) this.addCalls(unit);
    for (const render of this.named)
      for (const path of render.paths) remembered(this.byPath, path, () => []).push(render);
  }

  all(): Render[] {
    return [...this.named, ...this.byClass.flatMap((each) => this.ofClass(each) ?? [])];
  }

  /** The renders of one view. Those by class rest on values, so they are worked out at each question. */
  of(path: string): Render[] {
    const byClass = posix.basename(path).startsWith('_')
      ? this.byClass.flatMap((each) => this.ofClass(each) ?? [])
      : [];
    return [...(this.byPath.get(path) ?? []), ...byClass.filter(({ paths }) => paths.includes(path))];
  }

  /** The controllers and mailers that a view may run for. A layout that none names is the application's. */
  renderersOf(start: string): Sym[] {
    const [paths, found] = [new Set([start]), new Set<Sym>()];
    for (const path of paths) {
      const [, root, name = ''] = VIEW.exec(path) ?? [];
      const folder = name.startsWith('layouts/') ? name.slice('layouts/'.length) : posix.dirname(name);
      const own = posix.basename(name).startsWith('_') ? undefined : this.renderers.get(`${root} ${keyOf(folder)}`);
      if (own) found.add(own);
      for (const { from } of this.of(path)) {
        const type = from.decl.kind === 'type' ? from : this.linker.types.ownerOf(from);
        if (VIEW.test(from.unit.path)) paths.add(from.unit.path);
        else if (type && inheritsFrom(this.linker, type, RENDERER)) found.add(type.whole);
      }
    }
    return [...found];
  }

  private folderOf(type: Sym): string {
    return underscore(this.linker.keys.base(type.whole).replace(/Controller$/, ''));
  }

  /** The folders that a name with no slash is sought in, nearest first. */
  private foldersFor(from: Sym): string[] {
    const [, , view] = VIEW.exec(from.unit.path) ?? [];
    if (view) return [posix.dirname(view), 'application'];
    const type = from.decl.kind === 'type' ? from : this.linker.types.ownerOf(from);
    const lineage = type && !type.decl.extra?.isModule ? lineageOf(this.linker, type) : [];
    return lineage.filter(({ decl }) => !decl.extra?.isModule).map((each) => this.folderOf(each));
  }

  private find(written: string, isPartial: boolean, from: Sym, folders = this.foldersFor(from)): string[] {
    const name = written.replace(/\.[^/]*$/, '').replace(/[^/]*$/, (last) => (isPartial ? `_${last}` : last));
    const tried = name.includes('/') ? [name.replace(/^\//, '')] : folders.map((folder) => posix.join(folder, name));
    const [all = []] = tried.map((each) => this.views.get(`${rootOf(from.unit.path)} ${keyOf(each)}`)).filter(Boolean);
    const alike = VIEW.test(from.unit.path) ? all.filter((path) => formatOf(path) === formatOf(from.unit.path)) : [];
    return alike.length ? alike : all;
  }

  private addActions(type: Sym): void {
    const folders = this.foldersFor(type);
    for (const from of type.members) {
      const { name, kind, visibility, line = 1 } = from.decl;
      const isAction = kind === 'function' && visibility === 'public' && !from.decl.static && /^\w+$/.test(name);
      const paths = isAction ? this.find(name, false, from, folders) : [];
      if (paths.length) this.named.push({ from, line, name, paths, locals: NO_LOCALS });
    }
  }

  private addCalls(unit: Unit): void {
    const { linker } = this;
    const inView = VIEW.test(unit.path) || /(?:^|\/)app\/helpers\//.test(unit.path);
    if (!inView && !/(?:^|\/)app\/(?:controllers|mailers)\//.test(unit.path)) return;
    for (const site of callsIn(unit)) {
      const { call, name, owner: from, line } = site;
      const option = (key: string): Expr | undefined => argumentOf(call, -1, key);
      const add = (written: Expr | undefined, isPartial: boolean, folders?: string[]): void => {
        for (const name of stringsOf(linker, written)) {
          const locals = this.localsOf(site, isPartial ? posix.basename(name) : undefined);
          this.named.push({ from, line, name, paths: this.find(name, isPartial, from, folders), locals });
        }
      };
      const first = argumentOf(call, 0);
      const isBare = isSelf(unit, receiverOf(site)?.id ?? NONE);
      if (name === 'layout' && isBare && from.decl.kind === 'type' && first) {
        const [layout] = stringsOf(linker, first);
        if (layout && this.find(layout, false, from, ['layouts']).length) add(first, false, ['layouts']);
      }
      if (!RENDERS.test(name) || (!isBare && !name.endsWith('!'))) continue;
      add(option('partial'), true);
      add(option('action'), false);
      add(option('template'), false, ['.', ...this.foldersFor(from)]);
      if (inView && option(BLOCK)) add(option('layout'), true);
      if (!first || name === 'array!') continue;
      if (stringsOf(linker, first).length) add(first, inView);
      else if (termOf(first)?.[0] !== 'template' && termOf(first)?.[0] !== 'new')
        this.byClass.push({ site, given: first });
    }
  }

  /** With `partial:` the locals are under `locals:`, and in the short form they are the keywords themselves. */
  private localsOf({ call, name: method }: CallSite, partial: string | undefined): Map<string, () => Value> {
    const { linker } = this;
    const { unit, args } = call;
    const held = (expr: Expr) => (): Value => linker.evaluate(expr.unit, expr.id);
    const option = (key: string): Expr | undefined => argumentOf(call, -1, key);
    const isShort = partial !== undefined && !option('partial') && !option('layout');
    const keywords = args.flatMap(({ name, term }): [string, Expr][] =>
      name && name !== BLOCK ? [[name, { unit, id: term }]] : [],
    );
    const entries = [
      ...(isShort ? [...keywords, ...entriesOf(linker, argumentOf(call, 1))] : []),
      ...entriesOf(linker, option('locals')),
    ];
    const locals = new Map(entries.map(([name, expr]) => [name, held(expr)]));
    if (partial === undefined || (isShort && method !== 'partial!')) return locals;
    const [own = partial] = stringsOf(linker, option('as'));
    const [object, all] = [option('object'), method === 'array!' ? argumentOf(call, 0) : option('collection')];
    if (object) locals.set(own, held(object));
    if (all) locals.set(own, () => operate('element', [held(all)()], undefined, unit));
    return locals;
  }

  private ofClass({ site, given }: ByClass): Render | undefined {
    const { linker } = this;
    const value = linker.evaluate(given.unit, given.id);
    const item = value.kind === 'external' ? operate('element', [value], undefined, given.unit) : value;
    const type = item.kind === 'instance' ? classIn(item) : undefined;
    if (!type) return undefined;
    const model = underscore(linker.keys.base(type.whole));
    const name = `${pluralize(model)}/${posix.basename(model)}`;
    const paths = this.find(name, true, site.owner);
    const locals = this.localsOf(site, posix.basename(model)).set(posix.basename(model), () => item);
    return paths.length ? { from: site.owner, line: site.line, name, paths, locals } : undefined;
  }
}

/** The folder of the application that a file of its `app/` belongs to. */
export const rootOf = (path: string): string => /^((?:.*?\/)??)app\//.exec(path)?.[1] ?? '';
