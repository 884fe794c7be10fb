// Go's templates: the files that the code parses, the functions of its `FuncMap`s, and the value that each is run with.
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { remembered } from '../../../src/common/collections.ts';
import { folderOf } from '../../../src/common/paths.ts';
import type { Linker, StartFramework, Sym, TemplateUse, Unit } from '../../link/api.ts';
import type { Tree } from '../../source/tree.ts';
import { type Action, definitionsIn, MAP, readActions } from './go-actions.ts';
import { type Context, Readings, Template } from './template.ts';
import {
  argumentOf,
  type CallSite,
  callsIn,
  type Expr,
  entriesOf,
  itemsOf,
  NO_TEMPLATE,
  nameOf,
  projectOf,
  receiverOf,
  spellingsOf,
  stringsOf,
  termOf,
  type Written,
  writtenAt,
} from './written.ts';

const PARSES = /^(?:Parse(?:Files|Glob|FS)|LoadHTML(?:Files|Glob))$/;
const IMPORTS = /"(?:(?:html|text)\/template|github\.com\/gin-gonic\/gin)"/;
const MAX_DEPTH = 8;

/** The patterns that a path may be. A part that only run time knows is a `*`. */
function patternsOf(linker: Linker, expr: Expr, depth = 0): string[] {
  return itemsOf(linker, expr).map((item) => {
    const term = termOf(item);
    if (term?.[0] === 'string') return term[1];
    const joined = term?.[0] === 'call' && writtenAt(item).name === 'Join' ? term[2] : undefined;
    const parts = term?.[0] === 'template' ? term[1] : term?.[0] === 'op' && term[1] === '+' ? term[2] : joined;
    const spelled = (depth < MAX_DEPTH ? parts : undefined)?.map((id) =>
      patternsOf(linker, { ...item, id }, depth + 1),
    );
    return spelled?.map(([only = '*', other]) => (other ? '*' : only)).join(joined ? '/' : '') ?? '*';
  });
}

/** The calls that made a template, from the last back: in `Must(New(a).ParseFiles(b))`, all three. */
function makersOf(linker: Linker, expr: Expr | undefined, depth = 0): Written[] {
  return (depth < MAX_DEPTH ? spellingsOf(linker, expr) : []).flatMap((each) => {
    const [term, made] = [termOf(each), writtenAt(each)];
    if (term?.[0] === 'item') return makersOf(linker, { ...each, id: term[1] }, depth + 1);
    if (!made.call) return [];
    const before = made.name === 'Must' ? argumentOf(made.call, 0) : receiverOf(made);
    return [made, ...makersOf(linker, before, depth + 1)];
  });
}

/** The templates of one Go module. */
class Module {
  private readonly files = new Map<string, Map<string, Action[]>>();
  /** A name that two maps give different functions has none. */
  private readonly functions = new Map<string, Sym | undefined>();
  private readonly readings = new Readings();

  constructor(
    private readonly linker: Linker,
    private readonly tree: Tree,
    private readonly unit: Unit,
    private readonly uses: TemplateUse[],
  ) {}

  /** Notes the functions that a file registers and the templates that it parses. */
  load(unit: Unit): void {
    for (const term of unit.facts.terms) {
      if (term[0] !== 'cast' || nameOf({ unit, id: term[2] }) !== 'FuncMap') continue;
      for (const [name, { id }] of entriesOf(this.linker, { unit, id: term[1] })) {
        const value = this.linker.evaluate(unit, id);
        const symbol = value.kind === 'function' ? value.options[0]?.symbol : undefined;
        this.functions.set(name, this.functions.has(name) && this.functions.get(name) !== symbol ? undefined : symbol);
      }
    }
    for (const site of callsIn(unit)) {
      for (const path of this.parsedBy(site)) {
        remembered(this.files, path, () => definitionsIn(this.tree.text(path) ?? ''));
        this.uses.push({ kind: 'REFERENCES', from: site.owner, to: path, line: site.line, name: posix.basename(path) });
      }
    }
  }

  /** Reads the templates that a file's calls run. */
  run(unit: Unit): void {
    for (const site of this.files.size ? callsIn(unit) : []) {
      const { call, name, owner: from, line } = site;
      const isNamed = (name === 'ExecuteTemplate' || name === 'HTML') && call.args.length === 3;
      const makers = isNamed || name === 'Execute' ? makersOf(this.linker, receiverOf(site)) : [];
      const parsed = makers.toReversed().flatMap((maker) => this.parsedBy(maker));
      const made = makers.find((maker) => maker.name === 'New')?.call;
      const own = made
        ? stringsOf(this.linker, argumentOf(made, 0))
        : parsed.slice(0, 1).map((path) => posix.basename(path));
      for (const each of isNamed ? stringsOf(this.linker, argumentOf(call, 1)) : parsed.length ? own : []) {
        const set = parsed.length ? parsed : [...this.files.keys()];
        const path = this.invoke(each, set, this.contextOf(argumentOf(call, call.args.length - 1)));
        this.uses.push({ kind: 'RENDERS', from, to: path ?? NO_TEMPLATE, line, name: each });
      }
      if (/^render/i.test(name)) this.wrapped(site);
    }
  }

