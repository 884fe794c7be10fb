// Secrets with no format of their own, which the words before them give away in any file: `Bearer …`, `AccountKey=…`.
import { isGenerated, isLiteral, type Span } from './spans.ts';
import { wordFinder } from './words.ts';

interface Phrase {
  /** The ways that the phrase begins, parted by `|`. */
  words: string;
  /** Matches from the start of a word. Its first group is the secret. */
  pattern: RegExp;
  accepts?: (value: string) => boolean;
}

const isCloudKey = (value: string): boolean =>
  !/^(?:[a-z]{2,}|[A-Z][a-z]{2,})(?:[A-Z][a-z]{2,})+$|EXAMPLEKEY$/.test(value);

const PHRASES: Phrase[] = [
  {
    words: 'ccessKey|ccess_key|ccess_Key|ccesskey|CCESS_KEY|CCESSKEY|AWSSecretKey',
    pattern: /\w{1,12}["']?\]?\s{0,40}(?::=?|=>?|,|value:| )\s{0,40}["']?([A-Za-z\d/+]{40})(?![\w/+=(])/dy,
    accepts: isCloudKey,
  },
  { words: 'AccountKey=|SharedAccessKey=', pattern: /\w+=([A-Za-z\d/+]{40,}=*)/dy, accepts: isCloudKey },
  // WireGuard's keys.
  { words: 'PrivateKey =|PrivateKey=|PresharedKey', pattern: /\w{1,12} ?= ?([A-Za-z\d/+]{43}=)/dy },
  { words: 'Bearer ', pattern: /\w+ ([\w+/~.-]*[\w+/~-]=*)/dy, accepts: isGenerated },
  { words: 'Basic ', pattern: /(?<=uthorization\W{1,6})\w+ ([A-Za-z\d+/]{12,}=*)(?![\w.(])/dy },
  { words: 'curl ', pattern: /curl (?:[^\n|;]{0,200}? )?(?:-u|--user) ["']?[\w.@-]+:([^\s"'`$]+)(?=[\s"'])/dy },
  { words: 'requirepass |masterauth ', pattern: /(?<=^|--)\w+ "?([^\s"']+)"?(?=\r?$| --)/dmy },
  { words: 'jdbc:oracle:', pattern: /jdbc:oracle:\w+:\w+\/([^\s"'@]{1,200})@/dy },
  // A URL within another's query.
  { words: '%3A%2F%2F', pattern: /%3A%2F%2F[\w.-]{0,80}%3A((?:[\w.~-]|%25){1,200})%40/dy },
  { words: '/api/webhooks/', pattern: /(?<=discord(?:app)?\.com)\/api\/webhooks\/\d+\/([\w-]{60,})/dy },
  // A connection string, as ADO.NET, ODBC or libpq takes it. The quote before it tells it from assignments in code.
  {
    words: 'Password=|password=|Pwd=|pwd=|PWD=',
    pattern:
      /(?:(?<=["'`](?:[\w ]{1,30}=[^;"'`\n]{0,200};){1,12} ?)|(?<=["'`])(?=[^;"'\n]{1,200};[\w ]{1,30}=)|(?<=["'`](?:\w{1,30}=[^\s"'`,;]{1,200} ){1,12}))\w+=(?!<)([^\s;"'`\\]{1,200})(?=[\s;"'`])/dy,
  },
  // A PEM private key in base64, as kubeconfigs and charts' values hold it.
  {
    words: 'LS0tLS1CRUdJTi',
    pattern: /([A-Za-z\d+/]{60,}=*)/dy,
    accepts: (value) => Buffer.from(value.slice(0, 60), 'base64').includes('PRIVATE KEY'),
  },
];

const BY_WORD = PHRASES.flatMap((phrase) => phrase.words.split('|').map((word) => ({ ...phrase, word })));
const findWords = wordFinder(BY_WORD.map(({ word }) => word));

export function phraseSpans(text: string): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const at of findWords(text)) {
    for (const { word, pattern, accepts = isLiteral } of BY_WORD) {
      if (at < done || !text.startsWith(word, at)) continue;
      pattern.lastIndex = at;
      const span = pattern.exec(text)?.indices?.[1];
      if (span && accepts(text.slice(...span))) spans.push(span);
      if (span) done = span[1];
    }
  }
  return spans;
}
