import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generatorInputs } from '../../builder/secrets/generators.ts';
import { parseSettings } from '../../builder/settings/settings.ts';
import { Decoder } from '../../builder/source/decode.ts';
import { askText, digestDir } from '../support/digest.ts';
import { repository } from '../support/repository.ts';

const decode = (path, text, toml = '') => new Decoder(parseSettings(Buffer.from(toml))).decode(path, Buffer.from(text));
const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: keep1\n';
const JSON_SECRET = { kind: 'Secret', metadata: { name: 'keep1' }, data: { keep2: 'hush1' } };
const KEY = `-----BEGIN PRIVATE KEY-----\n${'hush'.repeat(16)}\nhush==\n-----END PRIVATE KEY-----\n`;

/** Each `hush` must go, and each `keep` must stay on its line. */
const REDACTED = {
  'plain.yaml': `${SECRET}data:\n  keep2: hush1\nstringData:\n  keep3: "hush2"\n  keep4: 'hush # hush3'\ntype: keep5\n`,
  'kind-last.yaml': 'data:\n  keep1: hush1\nkind: "secret"\n',
  'multiline.yaml': `${SECRET}stringData:\n  keep2: |\n    hush1: hush2\n\n    hush3\n  keep3: hush4\n    hush5\n  keep4: >-\n    hush6\n`,
  'comments.yaml': `${SECRET}data:\n  # was: hush1\n  keep2: hush2 # hush3\n  # hush4\n# keep3\ntype: keep4\n`,
  'documents.yaml': `kind: ConfigMap\ndata:\n  a: keep2\n---\n${SECRET}data: {keep3: hush1}\n--- # keep4\nkind: ConfigMap\ndata: {a: keep5}\n`,
  'list.yaml':
    'kind: List\nitems:\n- kind: Secret\n  data:\n    keep1: hush1\n- kind: ConfigMap\n  data:\n    a: keep2\n',
  'secret-list.yaml': 'kind: SecretList\nitems:\n- data:\n    keep1: hush1\n',
  'anchors.yaml':
    'a: &a hush1\nb: &b {keep1: hush2}\nc: &c {kind: Secret}\nd:\n  <<: *c\n  data:\n    keep2: *a\n    <<: *b\n',
  'applied.yaml': `${SECRET}  annotations:\n    note: keep2\n    kubectl.kubernetes.io/last-applied-configuration: |\n      {"data":{"a":"hush1"},"kind":"Secret"}\n`,
  'pretty.json': JSON.stringify(
    { kind: 'List', items: [JSON_SECRET, { kind: 'ConfigMap', data: { a: 'keep3' } }] },
    null,
    '\t',
  ),
  'compact.json': JSON.stringify({
    ...JSON_SECRET,
    metadata: { annotations: { 'a/last-applied-configuration': '{"a":"hush2"}' } },
  }),
  'truncated.json': JSON.stringify(JSON_SECRET, null, 2).slice(0, -6),
  'lines.json': `${JSON.stringify(JSON_SECRET).replace('keep2', 'a')}\n`.repeat(2),
  'helm.yaml': `{{- if .Values.keep0 }}\n${SECRET}data:\n  keep2: {{ .Values.keep3 | b64enc }}\n{{- if .Values.keep4 }}\n  keep5: {{ "hush1" | b64enc }}\n{{- end }}\n  keep6: hush2\ntype: keep7\n{{- end }}\n`,
  'broken.yaml': `${SECRET}stringData:\n\tkeep2: hush1\nkeep3: "hush2\ntype: keep4\n`,
  'embedded.yaml': 'extra:\n  - |\n    kind: Secret\n    stringData:\n      keep1: hush1\nother: keep2\n',
  'apply.sh': `kubectl apply -f - <<END\n${SECRET}stringData:\n  keep2: hush1\nEND\n\necho keep3\n`,
  'kustomization.yaml':
    'secretGenerator:\n- name: keep1\n  literals:\n  - keep2=hush1\n  - "keep3=hush2"\nconfigMapGenerator:\n- literals: [a=keep4]\n',
  'patch/kustomization.yaml':
    'patches:\n- target: {kind: Secret, name: keep1}\n  patch: |\n    - {op: add, path: /data/a, value: hush1}\n',
  'broken/kustomization.yaml': 'resources: [keep1\nsecretGenerator:\n- literals:\n  - keep2=hush1\n  name: keep3\n',
  'account.json': JSON.stringify({ private_key: KEY, client: 'keep1' }, null, 2),
  'signer.py': `KEY = """${KEY}"""\nkeep1()\n`,
  'cut.txt': `keep1\n${KEY.split('\n').slice(0, 2).join('\n')}\nand keep2\n`,
};

