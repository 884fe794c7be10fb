// The controllers of ASP.NET Core.

import { groupBy } from '../../../../src/common/collections.ts';
import { Invocation } from '../../../flow/invocation.ts';
import { calleeName } from '../../../flow/program.ts';
import {
  ABSENT,
  EMPTY,
  either,
  isAbsent,
  literals,
  mapText,
  only,
  text,
  texts,
  UNKNOWN,
  type Val,
} from '../../../flow/values.ts';
import type { Sym } from '../../../link/api.ts';
import { CONSTRUCTOR } from '../../../syntax/place.ts';
import { joinPaths } from '../../libraries/join.ts';
import { isFrom } from '../../reading/protocol.ts';
import { type Annotation, declaredAt, type Reader } from '../../reading/reader.ts';
import { type Finding, isMethod, routeOn } from '../model/framework.ts';
import { prefixedBy } from '../model/routers.ts';
import {
  type Convention,
  conventionalPaths,
  conventionsOf,
  SLUGS,
  slugOf,
  type Tokens,
} from './asp-net-conventions.ts';
import { annotatedMethods, lineageOf, outsideBases } from './lineage.ts';

export const PACKAGES = ['Microsoft.AspNetCore'];
const FRAMEWORK_METHOD = /^(Dispose(Async)?|OnAction\w+|ToString|Equals|GetHashCode)$/;

interface Attribute extends Pick<Annotation, 'name' | 'call'> {
  template: Val;
}

interface Action {
  method?: Val;
  template: Val;
}

/** `(1, 0)`, `(1.0)`, `("1.0")` or `(new ApiVersion(1, 0))`. Undefined where it cannot be read. */
function versionOf(call: Invocation): string | undefined {
  const made = only('chain', call.arg(0))[0]?.steps[0]?.call ?? call;
  const parts = made.positional.map((argument) => {
    const [item, other] = call.flow.value(argument);
    return !other && (item?.kind === 'literal' || (item?.kind === 'text' && !item.holes.length))
      ? item.text
      : undefined;
  });
  return parts.length && !parts.includes(undefined) ? parts.join('.') : undefined;
}

/** The versions that these calls or attributes state; undefined if there are none, or one cannot be read. */
export function versionsOf(calls: readonly Invocation[]): string[] | undefined {
  const versions = calls.flatMap((call) => versionOf(call) ?? []);
  return versions.length && versions.length === calls.length ? versions : undefined;
}

/** What an attribute of the tree passes to the constructor of its base outside the tree, or has as its `Template`. */
function templateOf(reader: Reader, type: Sym, call: Invocation, depth = 0): Val {
  const { flow } = reader;
  const count = call.positional.length;
  const constructors = type.members.filter(({ decl }) => decl.label === 'Constructor' || decl.name === CONSTRUCTOR);
  const chosen =
    constructors.find(({ params }) => params.length === count) ??
    constructors.find(({ params }) => params.length > count);
  const object = flow.members.make(type, call.env, [], call, chosen);
  if (type.members.some(({ decl }) => decl.name === 'Template')) return flow.members.of([object], 'Template');
  const first = type.unit.facts.sites.findLast(
    ([kind, , owner, , , written]) =>
      kind === 'CALLS' && owner === chosen?.id && (!chosen.decl.label || /\bbase$/.test(written)),
  );
  if (!first) return chosen ? UNKNOWN : call.arg(0);
  const passed = new Invocation(flow, object.env, type.unit, first[1]);
  const base = lineageOf(reader, type)[1];
  return base && base.decl.label !== 'Interface' && depth < 4
    ? templateOf(reader, base, passed, depth + 1)
    : passed.arg(0, 'template');
}

/** An attribute of the tree counts as the one of ASP.NET that it derives from. */
function attributesOf(reader: Reader, symbol: Sym): Attribute[] {
  const plain = (name: string): string => name.replace(/Attribute$/, '').replace('IRouteTemplateProvider', 'Route');
  const derived = reader.ownAnnotations(symbol).flatMap(({ type, call }) =>
    outsideBases(reader, type)
      .map(plain)
      .filter((name) => /^(Route|Http[A-Z]\w+|Area|(Api|Non)?Controller|NonAction)$/.test(name))
      .map((name) => ({ name, call, template: templateOf(reader, type, call) })),
  );
  const stated = reader
    .annotations(symbol, PACKAGES)
    .map(({ name, call }) => ({ name: plain(name), call, template: call.arg(0, 'template') }));
  // These attributes' package has had several namespaces, so they are known by name alone.
  const { unit, decl } = symbol;
  const versions = (decl.decorators ?? []).flatMap((id) => {
    const name = plain(calleeName(unit, id) ?? '');
    return /^(MapTo)?ApiVersion$/.test(name)
      ? { name, call: new Invocation(reader.flow, reader.base.root, unit, id), template: EMPTY }
      : [];
  });
  return [...stated, ...derived, ...versions];
}

