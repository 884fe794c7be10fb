import type { Json } from '../common/json.ts';

/** `ok` and `candidates` are answers (exit 0); `not-found` is not (exit 1). */
export type Status = 'ok' | 'candidates' | 'not-found';

/** A run of text lines that the renderer may shorten to fit the budget. */
export interface Section {
  /** Printed on its own line, with the items indented under it. */
  title?: string;
  /** Each item states one fact. An item may span lines, and is kept or cut whole. */
  items: readonly string[];
  /** The items are short, and text puts them on one line with commas between. */
  folded?: boolean;
  /** How many items there are in all, where `items` is already only the first of them. */
  total?: number;
  /** Counting was cut too, so `total` is a lower bound. */
  atLeast?: boolean;
  /** The call that continues the list after `shown` items. */
  more?: (shown: number) => string;
}

type Fields = { readonly [field: string]: Json | undefined };

/** What a verb found. `Data` types the fields that a client, such as the dashboard, may rely on. */
export interface Finding<Data = unknown> {
  status: Status;
  /** The JSON answer's own fields, beside `verb`, `plane`, `commit`, `status` and `notes`. */
  data: Data & Fields;
  /** The text answer. */
  sections: readonly Section[];
  /** The lines of a Mermaid flowchart, which only Markdown shows. Users' text in them has been through `mermaidText`. */
  diagram?: readonly string[];
  /** Blind spots, one sentence each. They are never cut. */
  notes: readonly string[];
}

export interface Answer extends Finding {
  verb: string;
  plane: string;
  ref: string;
  commit: string;
  /** The most characters that its text may have. */
  budget?: number;
}

export type Format = 'text' | 'json';
/** Markdown shows the same sections as the text format does. */
export type Rendering = Format | 'markdown';

/** The commit of an answer that is of every plane alike. Its rows give their own planes' commits. */
export const NO_COMMIT = '0'.repeat(40);

export const DEFAULT_BUDGET = 24_000;
/** The most rows that one JSON answer lists; `cursor` gives the next. */
export const PAGE_ROWS = 5_000;
/** The most lines of source that one answer shows. */
export const MAX_LINES = 400;