const kept = (text) => text.split('\n').map((line) => line.match(/keep\d/g));

test.each(Object.entries(REDACTED))('%s loses its values, and nothing else', (path, text) => {
  for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
    const { bytes, redacted } = decode(path, saved);
    const stored = Buffer.from(bytes).toString();
    expect(stored).not.toContain('hush');
    expect(kept(stored)).toEqual(kept(text));
    expect(redacted).toBe(true);
  }
});

test('redacted JSON is still JSON', () => {
  const stored = JSON.parse(Buffer.from(decode('a.json', JSON.stringify(JSON_SECRET)).bytes).toString());
  expect(stored).toEqual({ ...JSON_SECRET, data: { keep2: 'REDACTED' } });
});

test.each([
  ['.env.example', 'A=1\n'],
  ['sealed.yaml', 'kind: SealedSecret\ndata:\n  a: b\n'],
  ['release.yaml', 'valuesFrom:\n- kind: Secret\n  name: a\ndata:\n  a: b\n'],
  ['pem.ts', "const head = '-----BEGIN PRIVATE KEY-----';\nconst tail = '-----END PRIVATE KEY-----';\n"],
  ['cert.pem', '-----BEGIN CERTIFICATE-----\nabcd\n-----END CERTIFICATE-----\n'],
])('%s is stored as it is', (path, text) => {
  expect(decode(path, text)).toEqual({ kind: 'text', bytes: Buffer.from(text) });
});

test('files are withheld by name, by content and by setting', () => {
  const names = [
    '.env',
    'a/.env.production',
    '.envrc',
    'prod.env',
    'x.auto.tfvars',
    'a.tfvars.json',
    'a.tfstate.backup',
    'id_rsa',
    'TLS.KEY',
  ];
  expect(names.filter((name) => decode(name, 'a').kind !== 'withheld')).toEqual([]);
  expect(decode('deploy_key', KEY)).toEqual({ kind: 'withheld', reason: 'a private key' });
  const toml = '[secrets]\nwithhold = ["vault/"]\nallow = [".env.test"]';
  expect(['a/vault/b', '.env.test', '.env'].map((path) => decode(path, 'a', toml).kind)).toEqual([
    'withheld',
    'text',
    'withheld',
  ]);
});

test("a secretGenerator's files are found, and a configMapGenerator's are not", () => {
  const text = `secretGenerator:\n- name: a\n  envs:\n  - db.properties # note\n  files: ["tls=../tls.txt", token]\n- env: old.txt\n  name: b\nconfigMapGenerator:\n- envs: [open.txt]\n`;
  for (const saved of [text, text.replaceAll('\n', '\r\n')]) {
    expect(generatorInputs('k/kustomization.yaml', saved)).toEqual([
      'k/db.properties',
      'tls.txt',
      'k/token',
      'k/old.txt',
    ]);
  }
});

test('no secret reaches an answer, the snapshot or the cache', async () => {
  const files = {
    '.env': 'A=hush1\n',
    'k/kustomization.yaml': 'secretGenerator:\n- name: a\n  envs: [db.properties]\n',
    'k/db.properties': 'B=hush2\n',
    'secret.yaml': Buffer.from(`\uFEFF${SECRET}data:\n  a: hush3\n`, 'utf16le'),
    'signer.ts': `export const keep2 = sign(\`${KEY}\`);\n`,
  };
  const report = await digestDir(repository(files).dir, { checker: false });
  expect(report.skipped.map(({ path }) => path)).toEqual(['.env', 'k/db.properties', 'secret.yaml', 'signer.ts']);
  expect(await askText(report, 'grep', { pattern: 'keep' })).toMatch(/secret\.yaml:4[\s\S]*signer\.ts:1/);
  expect(await askText(report, 'grep', { pattern: 'hus' })).not.toContain('hush');
  const stored = readdirSync(report.store, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const everything = Buffer.concat(stored.map((entry) => readFileSync(join(entry.parentPath, entry.name))));
  expect([everything.includes('"keep2"'), everything.includes('hush')]).toEqual([true, false]);
});
