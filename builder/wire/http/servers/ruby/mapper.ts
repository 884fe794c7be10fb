// Runs the statements of a Rails routes file as Rails' own mapper does, and collects the routes that they draw.
import { pluralize } from 'inflection';
import { type Expr, HOLE_MARK, only, text, UNKNOWN, type Val } from '../../../../flow/values.ts';
import { classIn, methodOf } from '../../../../languages/ruby/rules/classes.ts';
import type { Sym } from '../../../../link/api.ts';
import type { Reader } from '../../../reading/reader.ts';
import type { Body, Statement, Statements } from '../../../reading/statements.ts';
import { isMethod, type Route } from '../../model/framework.ts';
import { below, isInResource, routeName, type Scope, spellingsOf, within } from './scopes.ts';

/** Each action of a resource, with where it lies and its methods. */
const ACTIONS = [
  ['index', 'collection', ['GET']],
  ['create', 'collection', ['POST']],
  ['new', 'new', ['GET']],
  ['edit', 'member', ['GET']],
  ['show', 'member', ['GET']],
  ['update', 'member', ['PATCH', 'PUT']],
  ['destroy', 'member', ['DELETE']],
] as const;
/** The actions whose names add nothing to a path. */
const CANONICAL = /^(?:index|create|new|show|update|destroy)$/;
/** The options that a scope hands on as they are. */
const HANDED_ON = ['action', 'to', 'via', 'format', 'only', 'except'];
/** Gems draw routes of their own with methods such as `devise_for` and `use_doorkeeper`. */
const OF_GEMS = /_(?:for|routes|resources)$|^(?:use|mount)_/;
const MAX_DEPTH = 40;

/** What a mapper needs to know of the application around its file. */
export interface Application {
  /** It has no pages, so resources have no `new` and no `edit`. */
  isApi: boolean;
  controller(path: string): Sym | undefined;
  /** The file that `draw :name` reads. */
  file(name: string): Sym | undefined;
  /** Draws the routes of an engine or an application of the tree below a path. Says whether it is one. */
  mount(type: Sym, path: string): boolean;
  /** Notes that a route runs this method on this controller, which may have inherited it. */
  serve(controller: Sym, action: Sym): void;
}

export const pathValue = (path: string): Val => [
  {
    kind: 'text',
    text: path,
    holes: path
      .split(HOLE_MARK)
      .slice(1)
      .map(() => ({ kind: 'hole' })),
  },
];

export class Mapper {
  readonly routes: Route[] = [];
  private readonly concerns = new Map<string, Body>();
  private readonly names = new Set<string>();
  private depth = 0;

  constructor(
    private readonly reader: Reader,
    private readonly read: Statements,
    private readonly application: Application,
  ) {}

  draw(body: Body | undefined, scope: Scope): void {
    if (!body || this.depth > MAX_DEPTH) return;
    this.depth++;
    for (const statement of this.read.of(body)) {
      if (!statement.receiver) this.run(statement, scope);
      else if (statement.name === 'routes' && statement.args.length) this.unread(statement);
    }
    this.depth--;
  }

  private run(statement: Statement, scope: Scope): void {
    const { read } = this;
    const { name, args, options, block } = statement;
    const first = (): string | undefined => read.text(args[0]);
    switch (name) {
      case 'resources':
      case 'resource':
        for (const each of args.flatMap((arg) => read.list(arg) ?? [])) this.resource(statement, each, scope);
        break;
      case 'namespace': {
        const path = options.has('path') ? read.text(options.get('path')) : first();
        const outer = isInResource(scope) ? within(scope, 'nested') : scope;
        this.draw(block, this.scoped(outer, options, { path, shallowPath: path, module: first(), name: first() }));
        break;
      }
      case 'scope': {
        const path = args.length
          ? args.flatMap((arg) => read.list(arg) ?? []).join('/')
          : read.text(options.get('path'));
        this.draw(block, this.scoped(scope, options, { path, shallowPath: scope.level === 'nested' ? '' : path }));
        break;
      }
      case 'member':
      case 'collection':
      case 'new':
      case 'nested':
        this.draw(block, within(scope, name));
        break;
      case 'controller':
        this.draw(block, { ...scope, controller: first() });
        break;
      case 'shallow':
        this.draw(block, { ...scope, isShallow: true });
        break;
      case 'with_options':
        for (const each of block ? read.of(block) : [])
          if (!each.receiver || each.receiver.id === this.firstParameterOf(block))
            this.run({ ...each, options: new Map([...options, ...each.options]) }, scope);
        break;
      case 'concern':
        if (block) this.concerns.set(first() ?? '', block);
        break;
      case 'concerns':
        for (const arg of args) this.include(statement, arg, scope);
        break;
      case 'draw': {
        const file = this.application.file(first() ?? '');
        if (file) this.draw(read.bodyOf(file), scope);
        else this.unread(statement);
        break;
      }
      case 'mount':
        this.mount(statement, scope);
        break;
      case 'root': {
        const outer = scope.level === 'resources' ? within(scope, 'collection') : scope;
        const stated = new Map([...(args[0] ? [['to', args[0]] as const] : []), ...options]);
        this.match({ ...statement, options: stated }, '/', false, outer);
        break;
      }
      case 'direct':
      case 'resolve':
      case 'redirect':
        break;
      default:
        if (name === 'match' || isMethod(name)) this.matches(statement, scope);
        else this.other(statement, scope);
    }
  }

