// The fields of the REST API that the page reads.

export interface Answer {
  status: 'ok' | 'candidates' | 'not-found';
  notes: string[];
  /** Why nothing was found, where the verb says. */
  message?: string;
  cursor?: string | null;
}

export interface Plane {
  name: string;
  defaultRef: string | null;
  commit: string | null;
  storedAt: string | null;
  attachments: string[];
  error?: string;
}

export type State = 'runs' | 'contains' | 'lacks' | 'unknown';

export interface Container {
  plane: string;
  environment: string;
  workload: string;
  container: string;
  kind: string;
  namespace: string | null;
  image: string;
  provenance: string;
  commit: string | null;
  commitPlane: string | null;
  committedAt: string | null;
  behind: number | null;
  ahead: number | null;
  dirty: boolean;
  release: string | null;
  file: string;
  line: number;
  origin: string;
  listedAt: string | null;
  outdated: boolean;
  changedAt: string | null;
  note: string | null;
  candidates: string | null;
  state?: State;
}

export interface Commit {
  commit: string;
  committedAt: string;
  subject: string;
  author?: string;
  plane?: string;
}

export interface Deployed extends Answer {
  rows: Container[];
  planes: { plane: string; defaultBranch: string | null }[];
  problems: { plane: string; path: string; reason: string }[];
  revisions?: Commit[];
}

export type Change = 'added' | 'changed' | 'removed' | 'moved';

/** What one side of a comparison changed. */
export interface Side extends Record<Change, { local: string; key?: string; file: string }[]> {
  commits: Commit[];
  totals: Record<Change | 'files', number>;
}

export interface Changes extends Answer, Side {
  ahead: number | null;
  behind: number | null;
  /** The changes of a deployed commit that is off the branch. */
  own?: Side;
}

export interface Endpoint {
  plane: string;
  side: 'serves' | 'requests';
  method: string;
  path: string;
  symbol: string;
  file: string | null;
  line: number | null;
  test: boolean;
  status: string;
  host?: string;
  reaches?: string[];
  nearMisses?: { route: string }[];
}

export interface CodeSymbol {
  key: string;
  label: string;
  file: string | null;
  line: number | null;
  test: boolean;
  external: boolean;
}

export interface Context extends Answer {
  commit: string;
  symbol: CodeSymbol;
  candidates?: CodeSymbol[];
  signature: string | null;
  doc: string | null;
  serves: string[];
  requests: string[];
  members: CodeSymbol[];
  callers: CodeSymbol[];
  callees: CodeSymbol[];
  totals: { unresolved: number };
}

export interface Snippet extends Answer {
  path: string;
  start: number;
  lines?: string[];
  next: string | null;
}

export interface Impact extends Answer {
  symbol: CodeSymbol;
  reached: (CodeSymbol & { distance: number; type: string; target: string })[];
  routes: (CodeSymbol & { route: string })[];
  totals: { production: number; tests: number };
  across?: {
    planes: {
      plane: string;
      dependents: (CodeSymbol & { reaches: string })[];
      requests: { key: string; route: string }[];
    }[];
  };
}

export interface Status extends Answer {
  committedAt: string | null;
  counts: { files: number; declarations: number; edges: number };
  languages: { language: string; callSites: number; unresolved: number; resolved: number | null }[];
  skipped: { path: string; kind: string; reason: string }[];
  totals: { skipped: { kind: string; count: number }[] };
}
