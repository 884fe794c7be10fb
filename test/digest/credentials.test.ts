import { expect, test } from 'vitest';
import { parseSettings } from '../../builder/settings/settings.ts';
import { Decoder } from '../../builder/source/decode.ts';

const decoderOf = (toml = '') => new Decoder(parseSettings(Buffer.from(toml)));
const decode = (path, text, toml) => decoderOf(toml).decode(path, Buffer.from(text));
const savings = (text) => [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`];
const KUBECONFIG = 'apiVersion: v1\nkind: Config\nusers:\n- name: a\n  user:\n    token: hush1\n';

test('credential files and their backups are withheld by name', () => {
  const names =
    `.aws/credentials home/.AWS/Credentials .kube/config prod.kubeconfig .streamlit/secrets.toml .secrets.toml
    .envs/.production/.postgres app.env.production app.env-prod env.local .dev.vars.staging .cargo/credentials.toml
    .gem/credentials .vault-token .s3cfg bob_accessKeys.csv secrets/db_password.txt .terraform.d/credentials.tfrc.json
    prod.env.bak prod.env~ #prod.env# terraform.tfvars.bak terraform.tfvars.2024-01-31 id_rsa.old id_rsa_backup tls.key.orig
    .netrc.bak.1 secrets.old.toml config/secrets.yml appsettings.secrets.json credentials.json.bak
    .env.dist.local secrets-prod.yaml secrets/prod.json secrets.dev.local.yaml terraform.tfvars.prod a.pkrvars.hcl netrc
    .pgpass_prod talosconfig rootkey.csv`.split(/\s+/);
  expect([...names, 'secrets copy 2.toml'].filter((name) => decode(name, 'a').kind !== 'withheld')).toEqual([]);
});

test('files that only sound like them are stored', () => {
  const names =
    `credentials.go secrets.py vite.env.d.ts app.env.ts env.ts secrets.example.toml app.env.sample id_rsa.pub
    docs/secrets.md .envs/README.md secrets/README secrets/store.go locales/en/credentials.json .npmrc auth.json
    notes.txt.bak kubeconfig.go environment.yml 1 ~ .bak bin/credentials external-secrets.yaml secrets-manager.yaml
    .env.d.ts .envoy.yaml env.list a.tfvars.example`.split(/\s+/);
  expect(names.filter((name) => decode(name, 'a').kind !== 'text')).toEqual([]);
});

test.each([
  ['deploy/cluster', KUBECONFIG],
  ['a.yaml', 'clusters:\n- cluster: {server: a}\nusers:\n- user:\n    client-key-data: >-\n      hush1\n'],
  ['a.json', JSON.stringify({ kind: 'Config', users: [{ user: { token: 'hush1' } }] })],
  ['ci/pull.yml', 'registry_auths:\n  r:\n    auth: hush1\n'],
  ['ci/registry.json', '{"auths":{"r":{"auth":"hush1"}}}'],
  ['aws.txt', '[default]\naws_secret_access_key = hush1\n'],
  ['shop-1234.json', '{"type":"authorized_user","client_id":"a","refresh_token":"hush1"}'],
  ['oauth.json', '{"web":{"client_id":"a","token_uri":"b","client_secret":"hush1"}}'],
  ['sp.json', '{"appId":"a","password":"hush1","tenant":"b"}'],
  ['state.json', '{"terraform_version":"1.9.0","lineage":"a1b2c3","resources":[]}'],
  ['.npmrc', '//registry.example.com/:_authToken=hush1\n'],
  ['web/.npmrc.bak', '_auth = "hush1"\n'],
  ['ci-registry', '//registry.example.com/:_password=hush1\n'],
  ['.npmrc.ci', '_authToken=hush1\n'],
  ['docker/env.list', '# Production\nA=hush1\n\nexport B=2\n'],
  ['secrets.sh', '#!/bin/sh\nexport A=hush1\n'],
  ['next-line.yaml', KUBECONFIG.replace(' hush1', '\n      hush1')],
  ['signing.json', `{"kty":"EC","d":"${'hush1'.repeat(5)}"}`],
  ['key.txt', 'PuTTY-User-Key-File-3: ssh-rsa\nhush1\n'],
  ['.yarnrc.yml', 'npmAuthToken: hush1\n'],
  ['auth.json', '{"github-oauth": {"github.com": "hush1"}}'],
  ['NuGet.Config', '<add key="ClearTextPassword" value="hush1" />'],
  ['.terraformrc', 'credentials "a" {\n  token = "hush1"\n}\n'],
  ['key.pem.bak', `Bag Attributes\n-----BEGIN ${'PRIVATE'} KEY-----\nhush1\n`],
])('%s is withheld for what it holds', (path, text) => {
  expect(savings(text).map((saved) => decode(path, saved).kind)).toEqual(['withheld', 'withheld']);
});

test.each([
  ['.npmrc', `engine-strict=true\nalways-auth=true\n//registry.example.com/:_authToken=\${NPM_TOKEN}\n`],
  ['template.yaml', KUBECONFIG.replace('hush1', '{{ .Values.token }}')],
  ['client.go', `// kind: Config\nvar c = Config{users: all, token: readToken}\n`],
  ['.github/workflows/secrets.yml', 'permissions:\n  id-token: write\njobs: {}\n'],
  [
    'values.yaml',
    `existingSecret: web-tls-2024-main\npassword: ""\na:\n  password: \${PW}\nb:\n  password:\n    c: d\n`,
  ],
  ['app.yml', 'usePassword: true\npassword: !vault |\n  a\nc:\n  password: /run/secrets/db\n'],
  ['package.json', '{"dependencies": {"@inquirer/password": "^4.0.1"}, "minPassword": 8}'],
  ['locales/de.yml', 'de:\n  multifactor_auths:\n    title: Zwei Faktoren\n  password: Passwort\n'],
  ['i18n/de.json', '{"password": "kennwort"}'],
  ['form.json', '{"password": "Kennwort", "newPassword": "New password"}'],
  ['res/layout/edit_credentials.xml', '<LinearLayout xmlns:android="a"/>'],
  ['a.config', '<add type="A, Culture=neutral, PublicKeyToken=adb9793829ddae60"/>'],
  ['labels.yml', 'password: "Enter a password"\nsecretKey: DATABASE_PASSWORD_V2\n'],
  ['settings.py', 'PASSWORD = env("DB_PASSWORD")\nRESET_PASSWORD = "reset_password"\nf("password", "confirm")\n'],
  ['db.js', 'a="b";host=c;password=d;e=`Host=a;Password=` + f + ";";g("Host=a;Password=<yours>;", "Bearer " + h);\n'],
  ['db.py', 'connect("a", host=b, password=c, d="e")\nf"host={a} password={b} c=d"\n'],
  ['chart.yaml', 'kind: Secret\ndata:\n  a: "{{ include "a.password" . }}"\n  b: op://vault/item/field\n'],
  ['login.py', 'password = read_password\n'],
])('%s is stored as it is', (path, text) => {
  expect(decode(path, text)).toEqual({ kind: 'text', bytes: Buffer.from(text) });
});

