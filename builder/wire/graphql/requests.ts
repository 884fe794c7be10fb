// Turns the operations that a tree sends into endpoints, one for each top-level field.
import type { DefinitionNode, FragmentDefinitionNode, OperationDefinitionNode } from 'graphql';
import { remembered } from '../../../src/common/collections.ts';
import { ANY_METHOD } from '../../../src/format/endpoint.ts';
import { HOLE_MARK, only, type Text, texts } from '../../flow/values.ts';
import type { Unit } from '../../link/api.ts';
import { callsInto, readCall } from '../reading/calls.ts';
import type { Held, Located, SourceLine } from '../reading/protocol.ts';
import type { Reader } from '../reading/reader.ts';
import { Addresses, destinationOf } from './addresses.ts';
import { BY_NAME } from './clients/arguments.ts';
import { namedCalls } from './clients/named.ts';
import { GraphqlExplorer } from './explore.ts';
import { definitionsOf, isFragment, isOperation, topFields } from './model/documents.ts';
import type { GraphqlLibrary, Operation } from './model/library.ts';
import { isGenerated, type Written } from './model/written.ts';

/** The operations beside an editor of queries are its samples. */
const PLAYGROUND = /graphiql|playground/i;

export class Requests {
  private readonly held: Held[] = [];
  private readonly addresses: Addresses;
  private readonly generated = new Map<Unit, boolean>();
  /** The operations that some call was seen to take. */
  private readonly taken = new Set<string>();
  private readonly urls = new Set<string>();

  constructor(
    private readonly reader: Reader,
    private readonly libraries: readonly GraphqlLibrary[],
    private readonly written: Written,
  ) {
    this.addresses = new Addresses(reader, libraries);
  }

  all(): Held[] {
    const { reader, written } = this;
    for (const library of this.libraries.filter(({ use }) => use)) {
      for (const site of callsInto(reader, [library]).filter(({ unit }) => !this.isGenerated(unit))) {
        const explorer = new GraphqlExplorer(
          reader,
          (env) => ({ findings: readCall(reader, [library], site, reader.callee(site, env), env) }),
          site,
        );
        for (const operation of explorer.explore())
          this.addCall(operation, this.addresses.ofClients(site.unit, library));
      }
    }
    for (const library of this.libraries) {
      for (const { at, ...operation } of library.scan?.(reader) ?? [])
        if (at) this.addCall({ ...operation, at }, this.addresses.ofClients(at.owner.unit, library.makers && library));
    }
    for (const [site, operation] of namedCalls(reader, written))
      if (!this.isGenerated(site.unit)) this.add(operation, [], site, this.addresses.ofClients(site.unit));
    this.addUntaken();
    return this.held;
  }

  private isGenerated(unit: Unit): boolean {
    return remembered(this.generated, unit, () => isGenerated(this.reader, unit));
  }

  private addCall({ document, url, at, uncertain, local }: Located<Operation>, usual: Text[]): void {
    const urls = url ? texts(url) : usual;
    const documents = only('text', document).map(({ text }): readonly DefinitionNode[] => {
      if (!text.startsWith(BY_NAME)) return definitionsOf(text);
      return [this.written.operationNamed(text.slice(BY_NAME.length), at.owner.unit.path) ?? []].flat();
    });
    if (url && documents.flat().some(isOperation)) for (const { text } of urls) this.urls.add(text);
    for (const definitions of documents)
      for (const operation of definitions.filter(isOperation)) this.add(operation, definitions, at, local ? [] : urls);
    if (!uncertain && !local && !documents.flat().some(isOperation)) this.hold(ANY_METHOD, [''], at, urls);
  }

  /** An operation in a string that no call was seen to take is sent in some other way, and is listed where it is written. */
  private addUntaken(): void {
    const taken = new Set(this.taken);
    for (const { unit, text, definitions } of this.written.documents) {
      if (!unit || this.isGenerated(unit)) continue;
      if (unit.facts.terms.some((term) => term[0] === 'import' && PLAYGROUND.test(term[1]))) continue;
      // Other languages' text may parse too, as `{ a { b } }` does, so an operation with no name needs a second sign.
      const isLikely = ({ name }: OperationDefinitionNode): boolean =>
        !!name || /graphql|gql/i.test(this.reader.tree.text(unit.path) ?? '');
      for (const operation of definitions.filter(isOperation).filter(isLikely)) {
        if (!taken.has(keyOf(operation)))
          this.add(operation, definitions, this.placeOf(unit, text), this.addresses.near(unit, this.urls));
      }
    }
  }

  /** Terms have no lines, so a string is found again by its first line that has a word. */
  private placeOf(unit: Unit, text: string): SourceLine {
    const source = this.reader.tree.text(unit.path) ?? '';
    const whole = source.indexOf(text.split(HOLE_MARK)[0]?.trim() || HOLE_MARK);
    const offset = whole < 0 ? source.indexOf(/\w[^\n\r\0"'\\]*/.exec(text)?.[0] ?? '') : whole;
    const line = source.slice(0, Math.max(offset, 0)).split('\n').length;
    const around = unit.facts.decls.findLastIndex(
      ({ label, startLine = 0, endLine = 0 }) => label && startLine <= line && line <= endLine,
    );
    return { owner: unit.symbol(Math.max(around, 0)), line };
  }

  private add(
    operation: OperationDefinitionNode,
    beside: readonly DefinitionNode[],
    at: SourceLine,
    urls: Text[],
  ): void {
    const fragmentNamed = (name: string): FragmentDefinitionNode | undefined =>
      beside.filter(isFragment).find((each) => each.name.value === name) ??
      this.written.fragmentNamed(name, at.owner.unit.path);
    this.taken.add(keyOf(operation));
    this.hold(operation.operation.toUpperCase(), topFields(operation.selectionSet, fragmentNamed), at, urls);
  }

  private hold(method: string, fields: readonly string[], { owner, line }: SourceLine, urls: Text[]): void {
    const place = { file: owner.unit.path, line, test: this.reader.flow.program.isTest(owner) };
    // An unknown option beside a stated one adds nothing.
    const stated = urls.map(destinationOf).filter(({ address }) => address !== undefined);
    const destinations = stated.length || urls.length === 0 ? stated : [{}];
    for (const path of fields)
      for (const destination of destinations)
        this.held.push([owner, { protocol: 'graphql', side: 'requests', method, path, ...place, ...destination }]);
  }
}

/** Tells an operation from others, whatever fills the holes of its text. */
const keyOf = ({ operation, name, selectionSet }: OperationDefinitionNode): string =>
  `${operation} ${name?.value} ${topFields(selectionSet, () => undefined).filter(Boolean)}`;
