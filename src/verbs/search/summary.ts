import { clipped } from '../../query/text/hits.ts';
import type { Details } from '../../snapshot/code/nodes.ts';

const MAX_LENGTH = 160;

const brief = (text: unknown): string | null =>
  (typeof text === 'string' && clipped(text.replace(/\s+/g, ' ').trim(), MAX_LENGTH)) || null;

export type Summary = { signature: string | null; doc: string | null };

/** A declaration's signature and the first sentence of its doc, each on one line. */
export function summaryOf({ properties: { signature, doc_comment: doc } }: Details): Summary {
  const first = typeof doc === 'string' ? doc.trim().split(/(?<=[a-z)`]\.)\s|\n\s*\n/)[0] : undefined;
  return { signature: brief(signature), doc: brief(first) };
}
