import type { Verb } from '../query/scope/verb.ts';
import { affected } from './affected.ts';
import { context } from './context.ts';
import { deployed } from './deployed.ts';
import { describe } from './describe.ts';
import { explore } from './explore.ts';
import { fathom } from './fathom.ts';
import { grep } from './grep.ts';
import { history } from './history.ts';
import { impact } from './impact.ts';
import { overview } from './overview.ts';
import { recall } from './recall.ts';
import { search } from './search.ts';
import { services } from './services.ts';
import { snippet } from './snippet.ts';
import { status } from './status.ts';
import { trace } from './trace.ts';
import { unused } from './unused.ts';
import { uses } from './uses.ts';
import { wire } from './wire.ts';

/** Feeds MCP, REST, OpenAPI and the CLI, in the order that they list the verbs. */
export const verbs: readonly Verb[] = [
  overview,
  explore,
  context,
  uses,
  describe,
  snippet,
  grep,
  search,
  trace,
  impact,
  affected,
  unused,
  fathom,
  wire,
  services,
  history,
  recall,
  deployed,
  status,
];
