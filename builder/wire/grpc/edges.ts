// Adds the edges that lead from code to the declarations of .proto files, so that a change there reaches both sides.
import { CARRIES } from '../../../src/format/code/schema.ts';
import { NONE, type Site, type TermId } from '../../facts/facts.ts';
import { Invocation } from '../../flow/invocation.ts';
import type { EdgeProperties } from '../../graph/graph.ts';
import { fullNameOf } from '../../languages/proto/rules/names.ts';
import type { Linked, Sym, Unit } from '../../link/api.ts';
import type { SourceLine } from '../reading/protocol.ts';
import { subjectOf } from './clients.ts';
import { fieldNamesOf, isWriter } from './tracing/messages.ts';
import { ofKind } from './tracing/model.ts';
import { originOf, type Protos } from './tracing/protos.ts';
import type { Tracer } from './tracing/trace.ts';

/** A method gets edges to this many of the messages and fields that it carries, the nearest first. */
const MAX_CARRIED = 400;

export class ProtoEdges {
  private readonly written = new Set<string>();

  constructor(
    private readonly linked: Linked,
    private readonly protos: Protos,
  ) {}

  /** An edge to every copy of a declaration, since nothing says which of them a build generates from. */
  toCopies(type: string, { owner, line }: SourceLine, fullName: string, more: EdgeProperties = {}): void {
    for (const copy of this.protos.named(fullName)) this.add(type, owner, copy, { line, ...more });
  }

  /** Gives each method its contract, and edges to all that its two messages hold. */
  addMethods(): void {
    const { protos } = this;
    for (const rpc of protos.methods) {
      const node = this.linked.nodes.get(rpc);
      const path = `${fullNameOf(rpc.parent as Sym)}/${rpc.decl.name}`;
      if (node) node.properties._contract = { ...originOf(rpc.unit), path };
      const ends = [rpc.decl.extra?.request, rpc.decl.type].flatMap((type) => protos.typeAt(rpc, type) ?? []);
      const carried = new Set(ends);
      for (const each of carried) {
        const inner =
          each.decl.kind === 'type'
            ? protos.membersOf(each).filter(({ decl }) => decl.kind === 'variable')
            : [protos.typeAt(each, each.decl.type)];
        for (const next of inner) if (next && carried.size < MAX_CARRIED) carried.add(next);
      }
      for (const each of carried) if (!ends.includes(each)) this.add(CARRIES, rpc, each, { line: rpc.decl.line });
    }
  }

  /** The messages that a file names, and the fields that it reads and writes. */
  addUses(tracer: Tracer, unit: Unit): void {
    for (const site of unit.facts.sites) {
      const [kind, id, owner, line] = site;
      const subject = subjectOf(unit, site);
      const term = unit.facts.terms[subject];
      if (kind === 'IMPORTS' || (term?.[0] !== 'member' && term?.[0] !== 'name')) continue;
      const at = { owner: unit.symbol(owner), line };
      if (term[0] === 'member') this.addField(tracer, site, at, term[1], term[2]);
      if (!this.protos.hasMessage(term[2])) continue;
      for (const { symbol } of ofKind('name', tracer.at(unit, subject)).flatMap((name) =>
        tracer.messages.named(name, unit),
      )) {
        this.toCopies('USES_TYPE', at, fullNameOf(symbol));
        const { keywords } = new Invocation(
          tracer.reader.flow,
          tracer.reader.base.root,
          unit,
          kind === 'CALLS' ? id : NONE,
        );
        // An initializer's entry, whose name starts with a dot, is a site of its own.
        for (const { name = '.' } of keywords.entries) {
          const field = tracer.messages.field(symbol, name);
          if (field) this.toCopies('REFERENCES', at, fullNameOf(field), { _access: 'write' });
        }
      }
    }
  }

  private addField(tracer: Tracer, [kind]: Site, at: SourceLine, holder: TermId, member: string): void {
    if (!fieldNamesOf(member).some((name) => this.protos.fieldNames.has(name))) return;
    for (const { symbol } of ofKind('message', tracer.at(at.owner.unit, holder))) {
      const field = tracer.messages.field(symbol, member);
      const writes = field && (kind === 'WRITES' || isWriter(member, field));
      if (field) this.toCopies('REFERENCES', at, fullNameOf(field), writes ? { _access: 'write' } : {});
    }
  }

  private add(type: string, from: Sym, to: Sym, more: EdgeProperties): void {
    const [src, dst] = [from.node, to].map((each) => this.linked.nodes.get(each)?.key);
    const { written } = this;
    if (!src || !dst || written.size === written.add([type, src, dst, more.line].join('\0')).size) return;
    const properties = { _ref: to.decl.name, _resolved_by: 'protobuf', _confidence: 'high' as const, ...more };
    this.linked.graph.edges.push({ src, dst, type, properties });
  }
}