/** An attribute such as `[HttpGet]` with no template of its own applies to each `[Route]` of the action. */
function actionsOf(attributes: readonly Attribute[]): Action[] | undefined {
  const routes = attributes.filter(({ name }) => name === 'Route').map(({ template }) => template);
  const byMethod = attributes.flatMap(({ name, call, template }): Action[] => {
    if (name.startsWith('Http') && isMethod(name.slice(4))) return [{ method: text(name.slice(4)), template }];
    if (name !== 'AcceptVerbs') return [];
    return call.positional.map((each) => ({ method: call.flow.value(each), template: call.arg(undefined, 'Route') }));
  });
  const bare = byMethod.filter(({ template }) => isAbsent(template));
  const routed = routes.flatMap((template) =>
    bare.length ? bare.map((each) => ({ ...each, template })) : { template },
  );
  const actions = [...byMethod.filter((each) => !routes.length || !bare.includes(each)), ...routed];
  return actions.length ? actions : undefined;
}

/** The actions that have no attribute. One that shares its name with a marked action, as a form's does, is left the GET. */
function plainActions(reader: Reader, type: Sym, members: Sym[], marked: readonly Sym[]): [Sym, Action[], Sym[]][] {
  const read = (method: Sym): Action[] | undefined => {
    const { label, name } = method.decl;
    if (label !== 'Method' || marked.includes(method) || FRAMEWORK_METHOD.test(name)) return undefined;
    return [{ method: marked.some(({ decl }) => decl.name === name) ? text('GET') : undefined, template: ABSENT }];
  };
  return [...annotatedMethods(reader, type, read, members)];
}

const isPublic = ({ decl }: Sym): boolean => decl.visibility === 'public';
const isGeneric = ({ typeParams }: Sym): boolean => typeParams.length > 0;

/** Reads the controllers among some classes. A partial class is the list of its parts. */
export class Controllers {
  private readonly parts: Map<string, Sym[]>;
  /** The declarations that hold the members of partial classes, by the part that they belong to. */
  private readonly holders: Map<Sym, Sym[]>;
  private readonly projects: string[];
  private readonly prefixes = new Map<string, Val>();
  private readonly conventions: Map<string, Convention[]>;
  /** The projects that write the tokens of their attributes' routes as slugs. */
  private readonly slugged: Set<string>;

  constructor(private readonly reader: Reader) {
    this.projects = reader.foldersWith(/\.csproj$/);
    this.conventions = groupBy(conventionsOf(reader), ({ owner }) => this.projectOf(owner));
    const transformers = reader.flow.program.calls((name = '') => SLUGS.test(name) && name.endsWith('Transformer'));
    const applied = transformers.filter(({ unit }) =>
      reader.tree.text(unit.path)?.includes('RouteTokenTransformerConvention'),
    );
    this.slugged = new Set(applied.map(({ owner }) => this.projectOf(owner)));
    const all = reader.declarations(
      ({ kind, label, extra }) => (kind === 'type' && label === 'Class') || extra?.partType !== undefined,
    );
    const classes = all.filter(({ decl }) => decl.kind === 'type');
    this.parts = groupBy(classes, (type) => this.keyOf(type));
    this.holders = groupBy(
      all.filter(({ decl }) => decl.kind !== 'type'),
      ({ unit, decl }) => unit.symbol(Number(decl.extra?.partType)),
    );
    for (const { owner, before } of reader.usesOutsideTests('MapControllers', PACKAGES)) {
      const groups = before.flatMap(({ name, call }) => (name === 'MapGroup' && call ? [call.arg(0)] : []));
      const project = this.projectOf(owner);
      this.prefixes.set(project, either([this.prefixes.get(project) ?? [], joinPaths(...groups)]));
    }
    // A convention that rewrites routes runs code, and what it makes of them is not known.
    for (const type of classes) {
      const isConvention = outsideBases(reader, type).some((name) => /^I\w+ModelConvention$/.test(name));
      if (isConvention && reader.tree.text(type.unit.path)?.includes('AttributeRouteModel'))
        this.prefixes.set(this.projectOf(type), UNKNOWN);
    }
  }

  *routes(): Iterable<Finding> {
    for (const parts of this.parts.values()) {
      const isConcrete = !parts.some(({ decl }) => decl.static || /\babstract\b/.test(decl.signature ?? ''));
      const [type] = parts as [Sym];
      if (isConcrete && parts.some(isPublic) && !isGeneric(type) && type.parent?.decl.kind === 'module')
        yield* this.routesOf(type);
    }
  }

