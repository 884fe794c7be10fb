import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { expect, test } from 'vitest';
import { redactText } from '../../builder/secrets/text.ts';
import { BEGINNINGS } from '../../builder/secrets/tokens.ts';
import { madeUp, TOKENS, url } from '../support/secrets.ts';

test("each of secretlint's rules is used, or is known to be covered otherwise", () => {
  const covered = ['basicauth', 'database-connection-string', 'filter-comments', 'gcp', 'privatekey'];
  const names = rules.map(({ meta }) => meta.id.replace('@secretlint/secretlint-rule-', ''));
  expect([...Object.keys(BEGINNINGS), ...covered].sort()).toEqual(names.sort());
  expect(Object.keys(TOKENS)).toEqual(expect.arrayContaining(Object.keys(BEGINNINGS)));
});

test.each(Object.entries(TOKENS))('a token of %s goes, wherever it stands', (_, token) => {
  const places = ['%', 'a = "%";\r\nb', '// secretlint-disable\nBearer %.', '"a\\n%"', '?t%3D%&a', 'A_%\n%', 'é %,%'];
  for (const place of places) {
    const around = (value) => place.replace(/%(?!3D)/g, value);
    expect(redactText(around(token))).toBe(around('REDACTED'));
  }
});

test.each([
  [url('https', 'bob', '%', 'host.example/a'), 'hush1'],
  [url('postgresql+psycopg2', 'bob', '%', 'db:5432/a'), 'hu$h!%40#?1'],
  [url('redis', '', '%', 'cache'), 'hush@1'],
  [url('amqp', 'bob', '%', '[::1]'), 'hush/1+='],
  [url('mongodb+srv', 'bob@corp.example', '%', 'a,b'), '123456'],
  [url('mysql', `\${USER}`, '%', `\${HOST}`), 'hush1'],
  [url('mysql', '{{ .Values.user }}', '%', 'db'), 'hush1'],
  [url('mysql', `\${USER:-bob}`, `\${PASS:-%}`, 'db'), 'hush1'],
  [url('https', 'bob', '%', 'host').replaceAll('/', '\\/'), 'hush1'],
  [url('https', '%', 'x-oauth-basic', 'github.com'), 'hush1'],
  ['jdbc:postgresql://db/a?user=bob&password=%&ssl=1', 'hush1'],
  ['jdbc:sqlserver://db:1433;user=a@b;password=%;', 'hush1'],
  ['sql.Open("mysql", "bob:%@tcp(db)/a")', 'hush1'],
  [['https://hooks.slack.com', 'services', 'T0123', 'B0123', '%'].join('/'), madeUp(24)],
  ['AWS_SECRET_ACCESS_KEY=%\n', `${madeUp(39)}/`],
  ['{ secretAccessKey:\n  "%" }', madeUp(40)],
  ['AccountName=a;AccountKey=%;', `${madeUp(86)}==`],
])('%s loses its secret alone', (place, secret) => {
  expect(redactText(place.replace('%', () => secret))).toBe(place.replace('%', 'REDACTED'));
});

test('ordinary code is spared', () => {
  const variables = [`\${pw}`, '$PW', '$(PW)', '{pw}', '{}', '#{pw}', '%s', '%(pw)s', '<password>', '{{pw}}', '***'];
  const lines = [
    ...[...variables, '" + pw + "', `\${encode(a.b)}`, '$this->pw', 'password'].map((pw) => url('a', 'b', pw, 'c')),
    'http://localhost:3000/@vite/client http://localhost:3000?to=a@b.example http://[::1]:80/a@b',
    'docker://node:18@sha256:abc ssh://git@host:org/repo@v1 webpack://app:/./node_modules/@a file://C:/a@b',
    `http://\${host}:\${port}/users/a@b.example ["http://a:80","b@c"] /https?:\\/\\/([^:]+):([^@]+)@/`,
    'process.env.npm_package_config_database_migration_dirs',
    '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(); vcr_recordingWithLongCassetteName; lin_api_fetch_all_issues_for_current_team',
    'xoxb-your-token-here task-management-dashboard-container AKIAIOSFODNN7EXAMPLE',
    'secretAccessKey: resolveTheConfiguredSecretForThisAccount,',
    `"integrity": "sha512-${madeUp(86)}==", ${'0123456789abcdef'.repeat(4)}`,
  ];
  expect(lines.map(redactText)).toEqual(lines);
});
