// The numbered graph and the text together, for the steps that judge declarations and folders as a reader would.
import { remembered } from '../../../src/common/collections.ts';
import { isDerived, MEMBERSHIP, type NodeRow } from '../../../src/format/code/schema.ts';
import { inTestFolder } from '../../../src/format/code/test-paths.ts';
import { Trait } from '../../../src/format/search/schema.ts';
import type { Graph, GraphNode, NodeProperties } from '../../graph/graph.ts';
import { languageOf } from '../../languages/index.ts';
import type { SourceFile } from '../../source/files.ts';
import { traitsOf } from '../../source/traits.ts';
import { isVendored } from '../../source/vendored.ts';
import { textOf } from './numbering.ts';
import { pairsAt, sitesOf } from './pairs.ts';
import { lineStarts } from './text.ts';
import type { Written } from './written.ts';

/** What a file is to the repository. A `copy` is generated or vendored. */
export type Role = 'production' | 'test' | 'example' | 'copy';

export interface CodeFile extends SourceFile {
  lines: number;
  /** The fingerprint of its text. */
  print: number;
  role: Role;
  /** A built-in language read it, and gave its uses as well as its declarations. */
  hasEdges: boolean;
  /** Its declarations, in the order of their ids. */
  declared: Declared[];
}

export interface Declared {
  id: number;
  key: string;
  name: string;
  label: string;
  file: CodeFile;
  line: number;
  endLine: number;
  test: boolean;
  signature: string;
  properties: NodeProperties;
}

/** All the edges of one type between two nodes: `sites` entries of `Pairs.order`, from `first` on. */
export interface Pair {
  src: number;
  type: number;
  dst: number;
  first: number;
  sites: number;
}

const [decoder, keepingBom] = [new TextDecoder(), new TextDecoder('utf-8', { ignoreBOM: true })];
const NO_BYTES = new Uint8Array();
const TEST_NAME = /[._-](?:test|spec)s?\.\w+$/;

export class Codebase {
  readonly files = new Map<string, CodeFile>();
  readonly declared: Declared[] = [];
  private readonly byId: (Declared | undefined)[];
  private readonly starts = new Map<CodeFile, number[]>();
  /** By the index of a type of edge: whether it is a use of its target, which the edge from an owner is not. */
  readonly isUse: boolean[];
  private readonly wanted = new Map<readonly string[], boolean[]>();
  /** Each node's owner, by id. */
  private readonly owners: Int32Array;

  constructor(
    readonly written: Written,
    { explained }: Graph,
  ) {
    const { numbering, text, pairs } = written;
    for (const [file, { lines, print }] of text.files) {
      const hasEdges = !!explained?.has(file.path) && !languageOf(file.path)?.outlineOnly;
      this.files.set(file.path, { ...file, lines, print, hasEdges, role: 'production', declared: [] });
    }
    this.byId = new Array(numbering.firstStandIn);
    for (let i = 0; i < numbering.declared.length; i++) {
      const { 0: id, 1: key, 2: name, 3: label, 4: path, 5: line, 6: endLine } = numbering.declared[i] as NodeRow;
      const file = this.files.get(path ?? '');
      if (!file) continue;
      const { properties } = numbering.nodes[i] as GraphNode;
      const [test, signature] = [id >= numbering.firstTest, textOf(properties.signature) ?? ''];
      const each = {
        id,
        key,
        name,
        label,
        file,
        line: line ?? 1,
        endLine: endLine ?? line ?? 1,
        test,
        signature,
        properties,
      };
      this.byId[id] = each;
      this.declared.push(each);
      file.declared.push(each);
    }
    for (const file of this.files.values()) file.role = roleOf(file);
    this.isUse = pairs.edgeTypes.map((type) => !MEMBERSHIP.includes(type) && !isDerived(type));
    this.owners = new Int32Array(numbering.byId.length + 1);
    const isOwning = this.typesAmong(MEMBERSHIP);
    for (let at = pairs.incoming.length - 1; at >= 0; at--) {
      const pair = pairs.incoming[at] as number;
      if (isOwning[pairs.type[pair] as number]) this.owners[pairs.dst[pair] as number] = pairs.src[pair] as number;
    }
  }

