import { posix } from 'node:path';
import { append } from '../../../src/collections.ts';
import { Space } from '../../facts/facts.ts';
import type { Linker } from '../../link/linker.ts';
import { combine, isGuess } from '../../link/scopes.ts';
import type { Sym, Unit } from '../../link/unit.ts';
import { AMBIGUOUS, external, type ModuleValue, type Value } from '../../link/values.ts';
import type { DotnetProject } from '../../manifests/csproj.ts';
import { foldersAbove } from '../../manifests/each.ts';
import { IMPLICIT_USINGS } from './library.ts';

const FAR = 3;

export const withoutArity = (name: string): string => name.replace(/`\d+/g, '');

/**
 * The types and extension methods of the tree and the stubs, and which of them a file can see. A namespace's key is its
 * name; with `.` after it, only what is declared counts, and with `.*` only the types that are.
 */
export class Namespaces {
  private readonly types = new Map<string, Sym[]>();
  private readonly names = new Set<string>();
  private readonly extensions = new Map<string, Sym[]>();
  private readonly wholes = new Map<Sym, Sym>();
  private readonly homes = new Map<Unit, DotnetProject | undefined>();
  private readonly reached = new Map<DotnetProject, Set<DotnetProject>>();
  /** The files that have `global using` directives. */
  private readonly sharing = new Map<DotnetProject | undefined, Unit[]>();
  private readonly opened = new Map<Unit, Set<string>>();

  constructor(
    private readonly linker: Linker,
    projects: readonly DotnetProject[],
  ) {
    const byFile = new Map(projects.map((project) => [project.manifest.file, project]));
    const byFolder = new Map(projects.map((project) => [posix.dirname(project.manifest.file), project]));
    for (const project of projects) {
      const reached = new Set([project]);
      for (const { references } of reached)
        for (const other of references.flatMap((path) => byFile.get(path) ?? [])) reached.add(other);
      this.reached.set(project, reached);
    }
    const firstParts = new Map<string, Sym>();
    for (const unit of linker.units) {
      if (unit.language.name !== 'csharp') continue;
      const home = unit.library
        ? undefined
        : foldersAbove(unit.path)
            .map((folder) => byFolder.get(folder))
            .find(Boolean);
      this.homes.set(unit, home);
      const shared = unit.facts.scopes[this.sharedScope(unit)];
      if (shared?.opens || shared?.bindings.length) append(this.sharing, home, unit);
      for (const [id, { extra, name }] of unit.facts.decls.entries()) {
        if (extra?.receiver !== undefined) append(this.extensions, name, unit.symbol(id));
        if (extra?.path === undefined) continue;
        const key = `${home?.manifest.file}\0${extra.path}`;
        const whole = (extra.partial && firstParts.get(key)) || unit.symbol(id);
        if (extra.partial) firstParts.set(key, whole);
        this.wholes.set(unit.symbol(id), whole);
        if (whole === unit.symbol(id) && extra.namespace !== undefined) this.declare(whole, String(extra.path));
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
    if (!key.endsWith('*') && this.names.has(full)) return this.namespace(full);
    return key === holder ? external(withoutArity(full)) : undefined;
  }

  /** A name that the project's own directives bring. Failing those, a type from outside is keyed as it is written. */
  global(name: string, space: number, from: Unit): Value | undefined {
    const home = this.homes.get(from);
    const found = [
      ...(this.sharing.get(home) ?? []).map((unit) =>
        this.linker.scopes.within(unit, this.sharedScope(unit), name, space),
      ),
      ...(home?.usings ?? []).map((used) => this.member(this.namespace(`${used}.*`), name, space, from)),
    ].filter((value) => value !== undefined);
    const certain = combine(found.filter((value) => !isGuess(value)));
    if (certain || !(space & Space.type)) return certain ?? found[0];
    for (const used of IMPLICIT_USINGS) {
      const type = this.member(this.namespace(`${used}.*`), name, space, from);
      if (type) return type;
    }
    return /^\p{Lu}/u.test(name) ? { ...external(withoutArity(name)), guessed: true } : undefined;
  }

  /** The extension methods of that name in the namespaces that a file is in or uses. */
  extensionsNamed(name: string, from: Unit): Sym[] {
    const declared = this.extensions.get(name);
    if (!declared) return [];
    const opened = this.linker.solver.remembered(this.opened, from, () => this.openedIn(from));
    const inSight = declared.filter((method) => {
      const { namespace, path } = this.typeAround(method).decl.extra ?? {};
      return opened.has(String(namespace)) || opened.has(String(path));
    });
    return inSight.filter(({ unit }) => this.distance(from, unit) < FAR);
  }

  /** The type that a member is written in, which may be one part of several. */
  typeAround(member: Sym): Sym {
    const parent = member.parent ?? member;
    const stub = parent.decl.extra?.stub;
    return typeof stub === 'number' ? parent.unit.symbol(stub) : parent;
  }

  private declare(type: Sym, path: string): void {
    append(this.types, path, type);
    for (let dot = path.indexOf('.'); dot > 0; dot = path.indexOf('.', dot + 1)) this.names.add(path.slice(0, dot));
  }

  private sharedScope(unit: Unit): number {
    return Number(unit.module.decl.extra?.shared);
  }

  private openedIn(from: Unit): Set<string> {
    const home = this.homes.get(from);
    const names = new Set([...IMPLICIT_USINGS, ...(home?.usings ?? [])]);
    const scopes = [
      ...from.facts.scopes.map((scope) => ({ unit: from, scope })),
      ...(this.sharing.get(home) ?? []).map((unit) => ({ unit, scope: unit.facts.scopes[this.sharedScope(unit)] })),
    ];
    for (const { unit, scope } of scopes) {
      for (const value of scope?.opens?.map((id) => this.linker.denote(unit, id)) ?? []) {
        if (value.kind === 'module') names.add(value.key.replace(/\.\*?$/, ''));
        else if (value.kind === 'type') names.add(String(value.symbol.decl.extra?.path));
      }
    }
    return names;
  }

  /** A project may link another's files, so a type out of its reach still counts if it has a namespace and no rival. */
  private nearest(declared: readonly Sym[], from: Unit): Sym[] {
    const distances = declared.map(({ unit }) => this.distance(from, unit));
    const least = Math.min(...distances);
    return declared.filter(({ decl }, i) => distances[i] === least && (least < FAR || decl.extra?.namespace));
  }

  private distance(from: Unit, to: Unit): number {
    if (to.library) return from.library ? 0 : 2.5;
    if (from.library) return FAR;
    const [ours, theirs] = [this.homes.get(from), this.homes.get(to)];
    if (ours === theirs) return 0;
    if (!ours || !theirs) return 2;
    return this.reached.get(ours)?.has(theirs) ? 1 : FAR;
  }
}
