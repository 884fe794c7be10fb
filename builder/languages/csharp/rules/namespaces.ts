import { append, compareText } from '../../../../src/common/collections.ts';
import { Space } from '../../../facts/facts.ts';
import {
  AMBIGUOUS,
  combine,
  external,
  isGuess,
  type Linker,
  type ModuleValue,
  type Sym,
  type Unit,
  type Value,
} from '../../../link/api.ts';
import type { DotnetProject, Using } from '../../../manifests/csproj.ts';
import { words } from '../../../syntax/words.ts';
import { FAR, type Projects } from './projects.ts';

export const withoutArity = (name: string): string => name.replace(/`\d+/g, '');

/** The namespaces that .NET's SDKs open in every file, with no `using`. */
const IMPLICIT_USINGS = words(`System System.Collections.Generic System.IO System.Linq System.Net.Http
  System.Net.Http.Json System.Threading System.Threading.Tasks Microsoft.AspNetCore.Builder Microsoft.AspNetCore.Hosting
  Microsoft.AspNetCore.Http Microsoft.AspNetCore.Routing Microsoft.Extensions.Configuration
  Microsoft.Extensions.DependencyInjection Microsoft.Extensions.Hosting Microsoft.Extensions.Logging`);

/**
 * The types and extension methods of the tree and the stubs, and which of them a file can see. A namespace's key is its
 * name; with `.` after it, only what is declared counts, and with `.*` only the types that are.
 */
export class Namespaces {
  private readonly types = new Map<string, Sym[]>();
  /** Each namespace, with the files that declare a type somewhere below it. */
  private readonly names = new Map<string, Unit[]>();
  private readonly extensions = new Map<string, Sym[]>();
  /** The names of the stubs' methods, and of the tree's instance methods. */
  readonly methodNames = new Set<string>();
  private readonly wholes = new Map<Sym, Sym>();
  /** The files that have `global using` directives. */
  private readonly sharing = new Map<DotnetProject | undefined, Unit[]>();
  private readonly opened = new Map<Unit, Map<string, number>>();

  constructor(
    private readonly linker: Linker,
    readonly projects: Projects,
  ) {
    const firstParts = new Map<string, Sym>();
    // A partial type's first part is the one with the first path, in whatever order the files were given.
    const own = linker.units.filter(({ library }) => !library).sort((a, b) => compareText(a.path, b.path));
    for (const unit of [...linker.units.filter(({ library }) => library), ...own]) {
      if (unit.language.name !== 'csharp') continue;
      const home = projects.home(unit);
      const shared = unit.facts.scopes[this.sharedScope(unit)];
      if (shared?.opens || shared?.bindings.length)
        for (const each of projects.all(unit)) append(this.sharing, each, unit);
      for (const [id, { kind, extra, name, static: isStatic }] of unit.facts.decls.entries()) {
        if (extra?.receiver !== undefined) append(this.extensions, name, unit.symbol(id));
        else if (kind === 'function' && (unit.library || !isStatic)) this.methodNames.add(name);
        if (extra?.path === undefined) continue;
        const key = `${home?.manifest.file}\0${extra.path}`;
        const whole = (extra.partial && firstParts.get(key)) || unit.symbol(id);
        if (extra.partial) firstParts.set(key, whole);
        this.wholes.set(unit.symbol(id), whole);
        if (whole === unit.symbol(id) && extra.namespace !== undefined) this.declare(whole, extra.path);
      }
    }
  }

  /** The first part of a partial type. */
  whole(part: Sym): Sym {
    return this.wholes.get(part) ?? part;
  }

  namespace(key: string): ModuleValue {
    return { kind: 'module', key, parts: [] };
  }

  /** The front end imports only namespaces and the library's types. */
  resolve(specifier: string): Value {
    const symbol = this.types.get(specifier)?.find(({ unit }) => unit.library);
    if (symbol) return { kind: 'type', symbol, args: [] };
    return specifier === '' || specifier.endsWith('.') ? this.namespace(specifier) : external(withoutArity(specifier));
  }

  member({ key }: ModuleValue, name: string, space: number, from: Unit): Value | undefined {
    if (!(space & Space.type)) return undefined;
    const holder = key.replace(/\.\*?$/, '');
    const full = holder ? `${holder}.${name}` : name;
    const [symbol, rival] = this.nearest(this.types.get(full) ?? [], from);
    if (symbol) return rival ? AMBIGUOUS : { kind: 'type', symbol, args: [] };
    // A namespace that only unreferenced projects have must not hide a type that a `using` brings.
    const mayHide = key !== holder && holder !== '';
    const isSeen = (unit: Unit): boolean => !mayHide || this.projects.distance(from, unit) < FAR;
    if (!key.endsWith('*') && this.names.get(full)?.some(isSeen)) return this.namespace(full);
    return key === holder ? external(withoutArity(full)) : undefined;
  }

  /** A name that the project's own directives bring. Failing those, a type from outside is keyed as it is written. */
  global(name: string, space: number, from: Unit): Value | undefined {
    const home = this.projects.home(from);
    const found = [
      ...(this.sharing.get(home) ?? []).map((unit) =>
        this.linker.scopes.within(unit, this.sharedScope(unit), name, space),
      ),
      ...(home?.usings ?? []).map((using) => this.brought(using, name, space, from)),
    ].filter((value) => value !== undefined);
    const certain = combine(found.filter((value) => !isGuess(value)));
    if (certain || !(space & Space.type)) return certain ?? found[0];
    for (const used of IMPLICIT_USINGS) {
      const type = this.member(this.namespace(`${used}.*`), name, space, from);
      if (type) return type;
    }
    return /^\p{Lu}/u.test(name) ? { ...external(withoutArity(name)), guessed: true } : undefined;
  }

  /** The extension members of that name in the namespaces that a file is in or uses. */
  extensionsNamed(name: string, from: Unit): Sym[] {
    return (this.extensions.get(name) ?? []).filter(
      (member) => this.depthOf(member, from) !== undefined && this.projects.distance(from, member.unit) < FAR,
    );
  }

  /** How deep the scope lies that brings an extension into a file's sight. A deeper one is searched first. */
  depthOf(extension: Sym, from: Unit): number | undefined {
    const opened = this.linker.remembered(this.opened, from, () => this.openedIn(from));
    const { namespace, path } = this.typeAround(extension).decl.extra ?? {};
    return opened.get(String(namespace)) ?? opened.get(String(path));
  }

  /** The type that a member is written in, which may be one part of several. */
  typeAround(member: Sym): Sym {
    const parent = member.parent ?? member;
    const partType = parent.decl.extra?.partType;
    return typeof partType === 'number' ? parent.unit.symbol(partType) : parent;
  }

  private declare(type: Sym, path: string): void {
    append(this.types, path, type);
    for (let dot = path.indexOf('.'); dot > 0; dot = path.indexOf('.', dot + 1))
      append(this.names, path.slice(0, dot), type.unit);
  }

  private sharedScope(unit: Unit): number {
    return Number(unit.module.decl.extra?.shared);
  }

  /** What a name means by one `<Using>` item of the project. */
  private brought({ name: used, alias, isStatic }: Using, name: string, space: number, from: Unit): Value | undefined {
    if (!alias && !isStatic) return this.member(this.namespace(`${used}.*`), name, space, from);
    if (alias && alias !== name) return undefined;
    let named: Value | undefined = this.namespace('');
    for (const segment of used.split('.')) named &&= this.linker.members.find(named, segment, Space.type, from);
    if (alias) return space & Space.type ? named : undefined;
    return named?.kind === 'type' ? this.linker.members.find(named, name, space, from) : undefined;
  }

  /** The namespaces and static classes that a file has open, each with the depth of the scope that opens it. */
  private openedIn(from: Unit): Map<string, number> {
    const home = this.projects.home(from);
    const stated = (home?.usings ?? []).flatMap(({ name, alias }) => (alias ? [] : name));
    const names = new Map([...IMPLICIT_USINGS, ...stated].map((name) => [name, 0]));
    const open = (unit: Unit, scope: number, depth: number): void => {
      for (const id of unit.facts.scopes[scope]?.opens ?? []) {
        if (unit.facts.terms[id]?.[0] === 'self') continue;
        const value = this.linker.denote(unit, id);
        if (value.kind !== 'module' && value.kind !== 'type') continue;
        const name = value.kind === 'module' ? value.key.replace(/\.\*?$/, '') : String(value.symbol.decl.extra?.path);
        names.set(name, Math.max(depth, names.get(name) ?? 0));
      }
    };
    for (const unit of this.sharing.get(home) ?? []) open(unit, this.sharedScope(unit), 0);
    const { scopes } = from.facts;
    for (const [scope, { opens, parent }] of scopes.entries()) {
      if (!opens) continue;
      let depth = 0;
      for (let above = parent; above >= 0; above = scopes[above]?.parent ?? -1) depth++;
      open(from, scope, depth);
    }
    return names;
  }

  /** A project may link another's files, so a type out of its reach still counts if it has a namespace and no rival. */
  private nearest(declared: readonly Sym[], from: Unit): Sym[] {
    const distances = declared.map(({ unit }) => this.projects.distance(from, unit));
    const least = Math.min(...distances);
    const near = declared.filter(({ decl }, i) => distances[i] === least && (least < FAR || decl.extra?.namespace));
    const usual = near.filter(({ decl }) => !decl.extra?.otherBuild);
    return usual.length ? usual : near;
  }
}