  /** Undefined for a stand-in. */
  at(id: number): Declared | undefined {
    return this.byId[id];
  }

  typeOf({ type }: Pair): string {
    return this.written.pairs.edgeTypes[type] as string;
  }

  /** The edges that use a node, which leaves out the one from its owner. */
  usesOf(id: number): Pair[] {
    return pairsAt(this.written.pairs, id, 'incoming', this.isUse).map(this.pairAt);
  }

  /** Whether any of a node's users passes a test. */
  hasUser(id: number, passes: (user: Declared) => boolean): boolean {
    const { firstIn, incoming, type, src } = this.written.pairs;
    for (let at = firstIn[id] as number; at < (firstIn[id + 1] as number); at++) {
      const pair = incoming[at] as number;
      const user = this.isUse[type[pair] as number] && this.at(src[pair] as number);
      if (user && passes(user)) return true;
    }
    return false;
  }

  /** `types` is a constant list. */
  edges({ id }: Declared, direction: 'incoming' | 'outgoing', types: readonly string[]): Pair[] {
    return pairsAt(this.written.pairs, id, direction, this.typesAmong(types)).map(this.pairAt);
  }

  private typesAmong(types: readonly string[]): boolean[] {
    return remembered(this.wanted, types, () => this.written.pairs.edgeTypes.map((type) => types.includes(type)));
  }

  private readonly pairAt = (pair: number): Pair => {
    const { pairs } = this.written;
    return {
      src: pairs.src[pair] as number,
      type: pairs.type[pair] as number,
      dst: pairs.dst[pair] as number,
      first: pairs.first[pair] as number,
      sites: sitesOf(pairs, pair),
    };
  };

  linesOf({ first, sites }: Pair): number[] {
    const { pairs, sites: all } = this.written;
    const lines: number[] = [];
    for (let at = first; at < first + sites; at++) lines.push(all.lineOf(pairs.order[at] as number) ?? 0);
    return lines;
  }

  ownerOf(declared: Declared): Declared | undefined {
    return this.at(this.owners[declared.id] as number);
  }

  membersOf({ id }: Declared): Declared[] {
    const { pairs } = this.written;
    const members = pairsAt(pairs, id, 'outgoing', this.typesAmong(MEMBERSHIP));
    return members.map((pair) => this.at(pairs.dst[pair] as number)).filter((member) => !!member);
  }

  /** The text is empty for a file that is not there, or was not stored. */
  text(path: string): string {
    return decoder.decode(this.files.get(path)?.bytes);
  }

  /** A file's lines from `first` to `last`, counted from 1. */
  source(file: CodeFile, first: number, last: number): string[] {
    const { bytes = NO_BYTES } = file;
    const starts = remembered(this.starts, file, () => lineStarts(bytes));
    // As in `slice`, a negative end counts from the last line.
    const [from, to] = [Math.max(first - 1, 0), last < 0 ? starts.length + last : Math.min(last, starts.length)];
    if (from >= to) return [];
    const text = (from ? keepingBom : decoder).decode(bytes.subarray(starts[from], starts[to]));
    return text.split(/\r?\n/, to - from);
  }

  /** A declaration's lines up to that of its name, which hold its annotations and modifiers. */
  headOf({ file, line, properties }: Declared): string {
    return this.source(file, line, Math.max(line, properties._name_line ?? line)).join('\n');
  }
}

function roleOf({ path, bytes = new Uint8Array(), declared }: CodeFile): Role {
  const traits = traitsOf(path, bytes);
  if (traits & Trait.generated || isVendored(path)) return 'copy';
  const isTest = declared.length ? declared.every(({ test }) => test) : TEST_NAME.test(path);
  if (isTest || inTestFolder(path) || path.startsWith('spec/')) return 'test';
  return traits & Trait.example ? 'example' : 'production';
}