  private firstParameterOf(block: Body | undefined): number {
    const [parameter] = block?.owner.params ?? [];
    return parameter?.unit.facts.terms.findIndex((term) => term[0] === 'decl' && term[1] === parameter.id) ?? -1;
  }

  /** A method that the file defines is followed. Any other block, such as that of `constraints`, changes no path. */
  private other(statement: Statement, scope: Scope): void {
    const { name, at, args, block } = statement;
    const own = at.unit.module.members.find(({ decl }) => decl.kind === 'function' && decl.name === name);
    const values = own ? args.map((arg) => this.read.value(arg)) : [];
    if (own) this.draw(this.read.entered(this.read.bodyOf(own), values), scope);
    else if (OF_GEMS.test(name)) this.unread(statement);
    // What a method of the file does around its block is not known.
    this.draw(block, own ? { ...scope, path: below(scope.path, HOLE_MARK) } : scope);
  }

  private unread({ at }: Statement): void {
    this.routes.push({ kind: 'route', path: UNKNOWN, at });
  }

  private include(statement: Statement, names: Expr | undefined, scope: Scope): void {
    for (const name of this.read.list(names) ?? []) {
      const concern = this.concerns.get(name);
      const entries = [...statement.options].map(([key, value]) => ({ name: key, value }));
      const given = statement.name === 'concerns' ? entries : [];
      if (concern)
        this.draw(this.read.entered(concern, [[{ kind: 'object', entries: given, env: concern.env }]]), scope);
      else this.unread(statement);
    }
  }

  private scoped(
    scope: Scope,
    options: Statement['options'],
    own: { path?: string; shallowPath?: string; module?: string; name?: string } = {},
  ): Scope {
    const { read } = this;
    const stated = (name: string, usual: string | undefined): string | undefined =>
      options.has(name) ? read.text(options.get(name)) : usual;
    const names = read
      .entries(options.get('path_names'))
      .map(([key, value]) => [key, read.text(value) ?? key] as const);
    const limits = options.has('only') || options.has('except');
    const name = stated('as', own.name) ?? '';
    const kept = [...scope.defaults].filter(([key]) => !limits || (key !== 'only' && key !== 'except'));
    return {
      ...scope,
      path: below(scope.path, own.path),
      shallowPath: below(scope.shallowPath, stated('shallow_path', own.shallowPath)),
      names: [...scope.names, name],
      shallowNames: [...scope.shallowNames, stated('shallow_prefix', scope.level === 'nested' ? '' : name) ?? ''],
      module: below(scope.module, stated('module', own.module)),
      controller: stated('controller', scope.controller),
      isShallow: read.flag(options.get('shallow')) ?? scope.isShallow,
      defaults: new Map([...kept, ...[...options].filter(([key]) => HANDED_ON.includes(key))]),
      pathNames: new Map([...scope.pathNames, ...names]),
    };
  }

  private resource(statement: Statement, name: string, around: Scope): void {
    const { read } = this;
    const { options, block } = statement;
    const isSingle = statement.name === 'resource';
    const shallow = read.flag(options.get('shallow')) ? { ...around, isShallow: true } : around;
    const handedOn = new Map([...options].filter(([key]) => !/^(?:only|except|as)$/.test(key)));
    const outer = this.scoped(isInResource(around) ? within(shallow, 'nested') : shallow, handedOn);
    const isShallow = !!outer.isShallow;
    const scope: Scope = {
      ...outer,
      level: isSingle ? 'resource' : 'resources',
      resource: {
        path: read.text(options.get('path')) ?? name,
        name: read.text(options.get('as')) ?? name,
        isSingle,
        isShallow,
      },
      controller: read.text(options.get('controller')) ?? (isSingle ? pluralize(name) : name),
      inShallow: outer.inShallow || isShallow,
    };
    this.draw(block, scope);
    this.include(statement, options.get('concerns'), scope);
    const limits = options.has('only') || options.has('except') ? options : scope.defaults;
    const [kept, dropped = []] = [read.list(limits.get('only')), read.list(limits.get('except'))];
    if ([name, ...dropped, ...(kept ?? [])].some((each) => each.includes(HOLE_MARK)))
      return void this.unread(statement);
    for (const [action, level, methods] of ACTIONS) {
      const isUsual = !this.application.isApi || (action !== 'new' && action !== 'edit');
      if (dropped.includes(action) || !(kept?.includes(action) ?? isUsual) || (isSingle && action === 'index'))
        continue;
      for (const method of methods)
        this.match({ ...statement, name: method, options: new Map() }, action, true, within(scope, level));
    }
  }

