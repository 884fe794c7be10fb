// Rules for which occurrences of a name count as explained. `uses` hides those, so each rule errs towards showing a line.
import { isPlainName } from '../../src/format/code/unexplained.ts';
import type { Decl, FileFacts, TermId } from '../facts/facts.ts';

/** Whether a name is the whole word at an offset. What is known of `email-help` says nothing of `email`. */
export function standsAt(text: string, at: number, name: string): boolean {
  return text.startsWith(name, at) && isPlainName(name) && !/\w/.test(text.charAt(at + name.length));
}

/**
 * Whether a declaration's name is nothing but that. An extension names the type that it extends, and a key of a plain
 * object literal may set a field of a type that the literal is later taken for.
 */
export const onlyDeclares = ({ kind, label, parent }: Decl, decls: readonly Decl[]): boolean =>
  kind !== 'extension' &&
  (!!label || decls[parent]?.kind !== 'type' || kind === 'typeParameter' || !!decls[parent].label);

/**
 * Tells, of a term that names something with no node, whether its own file declares that. A member of another file's
 * unnamed type stays a line of text, since a reader cannot see from the line that it is no declared type's member.
 */
export function ownLocals({ decls, terms }: FileFacts): (id: TermId) => boolean {
  const members = new Set(
    decls.filter(({ label, parent }) => !label && decls[parent]?.kind === 'type').map(({ name }) => name),
  );
  return (id) => {
    const term = terms[id];
    return term?.[0] !== 'member' || members.has(term[2]);
  };
}
