import { expect, test } from 'vitest';
import { builds } from '../../src/format/ops/image.ts';
import { render } from './support.ts';

test('extends, include, variants and profiles', async () => {
  const { rows, graph, edges } = await render({
    'compose.yaml': `include: [db/compose.yaml]
services:
  api: {extends: {file: common.yaml, service: base}, depends_on: [db]}
  tool: {build: ., profiles: [debug]}`,
    'common.yaml': 'services:\n  base: {image: "r/api:${TAG:?set it}"}',
    'compose.prod.yaml': 'services:\n  api: {image: "r/api:2"}\n  tool: !reset null',
    '.env': 'TAG=1.10\nPG=16',
    'db/compose.yaml': 'services:\n  db: {image: "${NAME}:${PG}"}',
    'db/.env': 'NAME=postgres\nPG=15',
  });
  expect(rows).toEqual([
    'default api r/api:1.10 .env:1',
    'default db postgres:16 .env:2',
    'default tool app-tool compose.yaml:4',
    'prod api r/api:2 compose.prod.yaml:2',
    'prod db postgres:16 .env:2',
  ]);
  expect(graph.containers[2].note).toContain('profile debug');
  expect(edges).toContain('prod/ComposeService/api DEPENDS_ON prod/ComposeService/db');
});

test('cycles, paths that leave the commit and a broken override are named', async () => {
  const { rows, problems } = await render({
    'compose.yaml': `include: [compose.yaml, ../outside.yaml]
services:
  a: {extends: b}
  b: {extends: a}`,
    'x/compose.yaml': 'services:\n  c: {image: "c:1"}',
    'x/compose.override.yaml': 'services: {c: [',
  });
  expect(rows.map((row) => row.includes(' ? '))).toEqual([true, true, true]);
  expect(problems.join('\n')).toMatch(
    /line 1 names a file that is not in the commit[\s\S]*extends it in turn[\s\S]*override.yaml: not valid YAML/,
  );
});

test('an alias bomb costs its file alone', async () => {
  const levels = Array.from({ length: 30 }, (_, i) => `x-${i + 1}: &a${i + 1} [*a${i}, *a${i}, *a${i}]`);
  const { rows, problems } = await render({
    'a/compose.yaml': ['x-0: &a0 [1]', ...levels, 'services: {a: {image: a}}'].join('\n'),
    'b/compose.yaml': 'services: {b: {image: "b:1"}}',
  });
  expect(rows).toEqual(['default b b:1 b/compose.yaml:1']);
  expect(problems).toEqual(['a/compose.yaml: its aliases expand to more than 200000 values']);
});

test('a secret is not read even where an image names it', async () => {
  const found = await render({
    '.env': 'API_TOKEN=walnut',
    'compose.yaml': 'services: {a: {image: "a:${API_TOKEN}", ports: ["$API_TOKEN"]}}',
  });
  expect(found.rows).toEqual(['default a a:${API_TOKEN} ? API_TOKEN is named like a secret']);
  expect(JSON.stringify(found.graph.nodes)).not.toContain('walnut');
});

test('what the repository shows that it builds', async () => {
  const found = await render(
    {
      'compose.yaml': 'services:\n  a: {build: ., image: "docker.io/shop/a:${TAG}"}\n  b: {image: redis}',
      '.github/workflows/ci.yml': `env: {REGISTRY: ghcr.io}
jobs:
  own:
    steps:
      - {id: meta, uses: docker/metadata-action@v5, with: {images: "\${{ env.REGISTRY }}/shop/c"}}
      - {uses: docker/build-push-action@v6, with: {tags: "\${{ steps.meta.outputs.tags }}"}}
      - run: docker build -t $REGISTRY/shop/d:$GITHUB_SHA -t \${{ secrets.HOST }}/e . && docker run -t redis
  other:
    steps:
      - {uses: actions/checkout@v4, with: {repository: vendor/f}}
      - run: docker build -t vendor/f .`,
    },
    { images: ['quay.io/shop/*'] },
  );
  expect(found.builds.map(({ image }) => image)).toEqual([
    'shop/a',
    'ghcr.io/shop/c',
    'ghcr.io/shop/d',
    'quay.io/shop/*',
  ]);
  const isBuilt = (image) => found.builds.some((build) => builds(build, image));
  expect(['index.docker.io/shop/a:1', 'quay.io/shop/x:1', 'quay.io/shopping/x', 'redis'].map(isBuilt)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test("a variant's own file of variables leaves in doubt what it sets otherwise", async () => {
  const { rows } = await render({
    'compose.yaml': 'services: {a: {image: "r/a:${A}"}, b: {image: "r/b:${B}"}}',
    'compose.prod.yaml': 'services: {a: {restart: always}}',
    '.env': 'A=dev\nB=1',
    '.env.prod': 'A=v2\nB=1',
  });
  expect(rows.filter((row) => row.startsWith('prod'))).toEqual([
    'prod a r/a:v2 ? A has this value only if Compose is run with --env-file .env.prod',
    'prod b r/b:1 .env:2',
  ]);
});

test('a service that gives no row is named', async () => {
  const { problems } = await render({ 'compose.yaml': 'services:\n  a:\n    image:\u00A0r/a\n  b: {restart: always}' });
  expect(problems).toEqual([
    'compose.yaml: the service a is bare text: each key needs a colon and a plain space',
    'compose.yaml: the service b has neither an image nor a build',
  ]);
});
