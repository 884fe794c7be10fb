// Freezes the demo's store, with its index, a token and its answers, as test/fixtures/format-N. Run it once for a format, before its release.
//   npm run build && npx tsx scripts/freeze-store.ts
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { git } from '../bench/corpora.ts';
import { digest } from '../builder/digest/index.ts';
import { refreshIndex } from '../builder/publish/index/refresh.ts';
import { objectsAt } from '../builder/store/location.ts';
import { storeScope, storeSource } from '../cli/common/source.ts';
import { createToken } from '../cli/tokens/records.ts';
import { FORMAT_VERSION } from '../src/format/snapshot.ts';
import { verbs } from '../src/verbs/index.ts';
import { makeShop } from './demo/shop.ts';

type Question = { plane: string; verb: string; input: Record<string, unknown> };

const ADDED: Question[] = [
  { plane: 'api', verb: 'snippet', input: { name: 'rounded' } },
  { plane: 'api', verb: 'uses', input: { name: 'order_total' } },
  { plane: 'api', verb: 'services', input: {} },
  { plane: 'api', verb: 'overview', input: {} },
  { plane: 'api', verb: 'unused', input: {} },
  { plane: 'api', verb: 'history', input: { name: 'shop/pricing.py:15' } },
  { plane: '*', verb: 'grep', input: { pattern: 'tax_on' } },
];

const fixture = `test/fixtures/format-${FORMAT_VERSION}`;
if (existsSync(fixture)) throw new Error(`${fixture} exists. Delete it first, but only if no release has that format.`);
const work = mkdtempSync(join(tmpdir(), 'edgeplane-freeze-'));
const [store, dir] = [join(work, 'store'), join(work, 'api')];
await makeShop(work, store);

// One more commit makes the head of `api` a patch.
appendFileSync(
  join(dir, 'shop/pricing.py'),
  '\n\ndef rounded(cents: int) -> int:\n    return tax_on(cents) // 10 * 10\n',
);
git(dir, 'commit', '-qam', 'Round the tax');
if (!(await digest({ dir, store, plane: 'api' })).snapshot.base) throw new Error('The head of api is no patch.');

await refreshIndex(store);
const { token } = await createToken(objectsAt(store), {
  name: 'frozen',
  level: 'everything',
  planes: ['api'],
  expires: null,
});

const source = storeSource(await storeScope(store));
const earlier: Question[] = JSON.parse(readFileSync('test/fixtures/format-1/answers.json', 'utf8'));
const answers: string[] = [];
for (const { plane, verb: name, input } of [...earlier, ...ADDED]) {
  const verb = verbs.find((each) => each.name === name);
  if (!verb) throw new Error(`There is no verb ${name}.`);
  const answer = JSON.parse((await source.ask(verb, plane, input, 'json')).body);
  // An age depends on the clock, and not on the store.
  delete answer.age;
  answers.push(JSON.stringify({ plane, verb: name, input, answer }));
}
const listed = await objectsAt(store).list('');
const files = Object.fromEntries(
  listed.filter(({ key }) => !key.startsWith('cache/')).map(({ key }) => [key, readFileSync(join(store, key))]),
);
mkdirSync(fixture);
writeFileSync(join(fixture, 'store.zip'), zipSync({ ...files, 'token.txt': Buffer.from(token) }, { level: 9 }));
writeFileSync(join(fixture, 'answers.json'), `[\n${answers.join(',\n')}\n]\n`);
rmSync(work, { recursive: true });
