// Turns a flat list of the declarations found in a file into nested facts. Nesting is by position, and by the
// qualifiers of a name: Lua's `function Cart.add()` lands in `Cart`, whether or not the file declares that.
import { remembered } from '../../../../src/common/collections.ts';
import { docOf, FactsBuilder, signatureOf } from '../../../facts/builder.ts';
import type { DeclId, DeclKind, FileFacts } from '../../../facts/facts.ts';
import { SourceText } from '../../../syntax/syntax.ts';

/** A stretch of the text, as offsets. */
export interface Range {
  start: number;
  end: number;
}

export interface Found extends Range {
  /** Without a label it is no node, and only adds its names to the keys of what it holds. */
  label?: string;
  /** The qualifiers, and then the name. */
  names: string[];
  /** The offset of the name. */
  at: number;
  /** The text that the signature is made of. */
  head: string;
  doc?: string;
  visibility?: string;
  suffix?: string;
  /** The functions in it are methods. */
  isType?: boolean;
  /** It goes on with the declaration before it, if that has its name and suffix, as a further clause does. */
  mayContinue?: boolean;
}

const KINDS: Record<string, DeclKind> = {
  Module: 'module',
  Function: 'function',
  Method: 'function',
  Constructor: 'function',
  Macro: 'function',
};

const MEMBER_LABELS: Record<string, string> = { Function: 'Method', Variable: 'Field' };

/** `found` is in the order of the text, with a declaration before those within it. */
export function factsOf(text: string, found: readonly Found[]): FileFacts {
  const builder = new FactsBuilder(text);
  const source = new SourceText(text);
  const byName = new Map<string, DeclId>();
  const open: { id: DeclId; each: Found }[] = [];
  const within = (parent: DeclId, name: string): DeclId =>
    remembered(byName, `${parent} ${name}`, () => builder.declare({ kind: 'module', name, parent }));

  function declare(each: Found, label: string, parent: DeclId): DeclId {
    const { names, at, start, end, head, doc, visibility, suffix } = each;
    const name = names.at(-1) ?? '';
    const endLine = source.lineAt(end - 1);
    const lastId = builder.facts.decls.length - 1;
    const last = builder.decl(lastId);
    if (each.mayContinue && last.parent === parent && last.name === name && last.suffix === suffix) {
      last.endLine = endLine;
      return lastId;
    }
    const kind = each.isType ? 'type' : (KINDS[label] ?? 'variable');
    const place = { at, line: source.lineAt(at), startLine: source.lineAt(start), endLine };
    const words = { signature: signatureOf(head), doc: docOf(doc ?? ''), visibility, suffix };
    const id = builder.declare({ kind, name, parent, label, ...place, ...words });
    byName.set(`${parent} ${name}`, id);
    return id;
  }

  for (const each of found) {
    // The names of `var a, b` share one range, and neither holds the other.
    const isOutside = ({ start, end }: Range): boolean =>
      end <= each.start || (start === each.start && end === each.end);
    while (open.length && isOutside(open.at(-1)?.each as Found)) open.pop();
    const outer = open.at(-1);
    const label = each.label && ((outer?.each.isType && MEMBER_LABELS[each.label]) || each.label);
    const parent = (label ? each.names.slice(0, -1) : each.names).reduce(within, outer?.id ?? builder.module);
    open.push({ id: label ? declare(each, label, parent) : parent, each });
  }
  return builder.facts;
}
