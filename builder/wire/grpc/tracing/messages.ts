// The part of tracing that is about messages: which one a name, a member or a handler's parameter is.
import { remembered } from '../../../../src/common/collections.ts';
import { folded } from '../../../../src/format/rpc.ts';
import type { TermId } from '../../../facts/facts.ts';
import type { Sym, Unit } from '../../../link/api.ts';
import type { Api, Handler, Name, Traced } from './model.ts';
import { matchName } from './names.ts';
import type { Tracer } from './trace.ts';

type Message = Traced & { kind: 'message' };

/** A message's name, perhaps with what makes or parses one after it. */
const MAKERS =
  /\.(newBuilder|Builder|getDefaultInstance|parseFrom|Parser\.ParseFrom|FromString|create|fromPartial|decode|default)$/;
const OUTER_AND_INNER = /^(?:(?<from>.+)\.)?(?<service>[A-Z]\w*\.(?:Types\.)?[A-Z]\w*)$/;
const PLAIN = /^(?:(?<from>.+)\.)?(?<service>[A-Z]\w*)$/;
/** Members that give the message itself: a builder's, and those of the wrappers of Connect and tonic. */
const SAME = /^(build|toBuilder|Msg|into_inner|get_ref|clone|unwrap|expect|map_err|ResponseAsync|toObject)$/;
const WRITES = /^(set|addAll|add|clear|mutable|putAll|put)(?=[A-Z_])/i;
const READS = /^(get|has)/i;
const SUFFIX = /(List|Count|Map|Builder|_size)$/;

const asMessage = (symbol: Sym | undefined): Message[] => (symbol ? [{ kind: 'message', symbol }] : []);

/** The folded names of the fields that a generated member may be for. */
export function fieldNamesOf(member: string): string[] {
  const bare = member.replace(WRITES, '').replace(READS, '');
  return [member, bare, bare.replace(SUFFIX, '')].map(folded);
}

export const isWriter = (member: string, field: Sym): boolean =>
  WRITES.test(member) && folded(member) !== folded(field.decl.name);

export class Messages {
  private readonly handlers = new Map<Sym, Handler>();
  private readonly known = new Map<Name, Message[]>();

  constructor(private readonly tracer: Tracer) {}

  /** Call this before any handler's body is traced. */
  addHandlers(handlers: readonly Handler[]): void {
    for (const each of handlers) this.handlers.set(each.handler, each);
  }

  named(name: Name, user: Unit): Message[] {
    const { protos, stubs } = this.tracer;
    const find = (pattern: RegExp): Sym | undefined => {
      const match = matchName({ ...name, texts: name.texts.map((text) => text.replace(MAKERS, '')) }, pattern);
      const short = match?.service.replace(/\.(Types\.)?/, '_') ?? '';
      if (!match || !protos.hasMessage(short)) return undefined;
      const from = match.from.map((each) => stubs.packageOf?.(each, this.tracer.reader) ?? each);
      return protos.message(short, { language: stubs.language, from }, user, name.generated);
    };
    return remembered(this.known, name, () => asMessage(find(OUTER_AND_INNER) ?? find(PLAIN)));
  }

  field(message: Sym, member: string): Sym | undefined {
    const fields = this.tracer.protos.membersOf(message).filter(({ decl }) => decl.kind === 'variable');
    return fieldNamesOf(member).flatMap((name) => fields.find(({ decl }) => folded(decl.name) === name) ?? [])[0];
  }

  /** What a member of a message gives. A repeated field counts as one of its items. */
  member(message: Message, name: string): Message[] {
    const field = this.field(message.symbol, name);
    if (!field) return SAME.test(name) ? [message] : [];
    // A builder's setter gives the builder, while C++'s `add_items` gives the item.
    if (isWriter(name, field) && !name.includes('_')) return [message];
    return asMessage(this.tracer.protos.typeAt(field, field.decl.type));
  }

  of(api: Api, method: string, end: 'request' | 'response'): Message[] {
    const [rpc] = this.tracer.protos.named([api.package, api.name, method].filter(Boolean).join('.'));
    if (!rpc || api.package === undefined) return [];
    return asMessage(this.tracer.protos.typeAt(rpc, end === 'request' ? rpc.decl.extra?.request : rpc.decl.type));
  }

  /** In Python, a handler's first parameter is the request. */
  requestAt(parameter: Sym): Message[] {
    return this.tracer.stubs.language === 'python' ? this.firstOf(parameter) : [];
  }

  /** In Node, a handler's first parameter is a call that holds the request. */
  requestIn(unit: Unit, holder: TermId): Message[] {
    const denoted = this.tracer.linker.denote(unit, holder);
    return denoted.kind === 'variable' ? this.firstOf(denoted.symbol) : [];
  }

  private firstOf(parameter: Sym): Message[] {
    const found = parameter.parent?.params[0] === parameter ? this.handlers.get(parameter.parent) : undefined;
    return found ? this.of(found.api, found.method, 'request') : [];
  }
}