test.each([
  ['application.properties', 'spring.datasource.password=hush1\nb=c\n'],
  ['compose.yml', 'environment:\n  - DB_PASSWORD=hush1\n  - "B_PASSWORD=hush1"\nb: {password: hush1, c: d}\n'],
  ['pod.yaml', 'env:\n  - name: DB_PASSWORD\n    value: "hush1"\n  - name: B\n    value: c\n'],
  ['appsettings.json', '{"Db": "Host=a;Password=hush1;B=c", "Password": "hush1", "ApiKey": "hush1hush1hush1hush1"}'],
  ['settings.xml', '<server><password>hush1</password></server>\n<add key="DbPassword" value="hush1"/>\n'],
  ['Dockerfile', 'RUN echo "//registry.example.com/:_authToken=hush1" > .npmrc\n'],
  ['db.tf', 'a {\n  password = "hush1"\n}\nb {\n  password = random_password.db_2.result\n}\n'],
  ['run.sh', 'export DB_PASSWORD=hush1\nB_PASSWORD=`cat a`\necho password: wrong\n'],
  ['a.yml.j2', 'db_pass: hush1\nb:\n  password: &pw hush1\nc:\n  password: |\n    hush1\n'],
  ['application.yml', `password: \${PW:hush1}\n`],
  ['maven.xml', '<password>\n  hush1\n</password><password><![CDATA[hush1]]></password>\n'],
  ['a.ini', 'password = hush1 ; why\n'],
  ['db.Dockerfile', 'ENV DB_PASSWORD hush1\nENV A_PASSWORD=hush1 B=c\n'],
  ['.env.example', 'DB_PASSWORD=hush1\nDB_HOST=db\n'],
  ['a.service', 'Environment=API_TOKEN=hush1hush1hush1hush1\n'],
  ['redis.conf', '# requirepass is needed\nrequirepass hush1\n'],
  ['wp-config.php', "define('DB_PASSWORD', 'hush1');\n"],
  ['site/settings/prod.py', "SECRET_KEY = 'hush1hush1hush1hush1'\nDB = {'PASSWORD': 'hush1'}\n"],
  ['Db.cs', 'Open("Server=a;User Id=sa;Password=hush1;B=c", "Pwd=hush1;Uid=a");\n'],
  ['db.go', 'open("host=a password=hush1 dbname=c", "a:hush1@unix(/a)/b", "jdbc:oracle:thin:a/hush1@b")\n'],
  ['a.http', 'Authorization: Bearer hush1hush1hush1hush1\nAuthorization: Basic hush1hush1hush1\n'],
  ['get.sh', 'curl -s -u bob:hush1 https://example.com/a?page=2&access_token=hush1hush1hush1hush1\n'],
  ['.gitmodules', 'url = https://hush1hush1hush1hush1@example.com/a\nb = ssh://git@example.com/a\n'],
  ['setup.sh', `cat > config <<END\n${KUBECONFIG}END\n`],
  ['patch.yaml', '- op: replace\n  path: /stringData/a\n  value: hush1\n'],
  [
    'runbook.md',
    'Apply:\n```yaml\nkind: Secret\ndata:\n  a: hush1\n```\nThen\n```\nkind: ConfigMap\ndata:\n  a: b\n```\n',
  ],
])('%s loses its passwords alone', (path, text) => {
  for (const saved of savings(text)) {
    expect(String(decode(path, saved).bytes)).toBe(saved.replace('\uFEFF', '').replace(/(hush1)+/g, 'REDACTED'));
  }
});

