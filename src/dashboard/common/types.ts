// The REST API's answers, under the page's names for them. Only types are imported, so no code of the service is bundled.
import type { JsonAnswer } from '../../answer/render.ts';
import type { SymbolJson } from '../../answer/rows.ts';
import type { Feed } from '../../feeds/deployed.ts';
import type { FolderSummary } from '../../format/code/overview.ts';
import type { CommitData } from '../../query/past/findings.ts';
import type { FolderEntry } from '../../snapshot/code/files.ts';
import type { ContextData } from '../../verbs/context.ts';
import type { ImpactData } from '../../verbs/impact.ts';
import type { ChangesData } from '../../verbs/recall/changes.ts';
import type { ServiceMap } from '../../verbs/services/map.ts';
import type { NameLink } from '../../verbs/snippet/links.ts';
import type { SnippetData } from '../../verbs/snippet/source.ts';
import type { StatusData } from '../../verbs/status.ts';
import type { UsesData } from '../../verbs/uses.ts';
import type { LikelyHost } from '../../verbs/wire/own-hosts.ts';
import type { WireRow } from '../../verbs/wire/rows.ts';

export type { SymbolJson } from '../../answer/rows.ts';
export type { FeedRow as Container } from '../../feeds/columns.ts';
export type { PlaneSummary as Plane } from '../../http/routes/planes.ts';
export type { TokenSummary as Token } from '../../http/routes/token.ts';
export type { Ownership } from '../../query/owners/owners.ts';
export type { ChangeKind } from '../../query/past/changes.ts';
export type { CommitData } from '../../query/past/findings.ts';
export type { NamedJson, State } from '../../verbs/deployed/revision.ts';
export type { SideData } from '../../verbs/recall/changes.ts';
export type { Link, ServiceRow } from '../../verbs/services/map.ts';
export type { WireRow } from '../../verbs/wire/rows.ts';

/** `message` says why nothing was found, where the verb says. */
export type Answer<Data = unknown> = JsonAnswer<Data & { message?: string; cursor?: string | null }>;

export type Changes = Answer<ChangesData>;
export type Context = Answer<
  ContextData & { candidates?: SymbolJson[]; total?: number; atLeast?: boolean; near?: SymbolJson[]; loose?: true }
>;
export type Impact = Answer<ImpactData>;
export type Listing = Answer<{ path: string; entries: FolderEntry[]; total: number }>;
export type Log = Answer<{ commits?: CommitData[]; total: number }>;
export type Overview = Answer<{ summary: FolderSummary | null; services: { name: string }[] }>;
export type Search = Answer<{
  results?: (SymbolJson & { score: number | null })[];
  totals?: Record<string, number>;
  unread?: unknown[];
}>;
export type ServiceList = Answer<Pick<ServiceMap, 'rows' | 'links'> & { totals: Record<'services' | 'links', number> }>;
export type Snippet = Answer<SnippetData & { links?: NameLink[]; reason?: string }>;
export type Uses = Answer<UsesData>;
export type Wire = Answer<{ rows: WireRow[]; likelyHosts: LikelyHost[] }>;
export type Status = Answer<StatusData>;

/** The feed, or what the page makes of the feed's 404 for a revision that no plane has. */
export type Deployed = Omit<Feed, 'status' | 'total'> & Pick<Answer, 'status' | 'message'>;