  /** Reads the templates that nothing is known to run, with no value for the dot. */
  finish(): void {
    for (const [path, definitions] of this.files) {
      for (const name of definitions.keys())
        if (!this.readings.has(`${path}\0${name}`)) this.read(path, name, [...this.files.keys()], new Map());
    }
  }

  /** A call of the tree's own `render` that names a parsed file, with or without its extension. */
  private wrapped({ call, callee, owner: from, line }: CallSite): void {
    const called = this.linker.denote(call.unit, callee.id);
    if (called.kind !== 'function' || called.options[0]?.symbol.unit.library) return;
    for (const name of call.args.flatMap(({ term }) => stringsOf(this.linker, { unit: call.unit, id: term }))) {
      const [to, other] = [...this.files.keys()].filter((path) =>
        [posix.basename(path), posix.parse(path).name].includes(name),
      );
      if (to && !other) this.uses.push({ kind: 'RENDERS', from, to, line, name });
    }
  }

  private parsedBy({ name, call }: Written): string[] {
    if (!call || !PARSES.test(name)) return [];
    const { unit } = call;
    const args = call.args.slice(name === 'ParseFS' ? 1 : 0);
    // An embedded file lies below the package. A file on disk is taken from the module's root.
    const folders = [folderOf(unit.path), projectOf(this.tree, unit.path)];
    return args
      .flatMap(({ term }) => patternsOf(this.linker, { unit, id: term }))
      .filter((pattern) => /^[^*]/.test(pattern) || /\.\w+$/.test(pattern))
      .flatMap((pattern) => {
        const tried = (name === 'ParseFS' ? folders : folders.toReversed()).map((folder) => {
          const fits = picomatch(posix.join(folder, pattern).replace(/\*+/g, '*'));
          return this.tree.paths.filter((path) => fits(path));
        });
        return tried.find((paths) => paths.length)?.filter((path) => !path.endsWith('.go')) ?? [];
      });
  }

  private contextOf(data: Expr | undefined): Context {
    if (!data) return new Map();
    const value = this.linker.evaluate(data.unit, data.id);
    const entries = value.kind === 'instance' && !value.symbol.unit.library ? [] : entriesOf(this.linker, data);
    const context: Context = new Map([['.', entries.length ? MAP : value]]);
    for (const [key, { unit, id }] of entries) context.set(`.${key}`, this.linker.evaluate(unit, id));
    return context;
  }

  /** Reads the one template of a name among some files, and returns its file. */
  private invoke(name: string, set: readonly string[], context: Context): string | undefined {
    const defines = (path: string): boolean => !!name && !!this.files.get(path)?.has(name);
    const [path, other] = new Set(set.filter((each) => defines(each) || posix.basename(each) === name));
    if (path && !other) this.read(path, defines(path) ? name : '', set, context);
    return other ? undefined : path;
  }

  private read(path: string, name: string, set: readonly string[], context: Context): void {
    if (!this.readings.isNew(`${path}\0${name}`, context)) return;
    const template = new Template(this.linker, this.unit, path, this.tree.text(path) ?? '', this.uses);
    const definitions = this.files.get(path);
    readActions(template, definitions?.get(name) ?? [], context, this.functions, (called, at, given) => {
      const found = this.invoke(called, definitions?.has(called) ? [path] : set, given);
      if (found !== path) template.add('RENDERS', called, at, found ?? NO_TEMPLATE);
    });
  }
}

export const start: StartFramework = (linker, tree) => ({
  templates() {
    const uses: TemplateUse[] = [];
    const modules = new Map<string, Module>();
    const units = linker.units.filter(({ library }) => !library);
    for (const unit of linker.inTurn(units.filter(({ path }) => IMPORTS.test(tree.text(path) ?? ''))))
      remembered(modules, projectOf(tree, unit.path), () => new Module(linker, tree, unit, uses)).load(unit);
    for (const unit of linker.inTurn(units)) modules.get(projectOf(tree, unit.path))?.run(unit);
    for (const module of modules.values()) module.finish();
    return uses;
  },
});
