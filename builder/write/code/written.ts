import type { Ledger } from './ledger.ts';
import type { Numbering } from './numbering.ts';
import type { Pairs } from './pairs.ts';
import type { Sites } from './sites.ts';
import type { Layout } from './text.ts';

/** What the writer has made of the graph and the text. */
export interface Written {
  numbering: Numbering;
  pairs: Pairs;
  sites: Sites;
  ledger: Ledger;
  text: Layout;
}
