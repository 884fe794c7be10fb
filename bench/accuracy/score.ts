import { evenly } from '../report.ts';
import type { TruthSite } from './truth.ts';

/** A line of `edgeplane export calls`. */
export interface CallEdge {
  file: string;
  line: number;
  name?: string;
  targetFile: string;
  targetLine: number;
}

type Verdict = 'correct' | 'wrongTarget' | 'atExternal' | 'atLocal' | 'atUnknown' | 'unlisted' | 'duplicate';

/** `sites` are those that a wrong edge was held against. */
export interface Judged {
  edge: CallEdge;
  verdict: Verdict;
  sites: TruthSite[];
}

/** Precision is right / (right + wrong). Recall is the share of internal sites that were not missed. */
export interface Score {
  right: number;
  wrong: Judged[];
  /** Edges where the truth has no call of that name. */
  unlisted: Judged[];
  internal: number;
  missed: TruthSite[];
}

/** In this order, so that a site that is not scored gives an edge the benefit of the doubt. */
const BY_TRUTH: [truth: string, verdict: Verdict][] = [
  ['unknown', 'atUnknown'],
  ['local', 'atLocal'],
  ['internal', 'wrongTarget'],
  ['external', 'atExternal'],
];

class Judge {
  readonly found = new Set<TruthSite>();
  private readonly sitesAt = new Map<string, TruthSite[]>();
  /** Names by `file:line`, for edges that give none. */
  private readonly declared = new Map<string, string>();
  private readonly seen = new Set<string>();

  constructor(sites: readonly TruthSite[]) {
    // A site answers to the line of its name and, failing that, to the first line of its expression.
    for (const site of sites) this.index(site, site.line);
    for (const site of sites) if (site.exprLine !== site.line) this.index(site, site.exprLine);
    for (const { file, start, end, name } of sites.flatMap((site) => site.targets)) {
      for (let line = start; line <= end; line++) this.declared.set(`${file}:${line}`, name);
    }
  }

  judge(edge: CallEdge): Judged {
    const { targetFile, targetLine } = edge;
    const here = this.sitesAt.get(`${edge.file}:${edge.line}`) ?? [];
    const hits = here.filter(({ targets }) =>
      targets.some(({ file, start, end }) => file === targetFile && start <= targetLine && targetLine <= end),
    );
    const fresh = hits.find((site) => !this.found.has(site));
    if (fresh) {
      // In f(f(x)), one edge covers both.
      for (const site of hits) if (site.line === fresh.line) this.found.add(site);
      return { edge, verdict: 'correct', sites: [] };
    }
    const key = `${edge.file}:${edge.line}>${targetFile}:${targetLine}`;
    if (hits.length || this.seen.has(key)) return { edge, verdict: 'duplicate', sites: [] };
    this.seen.add(key);
    const name = edge.name ?? this.declared.get(`${targetFile}:${targetLine}`);
    const sites = here.filter((site) => !name || site.name === name || site.targets.some((to) => to.name === name));
    const verdict = BY_TRUTH.find(([truth]) => sites.some((site) => site.verdict === truth))?.[1] ?? 'unlisted';
    return { edge, verdict, sites };
  }

  private index(site: TruthSite, line: number): void {
    const key = `${site.file}:${line}`;
    this.sitesAt.set(key, [...(this.sitesAt.get(key) ?? []), site]);
  }
}

export function score(sites: readonly TruthSite[], edges: readonly CallEdge[]): Score {
  const judge = new Judge(sites);
  const judged = edges.map((edge) => {
    const whole = edge.file && edge.targetFile && Number.isInteger(edge.line) && Number.isInteger(edge.targetLine);
    if (!whole) throw new Error(`bad edge: ${JSON.stringify(edge)}`);
    return judge.judge(edge);
  });
  const all = (verdict: Verdict): Judged[] => judged.filter((each) => each.verdict === verdict);
  const internal = sites.filter(({ verdict }) => verdict === 'internal');
  return {
    right: all('correct').length,
    wrong: [...all('wrongTarget'), ...all('atExternal')],
    unlisted: all('unlisted'),
    internal: internal.length,
    missed: internal.filter((site) => !judge.found.has(site)),
  };
}

/** Up to `limit` of each kind of fault, evenly spread. */
export function describeMisses({ wrong, missed, unlisted }: Score, limit: number): string[] {
  const sample = <T>(all: T[]): T[] => evenly(all, limit);
  const show = ({ edge }: Judged): string =>
    `${edge.file}:${edge.line} ${edge.name ?? ''} -> ${edge.targetFile}:${edge.targetLine}`;
  const truthOf = ({ sites }: Judged): string =>
    [...new Set(sites.map((site) => site.list || site.verdict))].join(' ; ');
  return [
    ...sample(wrong).map((each) => `WRONG    ${show(each)}  truth: ${truthOf(each)}`),
    ...sample(missed).map(({ file, line, name, list }) => `MISSED   ${file}:${line} ${name}  truth: ${list}`),
    ...sample(unlisted).map((each) => `UNLISTED ${show(each)}`),
  ];
}
