// The numbered graph and the text together, for the steps that judge declarations and folders as a reader would.
import { remembered } from '../../../src/common/collections.ts';
import { isDerived, MEMBERSHIP } from '../../../src/format/code/schema.ts';
import { inTestFolder } from '../../../src/format/code/test-paths.ts';
import { Trait } from '../../../src/format/search/schema.ts';
import type { Graph, GraphNode, NodeProperties } from '../../graph/graph.ts';
import { languageOf } from '../../languages/index.ts';
import type { SourceFile } from '../../source/files.ts';
import { traitsOf } from '../../source/traits.ts';
import { isVendored } from '../../source/vendored.ts';
import { textOf } from './numbering.ts';
import type { Pair } from './pairs.ts';
import type { Written } from './unexplained.ts';

/** What a file is to the repository. A `copy` is generated or vendored. */
export type Role = 'production' | 'test' | 'example' | 'copy';

export interface CodeFile extends SourceFile {
  lines: number;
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

const decoder = new TextDecoder();
const TEST_NAME = /[._-](?:test|spec)s?\.\w+$/;

export class Codebase {
  readonly files = new Map<string, CodeFile>();
  readonly declared: Declared[] = [];
  private readonly byId: (Declared | undefined)[];
  private readonly lines = new Map<CodeFile, string[]>();
  private readonly isUse: boolean[];

  constructor(
    readonly written: Written,
    { explained }: Graph,
  ) {
    const { numbering, text, pairs } = written;
    for (const [file, { lines }] of text.files) {
      const hasEdges = !!explained?.has(file.path) && !languageOf(file.path)?.outlineOnly;
      this.files.set(file.path, { ...file, lines, hasEdges, role: 'production', declared: [] });
    }
    this.byId = new Array(numbering.firstStandIn);
    for (const [i, [id, key, name, label, path, line, endLine]] of numbering.declared.entries()) {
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
    return this.written.pairs.incoming[id]?.filter(({ type }) => this.isUse[type]) ?? [];
  }

  edges({ id }: Declared, direction: 'incoming' | 'outgoing', types: readonly string[]): Pair[] {
    return this.written.pairs[direction][id]?.filter((pair) => types.includes(this.typeOf(pair))) ?? [];
  }

  linesOf({ first, sites }: Pair): number[] {
    const { pairs, sites: all } = this.written;
    return Array.from(pairs.order.subarray(first, first + sites), (edge) => all.lineOf(edge) ?? 0);
  }

  ownerOf(declared: Declared): Declared | undefined {
    return this.at(this.edges(declared, 'incoming', MEMBERSHIP)[0]?.src ?? 0);
  }

  membersOf(declared: Declared): Declared[] {
    return this.edges(declared, 'outgoing', MEMBERSHIP).flatMap(({ dst }) => this.at(dst) ?? []);
  }

  /** The text is empty for a file that is not there, or was not stored. */
  text(path: string): string {
    return decoder.decode(this.files.get(path)?.bytes);
  }

  /** A file's lines from `first` to `last`, counted from 1. */
  source(file: CodeFile, first: number, last: number): string[] {
    return remembered(this.lines, file, () => this.text(file.path).split(/\r?\n/)).slice(Math.max(first - 1, 0), last);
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
