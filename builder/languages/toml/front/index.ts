// Reads a TOML file into a node for each table and key.
import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import { docOf, FactsBuilder, signatureOf } from '../../../facts/builder.ts';
import type { Decl, DeclId } from '../../../facts/facts.ts';
import type { FrontEnd } from '../../../link/api.ts';
import { SourceText } from '../../../syntax/syntax.ts';

const segment = (name: string): string => (/^[\w-]+$/.test(name) ? name : JSON.stringify(name));

/** An entry of an array of tables is numbered from 0, as in `bin[1]`. */
const pathOf = (keys: readonly (string | number)[]): string =>
  keys.map((key, i) => (typeof key === 'number' ? `[${key}]` : `${i ? '.' : ''}${segment(key)}`)).join('');

class Document extends FactsBuilder {
  private readonly source: SourceText;
  private readonly lines: string[];

  constructor(private readonly text: string) {
    super(text);
    this.source = new SourceText(text);
    this.lines = text.split('\n');
  }

  table(node: AST.TOMLTable): void {
    const key = this.text.slice(...node.key.range);
    const signature = node.kind === 'array' ? `[[${key}]]` : `[${key}]`;
    const name = pathOf(node.resolvedKey);
    const id = this.declare({ ...this.head(node), name, parent: this.module, label: 'Table', signature });
    for (const entry of node.body) this.entry(entry, id);
  }

  entry(node: AST.TOMLKeyValue, parent: DeclId): void {
    const name = pathOf(node.key.keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value)));
    const signature = signatureOf(this.text.slice(...node.range));
    this.declare({ ...this.head(node), name, parent, label: 'Key', signature });
  }

  private head({ range: [start, end], key }: AST.TOMLTable | AST.TOMLKeyValue): Omit<Decl, 'name' | 'parent'> {
    const line = this.source.lineAt(start);
    let first = line - 1;
    while (this.lines[first - 1]?.trimStart().startsWith('#')) first--;
    const comment = this.lines.slice(first, line - 1).join('\n');
    const doc = docOf(comment.replace(/^\s*#+/gm, ''));
    return { kind: 'variable', at: key.range[0], line, endLine: this.source.lineAt(end - 1), doc };
  }
}

/** If the file has a syntax error, the lines before the error are still read. */
const frontEnd: FrontEnd = (text) => {
  const document = new Document(text);
  const read = (part: string): number | undefined => {
    try {
      for (const node of parseTOML(part, { tomlVersion: '1.1' }).body[0].body) {
        if (node.type === 'TOMLTable') document.table(node);
        else document.entry(node, document.module);
      }
      return undefined;
    } catch (error) {
      if (error instanceof ParseError) return error.index;
      throw error;
    }
  };
  const errorAt = read(text);
  if (errorAt === undefined) return document.facts;
  read(text.slice(0, text.lastIndexOf('\n', errorAt - 1) + 1));
  return { ...document.facts, partial: `syntax error at line ${new SourceText(text).lineAt(errorAt)}` };
};

export const loadFrontEnd = async (): Promise<FrontEnd> => frontEnd;
