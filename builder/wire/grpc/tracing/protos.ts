// The services and messages of a tree's .proto files, and which of them some stubs were generated from.
import { append, remembered } from '../../../../src/common/collections.ts';
import { bestOrigins, folded, type Origin, type StubSource } from '../../../../src/format/rpc.ts';
import { NONE, type TermId } from '../../../facts/facts.ts';
import { fullNameOf, nearest } from '../../../languages/proto/rules/names.ts';
import type { Linked, Linker, Sym, Unit } from '../../../link/api.ts';
import type { Tree } from '../../../source/tree.ts';
import { isGenerated, serviceIn } from './generated.ts';
import type { Api } from './model.ts';

type Declared = Origin & { symbol: Sym };

const HEALTH = { package: 'grpc.health.v1', methods: ['Check', 'List', 'Watch'] };
const HEALTH_STUBS = /grpc.{0,2}health|health_pb2/i;

export function originOf({ path, module }: Unit): Origin {
  const { protoPackage = '', namespaces = {} } = module.decl.extra ?? {};
  return { package: protoPackage, file: path, namespaces };
}

export class Protos {
  /** Every method of every service. */
  readonly methods: Sym[] = [];
  /** The folded names of all fields. */
  readonly fieldNames = new Set<string>();
  private readonly linker: Linker | undefined;
  private readonly services = new Map<string, Declared[]>();
  private readonly messages = new Map<string, Declared[]>();
  private readonly byFullName = new Map<string, Sym[]>();
  private readonly children = new Map<Sym, Sym[]>();
  private readonly generated = new Map<Unit, boolean>();
  private readonly read = new Map<string, ReturnType<typeof serviceIn>>();

  constructor(
    { linkers }: Linked,
    private readonly tree: Tree,
  ) {
    this.linker = linkers.find(({ units }) => units[0]?.language.name === 'proto');
    for (const unit of this.linker?.units ?? [])
      for (let id = 1; id < unit.facts.decls.length; id++) this.add(unit.symbol(id));
  }

  private add(symbol: Sym): void {
    const { name, label } = symbol.decl;
    const parent = symbol.parent as Sym;
    append(this.byFullName, fullNameOf(symbol), symbol);
    append(this.children, parent, symbol);
    if (label === 'Method') this.methods.push(symbol);
    if (label === 'Field') this.fieldNames.add(folded(name));
    if (label === 'Service') append(this.services, folded(name), { ...originOf(symbol.unit), symbol });
    if (label !== 'Message' && label !== 'Enum') return;
    // A message within another is `Outer_Inner` in some languages, and `Outer.Inner` in the rest.
    const outer = parent.decl.label === 'Message' ? parent.decl.name : '';
    append(this.messages, outer ? `${outer}_${name}` : name, { ...originOf(symbol.unit), symbol });
  }

  isGenerated(unit: Unit): boolean {
    const { path, library } = unit;
    return remembered(this.generated, unit, () => !library && isGenerated(path, this.tree.text(path) ?? ''));
  }

  membersOf(symbol: Sym): readonly Sym[] {
    return this.children.get(symbol) ?? [];
  }

  /** The declarations of a full name, one for each copy of its .proto. */
  named(fullName: string): readonly Sym[] {
    return this.byFullName.get(fullName) ?? [];
  }

  /** The message or enum that the type of a field or a method names. */
  typeAt({ unit }: Sym, type: TermId = NONE): Sym | undefined {
    const value = this.linker?.evaluate(unit, type);
    return value?.kind === 'instance' ? value.symbol : undefined;
  }

  hasService(name: string): boolean {
    return this.services.has(folded(name));
  }

  hasMessage(name: string): boolean {
    return this.messages.has(name);
  }

  /** The service that stubs of this name stand for. `user` is the file that uses them. */
  api(name: string, source: StubSource, user: Unit, generated?: Unit): Api {
    const written = generated && this.writtenIn(generated, name);
    if (written) return { ...written, ...this.inPackage(written.package, name), name, source };
    if (name === 'Health' && source.from.some((from) => HEALTH_STUBS.test(from))) return { ...HEALTH, name, source };
    const chosen = this.choose(this.services.get(folded(name)) ?? [], source, user);
    const { name: declared = name } = chosen?.symbol.decl ?? {};
    return { name: declared, source, ...(chosen && this.inPackage(chosen.package, declared)) };
  }

  /** A service whose package the source states. */
  inPackage(name: string, service: string): Pick<Api, 'package' | 'methods'> {
    const copies = this.named(name ? `${name}.${service}` : service);
    const methods = new Set(copies.flatMap((copy) => this.membersOf(copy).map(({ decl }) => decl.name)));
    return { package: name, ...(methods.size > 0 && { methods: [...methods] }) };
  }

  /** The message or enum of a name. Names such as `Empty` are common, so its module must be generated or fit the .proto. */
  message(name: string, source: StubSource, user: Unit, generated?: Unit): Sym | undefined {
    const known = this.messages.get(name) ?? [];
    const stated = generated && /source: (\S+\.proto)/.exec(this.tree.text(generated.path)?.slice(0, 2_000) ?? '')?.[1];
    const sources = stated ? known.filter(({ file }) => `/${file}`.endsWith(`/${stated}`)) : [];
    if (sources.length) return this.choose(sources, { language: '', from: source.from }, user)?.symbol;
    return this.choose(known, source, user, generated ? 0 : 1)?.symbol;
  }

  /** Where the stubs fit the files of several packages alike, the file that lies nearest decides. */
  private choose(known: readonly Declared[], source: StubSource, user: Unit, least = 0): Declared | undefined {
    const best = nearest(bestOrigins(source, known, least), user.path, ({ file = '' }) => file);
    return best.every((each) => each.package === best[0]?.package) ? best[0] : undefined;
  }

  private writtenIn({ path }: Unit, name: string): ReturnType<typeof serviceIn> {
    return remembered(this.read, `${path} ${name}`, () => serviceIn(this.tree.text(path) ?? '', name));
  }
}
