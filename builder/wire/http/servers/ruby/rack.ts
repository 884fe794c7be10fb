// The routes of Rails and Sinatra. Both make Rack applications, which Rails' `mount` and Rack's `map` put below a path,
// so they are read together: first what is mounted, with its prefix, and then the rest.
import { groupBy, remembered } from '../../../../../src/common/collections.ts';
import { NONE } from '../../../../facts/facts.ts';
import { type CallSite, methodCallAt } from '../../../../flow/program.ts';
import { HOLE_MARK } from '../../../../flow/values.ts';
import { BLOCK } from '../../../../languages/ruby/front/vocabulary.ts';
import { classIn, inheritsFrom, openingsIn } from '../../../../languages/ruby/rules/classes.ts';
import { squashed } from '../../../../languages/ruby/rules/namespaces.ts';
import { callAt, type Sym, type Unit } from '../../../../link/api.ts';
import { nearest } from '../../../libraries/settings/source.ts';
import type { Reader } from '../../../reading/reader.ts';
import { type Body, Statements } from '../../../reading/statements.ts';
import type { HttpLibrary, Route } from '../../model/framework.ts';
import { type Application, Mapper } from './mapper.ts';
import { outermost } from './scopes.ts';
import { Sinatra } from './sinatra.ts';

/** The block of `routes.draw`, with the engine whose routes it holds, if it is not the application's. */
interface Drawing {
  block: Sym;
  engine?: Sym;
}

const pathOfClass = (name: string): string => name.split(/::|\//).filter(Boolean).map(squashed).join('/');

class Applications {
  readonly actions = new Map<Sym, Set<Sym>>();
  private readonly read: Statements;
  private readonly sinatra: Sinatra;
  private readonly drawings: Drawing[];
  private readonly controllers: Map<string, { path: string; type: Sym }[]>;
  private readonly routes: Route[][] = [];
  private readonly mounted = new Set<Sym | undefined>();
  /** The engines that are being drawn, one within another. */
  private readonly open = new Set<Sym>();

  constructor(private readonly reader: Reader) {
    const { linker, program } = reader.flow;
    this.read = new Statements(reader);
    this.sinatra = new Sinatra(reader, this.read);
    this.drawings = program
      .calls((name) => name === 'draw' || name === 'append' || name === 'prepend')
      .flatMap((site) => this.drawingAt(site) ?? []);
    const classes = new Set(openingsIn(reader.units).map(({ whole }) => whole));
    this.controllers = groupBy(
      [...classes]
        .filter(({ decl }) => decl.name.endsWith('Controller'))
        .map((type) => ({ path: type.unit.path, type })),
      ({ type }) => pathOfClass(linker.keys.base(type)),
    );
  }

  all(): Route[] {
    for (const drawing of this.drawings) if (!drawing.engine) this.draw(drawing, '');
    for (const { path, module } of this.reader.units)
      if (path.endsWith('.ru')) this.rackUp(this.read.bodyOf(module), '');
    // An engine that nothing here mounts lies below a path that its host chooses.
    for (const { engine } of this.drawings) if (engine && !this.mounted.has(engine)) this.mount(engine, HOLE_MARK);
    for (const application of this.sinatra.applications.keys())
      if (!this.mounted.has(application)) this.routes.push(this.sinatra.routesOf(application, ''));
    return this.routes.flat();
  }

  private drawingAt({ unit, id }: CallSite): Drawing | undefined {
    const { linker } = this.reader.flow;
    const routes = methodCallAt(unit, methodCallAt(unit, id)?.receiver ?? NONE);
    const block = unit.facts.terms[callAt(unit, id)?.args.find(({ name }) => name === BLOCK)?.term ?? NONE];
    if (routes?.name !== 'routes' || block?.[0] !== 'decl') return undefined;
    const holder = linker.evaluate(unit, routes.receiver);
    const type = classIn(holder)?.whole;
    const isEngine = inheritsFrom(linker, type, /^Rails::Engine$/);
    // The routes that are added to a gem's engine lie wherever that is mounted.
    if (holder.kind === 'external' && holder.key.endsWith('::Engine'))
      return { block: unit.symbol(block[1]), engine: unit.module };
    return { block: unit.symbol(block[1]), engine: isEngine ? type : undefined };
  }

  private draw({ block, engine }: Drawing, prefix: string): void {
    const { linker } = this.reader.flow;
    const isolating = [...(engine ? this.read.of(this.read.bodyOf(engine)) : [])].find(
      ({ name }) => name === 'isolate_namespace',
    );
    const [named] = isolating?.args ?? [];
    const module = named && classIn(linker.evaluate(named.unit, named.id));
    const mapper = new Mapper(this.reader, this.read, this.applicationAround(block.unit));
    mapper.draw(this.read.bodyOf(block), outermost(prefix, module && linker.keys.base(module)));
    this.routes.push(mapper.routes);
  }

  private applicationAround(unit: Unit): Application {
    const root = unit.path.replace(/(?:^|(?<=\/))config\/.*/, '');
    const configuration = this.reader.tree.text(`${root}config/application.rb`) ?? '';
    return {
      isApi: /^\s*config\.api_only\s*=\s*true\b/m.test(configuration),
      controller: (path) => {
        const [found, other] = nearest(unit, this.controllers.get(pathOfClass(`${path}Controller`)) ?? []);
        return other ? undefined : found?.type;
      },
      file: (name) => this.reader.flow.linker.unit(`${root}config/routes/${name}.rb`)?.module,
      mount: (type, path) => this.mount(type, path),
      serve: (controller, action) => remembered(this.actions, controller, () => new Set()).add(action),
    };
  }

  private mount(type: Sym, path: string): boolean {
    const drawings = this.drawings.filter(({ engine }) => engine === type);
    if (this.open.has(type) || (!drawings.length && !this.sinatra.applications.has(type))) return false;
    this.mounted.add(type);
    this.open.add(type);
    for (const drawing of drawings) this.draw(drawing, path);
    this.open.delete(type);
    this.routes.push(this.sinatra.routesOf(type, path));
    return true;
  }

  /** Reads a rackup file's `map "/path" do run App end`, and `run Rack::URLMap.new("/path" => App)`. */
  private rackUp(body: Body, prefix: string): void {
    const { linker } = this.reader.flow;
    const run = (unit: Unit, id: number, path: string): void => {
      const app = linker.evaluate(unit, id);
      const type = classIn(app);
      if (type) this.mount(type.whole, path);
      else if (app.kind === 'external' && app.key === 'Sinatra::Application') {
        this.mounted.add(undefined);
        this.routes.push(this.sinatra.routesOf(undefined, path));
      } else if (app.kind === 'external' && app.key === 'Rack::URLMap')
        for (const { name, term } of callAt(unit, id)?.args ?? [])
          if (name) run(unit, term, path + name.replace(/\/$/, ''));
    };
    for (const { name, receiver, args, block } of this.read.of(body)) {
      const [first] = receiver ? [] : args;
      if (first && name === 'map' && block)
        this.rackUp(block, prefix + (this.read.text(first) ?? '').replace(/\/$/, ''));
      else if (first && name === 'run') run(first.unit, first.id, prefix);
    }
  }
}

/** The methods that routes run, by their controller. */
export function routedActions(reader: Reader): ReadonlyMap<Sym, ReadonlySet<Sym>> {
  const applications = new Applications(reader);
  applications.all();
  return applications.actions;
}

export const rack: HttpLibrary = {
  packages: ['rails', 'railties', 'actionpack', 'Rails', 'sinatra', 'Sinatra'],
  scan: (reader) => new Applications(reader).all(),
};