  /** `get "a"`, `get :a, :b` or `get "a" => "b#c"`. */
  private matches(statement: Statement, scope: Scope): void {
    const { at, args, options, pair } = statement;
    if (args.length) {
      // Symbols and strings have the same terms, so only the source tells them apart.
      const [, , , , offset = 0] = this.reader.flow.program.siteOf(at.unit, at.id) ?? [];
      const isSymbol = /^\w+[\s(]*:/.test(this.reader.tree.text(at.unit.path)?.slice(offset, offset + 80) ?? '');
      for (const arg of args) this.match(statement, this.read.text(arg) ?? '', isSymbol, scope);
      return;
    }
    const [path, to] = pair ? [this.read.text(pair[0]), pair[1]] : ([...options][0] ?? []);
    if (path !== undefined && to)
      this.match({ ...statement, options: new Map([...options, ['to', to]]) }, path, false, scope);
  }

  private match(statement: Statement, written: string, isSymbol: boolean, around: Scope): void {
    const { read } = this;
    const { name, at } = statement;
    const options = new Map([...around.defaults, ...statement.options]);
    const usual = around.level === 'resources' ? 'nested' : around.level === 'resource' ? 'member' : undefined;
    const level = read.text(options.get('on')) ?? usual;
    const isLevel = level === 'member' || level === 'collection' || level === 'new' || level === 'nested';
    const scope = isLevel ? within(around, level) : around;
    const isCanonical = CANONICAL.test(written) && /^(?:member|collection|new)$/.test(scope.level ?? '');
    const named = isCanonical ? '' : (scope.pathNames.get(written) ?? written);
    const own = isSymbol ? (read.text(options.get('path')) ?? named) : written;
    if (own === HOLE_MARK) return void this.unread(statement);
    const format = read.flag(options.get('format'));
    const path = below(scope.path, own).replace(/\/+$/, '') + (format ? '.:format' : '');
    const via = isMethod(name) ? [name] : (read.list(options.get('via')) ?? (name === 'root' ? ['GET'] : []));
    const handler = this.handlerOf(options, written, isSymbol, scope);
    const called = this.nameOf(statement, isCanonical ? '' : written, scope);
    for (const [index, each] of spellingsOf(path).entries())
      this.routes.push({
        kind: 'route',
        // All spellings have one handler, so the shortest stands for them.
        name: index === 0 ? called : undefined,
        method: via.flatMap(text),
        path: pathValue(each),
        anyFormat: format === undefined || undefined,
        handler,
        at,
      });
  }

  /** A name that no `as:` states goes to the first route that would have it. */
  private nameOf({ name: verb, options }: Statement, action: string, scope: Scope): string | undefined {
    const own = options.has('as') ? this.read.text(options.get('as')) : verb === 'root' ? verb : action;
    const name = own !== undefined && /^[\w/-]*$/.test(own) ? routeName(scope, own) : '';
    if (!name || this.names.has(name)) return undefined;
    this.names.add(name);
    return name;
  }

  /** The action's method. An action that has only a template is handled by its controller. */
  private handlerOf(options: Statement['options'], written: string, isSymbol: boolean, scope: Scope): Route['handler'] {
    const { read } = this;
    const stated = options.get('to');
    if (stated && only('text', read.value(stated)).length === 0)
      return only('function', read.value(stated)).find(({ options: [fn] }) => !fn?.decl.name)?.options[0];
    const bare = written.replace(/\(\.:format\)$/, '').replaceAll('-', '_');
    const isShort = !isSymbol && !options.has('action') && /^\/?\w+\/[\w/]+$/.test(bare);
    const to = read.text(stated) ?? (isShort ? bare.replace(/^\//, '').replace(/\/(\w*)$/, '#$1') : '');
    const [, named, action] = /^(?:(.*)#)?(.*)$/s.exec(to) ?? [];
    const path = named || (read.text(options.get('controller')) ?? scope.controller);
    const controller = path
      ? this.application.controller(path.startsWith('/') ? path : below(scope.module, path))
      : undefined;
    const method = action || (read.text(options.get('action')) ?? bare);
    const found = methodOf(this.reader.flow.linker, controller, method);
    if (controller && found) this.application.serve(controller, found);
    return found ?? controller;
  }

  /** An application from outside the tree takes its path and all below it. */
  private mount({ args, options, pair, at }: Statement, scope: Scope): void {
    const [app, where] = pair ?? [args[0], options.get('at')];
    const path = below(scope.path, this.read.text(where) ?? HOLE_MARK);
    const type = app && classIn(this.reader.flow.linker.evaluate(app.unit, app.id));
    for (const each of spellingsOf(path)) {
      if (type && this.application.mount(type.whole, each)) continue;
      for (const whole of /[^/]/.test(each) ? [each, `${each}/{*}`] : ['{*}'])
        this.routes.push({ kind: 'route', path: pathValue(whole), handler: type, at });
    }
  }
}
