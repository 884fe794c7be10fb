// Tokens of well-known formats. secretlint's rules say what is one. Running each of them over every file would cost a
// good part of a digest, so one pass looks for the ways that a token begins, and a rule sees only what follows.
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Span } from './spans.ts';
import { wordFinder } from './words.ts';

/** How the tokens of each of secretlint's rules begin. A test fails when a new version brings a rule that is not here. */
export const BEGINNINGS: Record<string, string> = {
  '1password': 'ops_ey',
  anthropic: 'sk-ant-',
  aws: 'AKIA ASIA',
  cloudflare: 'cfk_ cfut_ cfat_',
  databricks: 'dapi',
  docker: 'dckr_pat_',
  figma: 'figd_',
  github: 'ghp_ gho_ ghu_ ghs_ ghr_ github_pat_',
  gitlab: 'glpat-',
  grafana: 'glc_ glsa_',
  groq: 'gsk_',
  'hashicorp-vault': 'hvs. hvb. hvr.',
  huggingface: 'hf_',
  linear: 'lin_api_',
  notion: 'ntn_',
  npm: 'npm_',
  openai: 'sk-',
  sendgrid: 'SG.',
  shopify: 'shppa_ shpca_ shpat_ shpss_',
  slack: 'xoxb- xoxp- xoxa- xoxo- xoxr- xapp- https://hooks.slack.c',
  stripe: 'sk_live_ sk_test_ rk_live_ rk_test_',
  tailscale: 'tskey-',
  vercel: 'vcp_ vci_ vca_ vcr_ vck_',
};

/** Formats that secretlint lacks, such as Google's, PyPI's, DigitalOcean's, Sentry's, Atlassian's and JWTs. */
const OTHERS: [beginning: string, rest: string][] = [
  ['AIza', '[\\w-]{35}(?![\\w-])'],
  ['GOCSPX-', '[\\w-]{28}'],
  ['ya29.', '[\\w.-]{50,}'],
  ['dop_v1_', '[\\da-f]{64}'],
  ['sntrys_', '[\\w+/=]{60,}'],
  ['sntryu_', '[\\da-f]{64}'],
  ['ATATT3', '[\\w=-]{100,}'],
  ['sk-proj-', '[\\w-]{48,300}'],
  ['pypi-AgE', '[\\w-]{50,}'],
  ['AGE-SECRET-KEY-1', '[A-Z\\d]{58}'],
  ...['glrt-', 'gldt-', 'glptt-'].map((beginning): [string, string] => [beginning, '[\\w-]{20,}']),
  ['whsec_', '[A-Za-z\\d+/]{32,}'],
  ['eyJ', '[\\w-]{10,2000}\\.eyJ[\\w-]{10,}\\.[\\w-]{20,}'],
];

const OTHER = new RegExp(`^(?:${OTHERS.map((parts) => parts.join('')).join('|')})`);
const findBeginnings = wordFinder([
  ...Object.values(BEGINNINGS).flatMap((list) => list.split(' ')),
  ...OTHERS.map(([beginning]) => beginning),
]);
const RUN = /(?:https:)?[\w+/=.-]{15,12000}/y;
/** A letter before a token makes it the tail of a word, unless that letter ends an escape: `\n`, `%3D` or a colour. */
const WITHIN_WORD = /(?<!\\|%[\dA-F]|[[;]\d\d?)[A-Za-z]$/;

interface Scanner {
  beginnings: string[];
  /** The length of the token that `run` begins with, or 0. */
  measure(run: string): number;
}

/** secretlint's own engine is asynchronous, and obeys comments that switch it off, so its rules are called directly. */
function scannerOf(name: string, beginnings: string): Scanner {
  let length = 0;
  const context = {
    createTranslator: () => () => '',
    report: ({ range: [start, end] }: { range: Span }): void => {
      if (start === 0) length = Math.max(length, end);
    },
  };
  const rule = rules.find(({ meta }) => meta.id === `@secretlint/secretlint-rule-${name}`);
  const handlers = rule?.create(context as never, { enableIDScanRule: true });
  return {
    beginnings: beginnings.split(' '),
    measure(content) {
      length = 0;
      handlers?.file?.({ content, filePath: 'text' } as never);
      return length;
    },
  };
}

let scanners: Scanner[] | undefined;

/** Some formats also fit names, such as npm's `npm_package_…` variables, or `xoxb-your-token` in a manual. */
function isMadeOfWords(token: string): boolean {
  const body = token.replace(/^[a-z]+[_-]/, '').replace(/(?<=[a-z]{3})\d{1,2}(?=[_-]|$)/g, '');
  const words = (/[a-z]/.test(body) ? body.split(/[_-]+|(?=[A-Z])/) : body.split(/[_-]+/)).filter(Boolean);
  const isWord = (word: string): boolean =>
    /^[a-z]{2,15}$/i.test(word) && (/[aeiouy]/i.test(word) || /^[a-z]{2,4}$/.test(word));
  return words.length > 1 && body.length >= 4 * words.length && words.every(isWord);
}

function tokenLength(run: string): number {
  scanners ??= Object.entries(BEGINNINGS).map(([name, beginnings]) => scannerOf(name, beginnings));
  const lengths = scanners.map((scanner) =>
    scanner.beginnings.some((each) => run.startsWith(each)) ? scanner.measure(run) : 0,
  );
  const length = Math.max(OTHER.exec(run)?.[0].length ?? 0, ...lengths);
  return isMadeOfWords(run.slice(0, length)) ? 0 : length;
}

export function tokenSpans(text: string): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const index of findBeginnings(text)) {
    if (index < done || WITHIN_WORD.test(text.slice(Math.max(index - 4, 0), index))) continue;
    RUN.lastIndex = index;
    const run = RUN.exec(text)?.[0];
    if (!run) continue;
    const token = run.slice(0, tokenLength(run));
    // A webhook keeps its host and route, which the graph needs.
    const kept = token.startsWith('https:') ? token.lastIndexOf('/') + 1 : 0;
    if (token) spans.push([index + kept, index + token.length]);
    // Passing over part of a long run keeps the work linear where the run is full of false beginnings.
    done = index + (token.length || Math.ceil(run.length / 64));
  }
  return spans;
}
