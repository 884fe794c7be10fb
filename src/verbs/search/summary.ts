import type { Details } from '../../snapshot/code/nodes.ts';

const MAX_LENGTH = 160;

const clipped = (text: unknown): string | null => {
  const line = typeof text === 'string' ? text.replace(/\s+/g, ' ').trim() : '';
  return line.length > MAX_LENGTH ? `${line.slice(0, MAX_LENGTH).replace(/[\ud800-\udbff]$/, '')}…` : line || null;
};

export type Summary = { signature: string | null; doc: string | null };

/** A declaration's signature and the first sentence of its doc, each on one line. */
export function summaryOf({ properties: { signature, doc_comment: doc } }: Details): Summary {
  const first = typeof doc === 'string' ? doc.trim().split(/(?<=[a-z)`]\.)\s|\n\s*\n/)[0] : undefined;
  return { signature: clipped(signature), doc: clipped(first) };
}