test.each([
  'patches:\n- path: ./p/a.yaml\n  target: {kind: Secret}\n- path: b.yaml\n  target: {kind: Deployment}\n',
  'patchesJson6902:\n- target:\n    kind: "(Secret|ConfigMap)"\n  path: ../k/p/a.yaml\n',
  'resources: [broken\npatches:\n- path: p/a.yaml\n  target:\n    kind: Secret\n',
])('a patch file of a Secret is withheld: %j', (text) => {
  const decoder = decoderOf();
  decoder.secrets.learn('k/kustomization.yaml', text);
  const kinds = ['k/p/a.yaml', 'k/p/a.yaml.orig', 'k/b.yaml'].map(
    (path) => decoder.decode(path, Buffer.from('a')).kind,
  );
  expect(kinds).toEqual(['withheld', 'withheld', 'text']);
});

test.each([
  ...[
    "'./a/tokens/'",
    "'a\\tokens'",
    "'.\\a\\tokens\\'",
    '"a\\tokens"',
    "'a//tokens/./'",
    "' A/Tokens '",
    "'/a/tokens'",
  ],
  ...["'a\\tokens\\*\\*.json'", "'a/{keys,tokens}/'", "'a/tokens/[id]/k.json'"],
])('the pattern %s withholds its files, and their backups', (pattern) => {
  const paths = ['a/tokens/[id]/k.json', 'a/tokens/[id]/k.json.bak', 'b/a/tokens/[id]/k.json'];
  const kinds = paths.map((path) => decode(path, 'a', `[secrets]\nwithhold = [${pattern}]`).kind);
  expect(kinds).toEqual(['withheld', 'withheld', 'text']);
});

test.each(['../a', 'C:\\code\\a', '~/a'])('the pattern %s is refused, since it can fit nothing', (pattern) => {
  expect(() => decoderOf(`[secrets]\nwithhold = ['${pattern}']`)).toThrow(
    'secrets.withhold.0 must be a path from the root',
  );
});