  private keyOf(type: Sym): string {
    const { partial, path } = type.decl.extra ?? {};
    return partial ? `${this.projectOf(type)}\0${path}` : `${type.unit.path}\0${type.id}`;
  }

  /** The folder of the nearest project file above a declaration. */
  private projectOf({ unit }: Sym): string {
    return this.projects.find((folder) => unit.path.startsWith(folder)) ?? '';
  }

  private *routesOf(type: Sym): Iterable<Finding> {
    const { reader } = this;
    // Attributes are not inherited from interfaces.
    const lineage = lineageOf(reader, type).flatMap((each) => {
      const parts = this.parts.get(this.keyOf(each));
      return parts ? [parts] : [];
    });
    const members = lineage
      .flat()
      .flatMap((part) => (this.holders.get(part) ?? [part]).flatMap((each) => each.members));
    const found = [...annotatedMethods(reader, type, (method) => actionsOf(attributesOf(reader, method)), members)];
    const conventions = this.conventions.get(this.projectOf(type)) ?? [];
    const isNamed = /controller$/i.test(type.decl.name);
    const plain = isNamed
      ? plainActions(
          reader,
          type,
          members,
          found.flatMap(([, , all]) => all),
        )
      : [];
    if (found.length + plain.length === 0) return;
    const inherited = lineage.map((parts) => parts.flatMap((part) => attributesOf(reader, part)));
    const stated = (name: string, among = inherited): Attribute[] =>
      among.map((all) => all.filter((each) => each.name === name)).find(({ length }) => length) ?? [];
    const templates = (name: string, among = inherited): Val[] => stated(name, among).map(({ template }) => template);
    const outside = reader.flow.linker.types.ancestry(type).flatMap((each) => {
      if (each.kind === 'external') return each.key;
      const stub = each.kind === 'instance' && each.symbol.unit.library ? each.symbol.decl.name : '';
      return stub === 'ControllerBase' ? stub : [];
    });
    const bases = outside.filter((key) => !/(^|\.)(I[A-Z]\w*|Object|PageModel)(`\d)?$/.test(key));
    const isMarked = stated('ApiController').length + stated('Controller').length > 0;
    if (stated('NonController').length || !(isMarked || bases.length || isNamed)) return;
    // A base from another package may bring a `[Route]` of its own.
    const isForeign = bases.some((key) => !/(^|\.)(OData)?Controller(Base)?$/.test(key) && !isFrom(key, ['System']));
    const prefixes = templates('Route');
    const on = prefixedBy(this.prefixes.get(this.projectOf(type)));
    const spelled = this.slugged.has(this.projectOf(type)) ? slugOf : String;
    // Under a route with no `[action]`, a marked action outranks a plain one, which is then most likely a helper.
    const hasOwnPath = prefixes.every((prefix) => literals(prefix).some((each) => /\[action\]/i.test(each)));
    for (const [handler, actions, overridden] of hasOwnPath || found.length === 0 ? [...found, ...plain] : found) {
      const own = overridden.map((method) => attributesOf(reader, method));
      if (stated('NonAction', own).length || !isPublic(handler) || handler.decl.static || isGeneric(handler)) continue;
      const tokens: Tokens = {
        controller: type.decl.name.replace(/Controller$/i, ''),
        action: literals(templates('ActionName', own).flat())[0] ?? handler.decl.name.replace(/Async$/, ''),
        area: literals(templates('Area').flat())[0],
      };
      const versioned = [stated('MapToApiVersion', own), stated('ApiVersion', own), stated('ApiVersion')];
      const versions = versionsOf(versioned.find(({ length }) => length)?.map(({ call }) => call) ?? []);
      for (const { method, template } of actions) {
        const isRooted = literals(template).some((each) => /^~?\//.test(each));
        // An action with no template at all is routed by a convention that is stated elsewhere.
        const unprefixed = isAbsent(template) ? [] : [isForeign ? UNKNOWN : EMPTY];
        const above = isRooted ? [EMPTY] : prefixes.length ? prefixes : unprefixed;
        const path = mapText(texts(above.flatMap((base) => joinPaths(base, template))), (text) =>
          text.replace(/^~/, '').replace(/\[(\w+)\]/g, (token, name) => spelled(tokens[name.toLowerCase()] ?? token)),
        );
        const conventional = conventions.flatMap(({ pattern, defaults }) =>
          pattern === undefined ? UNKNOWN : conventionalPaths(pattern, defaults, tokens).flatMap(text),
        );
        const more = { versions, anyCase: true, at: declaredAt(handler) };
        if (above.length) yield routeOn(on, method, path, handler, more);
        else if (conventional.length) yield routeOn(prefixedBy(undefined), method, conventional, handler, more);
      }
    }
  }
}
