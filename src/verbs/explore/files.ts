// Ranks the files for `explore`. A question is often answered by one declaration, but the words of a task are spread over
// a file, its path and the commits that changed it before. So a file's score is a weighted sum of several signals, each
// of them from 0 to 1. docs/search.md says how the weights were chosen.

import { groupBy, sum } from '../../common/collections.ts';
import { Trait } from '../../format/search/schema.ts';
import { bestOf, isMinor } from '../../query/search/rank.ts';
import type { Relevance } from '../../query/search/relevance.ts';
import type { Topics } from '../../snapshot/git/topics.ts';
import { coverageOf, precedentsOf, spellingsOf } from './signals.ts';

const WEIGHTS = {
  /** The score of its best declaration or passage. */
  best: 4,
  /** signals.ts explains these five. */
  coverage: 2,
  name: 2,
  place: 1,
  topic: 1,
  habit: 1,
  /** It declares a name that the query has. */
  declares: 1,
  /** The query has its path, or the end of it. */
  named: 5,
  /** `best` once more, for a template or the like. */
  markup: 1,
};
const SIGNALS = Object.keys(WEIGHTS) as (keyof typeof WEIGHTS)[];
/** What is left of the score of a test, an example, generated code, prose or a translation, unless it is asked for. */
const ASIDE = 0.7;
const CANDIDATES = 100;

/** These declare little or nothing, which ranks their documents low, and yet they are the program's own source. */
const MARKUP =
  /\.(?:html?|xml|xaml|erb|haml|slim|tmpl|tpl|gohtml|twig|hbs|ejs|pug|liquid|jinja2?|j2|jsp|s?css|less|sql)$/i;
/** These have the words of every feature, and implement none. */
const ECHOES: [path: RegExp, askedFor: RegExp][] = [
  [/\.(?:mdx?|rst|adoc|txt)$/i, /\b(?:docs?|document\w+|readme|guide|manual|changelog)\b/i],
  [
    /(?:^|\/)(?:locales?|i18n|l10n|lang|translations?|values-[\w+-]+)\/.*\.(?:json|ya?ml|xml|xlf|properties|php)$/i,
    /\b(?:translat\w+|locales?|locali[sz]\w+|i18n|wording)\b/i,
  ],
];

export interface Evidence {
  query: string;
  /** The bits of the minor kinds of code that the query asks for. */
  wanted: number;
  /** Every file's path, by its number. */
  paths: readonly string[];
  topics: Topics;
  /** The numbers of the files that the query names, each with how many files bear that name. */
  namedFiles: ReadonlyMap<number, number>;
  /** The declarations that the query names in a way that only code is written. */
  namedIds: readonly number[];
}

export interface RankedFile {
  score: number;
  /** Its documents that match, best first. A file that is named has at least its first one. */
  ids: number[];
}

function scaled(values: readonly number[]): number[] {
  const most = Math.max(...values);
  return values.map((value) => value / (most || 1));
}

/** The documents of each file that may be shown, by the file's number. */
function candidatesOf({ scores, documents }: Relevance, named: readonly number[]): Map<number, number[]> {
  // `bestOf` counts from 1, and files from 0.
  const best = new Float32Array(documents.sizes.length + 1);
  for (let id = 1; id < scores.length; id++) {
    const at = (documents.files[id] as number) + 1;
    best[at] = Math.max(best[at] as number, scores[id] as number);
  }
  const files = new Set([...bestOf(best, CANDIDATES).map((at) => at - 1), ...named]);
  const ids: number[] = [];
  for (let id = 1; id < scores.length; id++) {
    const file = documents.files[id] as number;
    const standsIn = best[file + 1] === 0 && documents.traits(id) & Trait.opensFile;
    if ((scores[id] || standsIn) && files.has(file)) ids.push(id);
  }
  ids.sort((a, b) => (scores[b] as number) - (scores[a] as number));
  return groupBy(ids, (id) => documents.files[id] as number);
}

/** The files that may answer, best first. */
export function rankFiles(relevance: Relevance, evidence: Evidence): RankedFile[] {
  const { scores, documents, concepts } = relevance;
  const { query, wanted, topics, namedFiles, namedIds } = evidence;
  const declaring = namedIds.map((id) => documents.files[id] as number);
  const candidates = candidatesOf(relevance, [...[...namedFiles.keys()].slice(0, CANDIDATES), ...declaring]);
  const [files, lists] = [[...candidates.keys()], [...candidates.values()]];
  const paths = files.map((file) => evidence.paths[file] as string);
  const { name, place } = spellingsOf(concepts, paths, evidence.paths);
  const { topic, habit } = precedentsOf(concepts, paths, topics);
  const best = scaled(lists.map(([id = 0]) => scores[id] as number));
  const signals: Record<keyof typeof WEIGHTS, number[]> = {
    best,
    coverage: scaled(coverageOf(relevance, files)),
    name,
    place: scaled(place),
    topic: scaled(topic),
    habit: scaled(habit),
    declares: files.map((file) => Number(declaring.includes(file))),
    named: files.map((file) => 1 / Math.sqrt(namedFiles.get(file) ?? Infinity)),
    markup: paths.map((path, i) => (MARKUP.test(path) ? (best[i] as number) : 0)),
  };
  const echoes = ECHOES.flatMap(([path, askedFor]) => (askedFor.test(query) ? [] : path));
  const ranked = lists.map((ids, i) => {
    const score = sum(SIGNALS.map((signal) => WEIGHTS[signal] * (signals[signal][i] as number)));
    const isAside =
      isMinor(documents, ids[0] as number, wanted) || echoes.some((path) => path.test(paths[i] as string));
    return { ids, score: isAside && !signals.named[i] ? ASIDE * score : score };
  });
  return ranked.sort((a, b) => b.score - a.score);
}
