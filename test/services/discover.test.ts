import { expect, test } from 'vitest';
import { renderOps } from '../../builder/ops/index.ts';
import { Repository } from '../../builder/ops/repository/repository.ts';
import { discoverServices } from '../../builder/services/discover/index.ts';
import { parseSettings } from '../../builder/settings/settings.ts';
import { treeOf } from '../../builder/source/tree.ts';

async function read(files, served = []) {
  const settings = parseSettings(files['edgeplane.toml'] && Buffer.from(files['edgeplane.toml']));
  const commit = { tree: treeOf(files), names: ['shop'], settings };
  const ops = await renderOps(commit);
  const repository = new Repository(commit);
  const services = await discoverServices({ repository, ...ops, served, settings });
  return { services, ops, problems: [...ops.problems, ...repository.problems].map(({ reason }) => reason) };
}

/** Each service as `folder | images | sources | hosts`, by its name. */
async function found(files, served) {
  const { services } = await read(files, served);
  const line = ({ folder, images, sources, hosts }) =>
    [folder || '.', images, sources, hosts].join(' | ').replace(/[ |]+$/, '');
  expect(new Set(services.map(({ name }) => name)).size).toBe(services.length);
  return Object.fromEntries(services.map((service) => [service.name, line(service)]));
}

const npm = (name, ...needs) =>
  JSON.stringify({ name, dependencies: Object.fromEntries(needs.map((each) => [each, 'workspace:*'])) });
const main = (...imports) =>
  `package main\nimport (\n${imports.map((path) => `"${path}"\n`).join('')})\nfunc main() {}\n`;
const PLAIN = 'FROM node\nCOPY . .\nCMD ["node", "a.js"]\n';
const deployment = (name, image) =>
  `apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: ${name}}\nspec: {template: {spec: {containers: [{name: c, image: "${image}"}]}}}\n`;

test('Dockerfiles of a workspace, wherever they lie, and those that are no service', async () => {
  expect(
    await found({
      'package.json': npm('root'),
      'apps/web/package.json': npm('@s/web', '@s/ui'),
      'apps/web/Dockerfile': PLAIN,
      'apps/web/Dockerfile.dev': 'FROM node\nCOPY . .\nCMD npm run dev',
      'apps/web/Dockerfile.cypress': 'FROM cypress/included\nCOPY . .\nCMD cypress run',
      'apps/orders/package.json': npm('@s/orders', '@s/money'),
      'docker/orders.Dockerfile':
        'FROM node\r\nCOPY . .\r\nRUN pnpm \\\r\n  --filter @s/orders... build\r\nCMD pnpm start',
      'apps/mail/a.py': '',
      'apps/mail/Dockerfile': 'FROM python\nCOPY ["apps/mail", "/app"]\nCOPY proto/mail.proto /p/\nCMD python a.py',
      'apps/mail/Dockerfile.worker': 'FROM python\nCOPY apps/mail /app\nCMD celery worker',
      'proto/mail.proto': '',
      'packages/ui/package.json': npm('@s/ui', '@s/money'),
      'packages/money/package.json': npm('@s/money'),
      'docker/base/Dockerfile': 'FROM node\nRUN apt-get install git',
      'docker/any/Dockerfile': 'FROM node\nARG SERVICE\nCOPY . .\nWORKDIR /apps/$SERVICE\nCMD npm start',
      '.devcontainer/Dockerfile': PLAIN,
      'test/Dockerfile': PLAIN,
    }),
  ).toEqual({
    mail: 'apps/mail |  | proto/mail.proto',
    'mail-worker': 'apps/mail',
    orders: 'apps/orders |  | docker/orders.Dockerfile,packages/money',
    web: 'apps/web |  | packages/money,packages/ui',
  });
});

test('the targets of one Dockerfile are the programs of a Go module, each with what it imports', async () => {
  const files = {
    'go.mod': 'module x.io/shop\n',
    'cmd/api/main.go': main('x.io/shop/internal/orders'),
    'internal/orders/a.go': 'package orders\nimport "x.io/shop/internal/db"\n',
    'internal/db/a.go': 'package db\n',
  };
  const stage = (name) =>
    `FROM src AS build-${name}\nRUN go build -o /${name} ./cmd/${name}\nFROM scratch AS ${name}\nCOPY --from=build-${name} /${name} /\nCMD ["/${name}"]\n`;
  const head = 'FROM golang AS src\nCOPY . .\n';
  expect(await found({ ...files, Dockerfile: head + stage('api') })).toEqual({ shop: '.' });
  expect(
    await found({
      ...files,
      'cmd/mailer/main.go': main('x.io/shop/internal/db'),
      Dockerfile: head + stage('api') + stage('mailer'),
    }),
  ).toEqual({
    api: 'cmd/api |  | Dockerfile,internal/db,internal/orders',
    mailer: 'cmd/mailer |  | Dockerfile,internal/db',
  });
});

test('Compose: one folder as two services, mounted code, and an image whose tags are the services', async () => {
  expect(
    await found({
      'compose.yaml': `services:
  worker: {build: site, command: celery worker}
  site: {build: site, ports: ["80:80"], image: acme/site}
  migrate: {build: site, command: migrate}
  a: {build: {context: ., dockerfile: a/Dockerfile}, image: "acme/all:1-a"}
  b: {build: docker/go, volumes: ["./go:/src"], working_dir: /src/b, image: "acme/all:1-b"}
  db: {image: postgres}`,
      'site/Dockerfile': PLAIN,
      'site/a.js': '',
      'a/Dockerfile': 'FROM node\nCOPY a/ .',
      'a/a.js': '',
      'docker/go/Dockerfile': 'FROM golang\nCMD air',
      'go/b/go.mod': 'module b\nreplace c => ../c\n',
      'go/c/go.mod': 'module c\n',
    }),
  ).toEqual({ a: 'a', b: 'go/b |  | docker/go/Dockerfile,go/c', site: 'site | acme/site', worker: 'site' });
});

test('images from a matrix, a Makefile, a loop, Tilt and Skaffold; a base image is no service', async () => {
  const folders = ['a', 'b', 'c', 'd', 'e', 'f', 'g'];
  expect(
    await found({
      ...Object.fromEntries(
        folders.flatMap((name) => [
          [`${name}/Dockerfile`, PLAIN.replace('node', 'acme/common')],
          [`${name}/a.js`, ''],
        ]),
      ),
      'common/Dockerfile': PLAIN,
      '.github/workflows/ci.yml': `env: {OWNER: ghcr.io/acme}
jobs:
  build:
    strategy: {matrix: {name: [a], include: [{name: b}]}}
    steps:
      - uses: docker/build-push-action@v6
        with: {context: "\${{ matrix.name }}", tags: "\${{ env.OWNER }}/x-\${{ matrix.name }}:\${{ github.sha }}"}`,
      Makefile:
        'OWNER ?= acme\nall:\n\tcd c && docker build --pull -t $(OWNER)/see:$(TAG) -t scratch-tag .\n\tdocker build -t acme/common common\n',
      'scripts/build.sh':
        'for s in d e; do\n  docker build -t "acme/$s-svc" \\\n    -f $s/Dockerfile $s && echo done\ndone\n',
      Tiltfile: "docker_build('acme/eff', 'f')\n",
      'skaffold.yaml': 'apiVersion: skaffold/v4beta1\nbuild: {artifacts: [{image: acme/gee, context: g}]}',
    }),
  ).toEqual({
    a: 'a | ghcr.io/acme/x-a',
    b: 'b | ghcr.io/acme/x-b',
    c: 'c | acme/see',
    d: 'd | acme/d-svc',
    e: 'e | acme/e-svc',
    f: 'f | acme/eff',
    gee: 'g | acme/gee',
  });
});

test('builds with no Dockerfile: Jib, Spring Boot, Aspire, ko, Bazel and a Procfile', async () => {
  expect(
    await found({
      'settings.gradle': "include 'orders', 'money'",
      'orders/build.gradle':
        "plugins { id 'com.google.cloud.tools.jib' }\njib { to { image = \"acme/${project.name}:$version\" } }\ndependencies {\n implementation project(':money')\n}",
      'orders/src/main/java/A.java': '',
      'money/build.gradle': '',
      'money/src/main/java/M.java': '',
      'shop-vets/pom.xml': '<project><artifactId>shop-vets</artifactId></project>',
      'shop-vets/src/main/java/com/example/A.java': '@SpringBootApplication\nclass A {}',
      'shop-vets/src/main/resources/application.yml': 'spring:\n  application:\n    name: Vets',
      'Host/Host.csproj': '<Project/>',
      'Host/Program.cs':
        'var b = DistributedApplication.CreateBuilder(args);\nb.AddProject<Projects.Basket_API>("basket-api");\n// b.AddProject<Projects.Bus>("bus");',
      'Basket.API/Basket.API.csproj':
        '<Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup><ProjectReference Include="..\\Bus\\Bus.csproj"/></ItemGroup></Project>',
      'Bus/Bus.csproj': '<Project/>',
      'hook/go.mod': 'module x.io/hook\n',
      'hook/main.go': main(),
      'k8s/hook.yaml': deployment('hook', 'ko://x.io/hook'),
      'pay/BUILD.bazel':
        'go_binary(name = "pay", deps = ["//money:lib"])\noci_image(name = "i")\noci_push(repository = "acme/pay")',
      'blog/Procfile': 'web: gunicorn a\nworker: rq worker\nrelease: migrate',
    }),
  ).toEqual({
    'basket-api': 'Basket.API |  | Bus | basket-api',
    blog: 'blog',
    'blog-worker': 'blog',
    hook: 'hook | ko://x.io/hook',
    orders: 'orders | acme/orders | money',
    pay: 'pay | acme/pay | money',
    vets: 'shop-vets |  |  | vets',
  });
});

test('with no build, a service is the package above its routes, and a lone one is named for its plane', async () => {
  const files = { 'server/package.json': npm('server', 'routes'), 'routes/package.json': npm('routes') };
  const served = ['server/a.js', 'routes/a.js', 'examples/a.js'];
  expect(await found(files, served)).toEqual({ shop: 'server |  | routes' });
  const rust = {
    'pay/Cargo.toml': '[package]\nname = "pay"\n[dependencies]\nm = { path = "../m" }',
    'm/Cargo.toml': '[package]\nname = "m"',
  };
  expect(await found({ ...files, ...rust }, [...served, 'pay/src/main.rs'])).toEqual({
    pay: 'pay |  | m',
    server: 'server |  | routes',
  });
  expect(await found(files)).toEqual({});
});

test("an image that only manifests name is tied by its name, unless it may be someone else's", async () => {
  const names = ['carts', 'redis', 'vault', 'unleash'];
  expect(
    await found({
      ...Object.fromEntries(
        names.flatMap((name) => [
          [`${name}/Dockerfile`, PLAIN],
          [`k8s/${name}.yaml`, deployment(name, `acme/${name}:1`)],
        ]),
      ),
      'carts/a.js': '',
      'redis/a.js': '',
      'unleash/a.js': '',
      'unleash/Dockerfile': PLAIN.replace('node', 'acme/unleash:2'),
    }),
  ).toEqual({ carts: 'carts | acme/carts', redis: 'redis', unleash: 'unleash', vault: 'vault' });
});

test('edgeplane.toml renames, adds to, adds and drops a service, and says what it cannot apply', async () => {
  const files = {
    ...Object.fromEntries(['a', 'b', 'c', 'old'].map((name) => [`${name}/Dockerfile`, PLAIN])),
    'jobs/a.py': '',
    'edgeplane.toml': `[manifests]\nignore = ["old/"]
[services.billing]\nfolder = './a/'\nimages = ["docker.io/Acme/Bill:1"]\nhosts = ["Pay"]
[services.b]\nsources = ['.\\jobs']
[services.c]\nignore = true
[services.jobs]\nfolder = "jobs"
[services.typo]\nhosts = ["x"]
[services.gone]\nfolder = "nowhere"`,
  };
  expect(await found(files)).toEqual({ billing: 'a | acme/bill |  | pay', b: 'b |  | jobs', jobs: 'jobs' });
  expect((await read(files)).problems).toEqual([
    'services.typo names no service that was found (a, b, c); give its folder',
    'services.gone has the folder "nowhere", which is not in the commit',
  ]);
  const refusal = (text) => () => parseSettings(Buffer.from(text));
  expect(refusal('[services.a]\nfolder = "../a"')).toThrow('services.a.folder must be a path from the root');
  expect(refusal('[services.a]\nimage = "a"')).toThrow('services.a has no setting "image"');
  expect(refusal('[[services]]\nname = "a"')).toThrow('services must be a table, as in [services.billing]');
  expect(refusal('[environments]\nprod = "a"')).toThrow('environments.prod must be a list');
});

test('a variant that adds a tool or a test run names no environment, and edgeplane.toml has the last word', async () => {
  const files = {
    'compose.yaml': 'services: {api: {image: "api:1"}}',
    'compose.zipkin.yaml': 'services: {zipkin: {image: zipkin}, api: {environment: {ZIPKIN: zipkin}}}',
    'compose.tests.yaml': 'services: {runner: {image: k6}}',
    'compose.eu.yaml': 'services: {api: {image: "api:2"}}',
    'compose.prod.yaml': 'services: {proxy: {image: caddy}}',
    'live/a.yaml': deployment('a', 'a:1'),
    'chart/Chart.yaml': 'name: c\nversion: 1.0.0',
    'chart/templates/a.yaml': deployment('c', 'c:1'),
  };
  const rows = async (toml) => {
    const { ops, problems } = await read({ ...files, 'edgeplane.toml': toml });
    return [
      ...ops.graph.containers.map(({ environment, image }) => `${environment} ${image}`).sort(),
      ...problems,
    ].join(', ');
  };
  expect(await rows('')).toBe(
    'default a:1, default api:1, default c:1, default k6, default zipkin, eu api:2, prod api:1, prod caddy',
  );
  expect(
    await rows(
      '[manifests]\nignore = ["compose.{eu,prod,tests}.yaml", "chart/"]\n[environments]\nlive = ["live/"]\ntraced = ["compose.zipkin.yaml"]\nqa = ["qa/"]',
    ),
  ).toBe(
    'default api:1, live a:1, traced api:1, traced zipkin, environments.qa fits no file that a deployment starts from',
  );
});

test('one image that runs a whole system is the folders that its workloads are named for', async () => {
  const files = { 'package.json': npm('all'), 'apps/auth/a.ts': '', 'apps/cart/a.ts': '', 'libs/a.ts': '' };
  const compose =
    'services: {base: {build: ., image: acme/all}, auth: {image: acme/all}, cart-service: {image: acme/all}}';
  expect(await found({ ...files, Dockerfile: PLAIN, 'compose.yaml': compose })).toEqual({
    auth: 'apps/auth | acme/all | Dockerfile,compose.yaml,libs,package.json',
    'cart-service': 'apps/cart | acme/all | Dockerfile,compose.yaml,libs,package.json',
  });
  const projects = {
    a: { type: 'application', root: 'apps/auth' },
    b: { type: 'application', root: 'apps/cart' },
    c: { type: 'library', root: 'libs' },
  };
  expect(await found({ ...files, 'nest-cli.json': JSON.stringify({ projects }) })).toEqual({
    auth: 'apps/auth |  | libs',
    cart: 'apps/cart |  | libs',
  });
});

test('a Go program is the folder around its cmd/, and a Dockerfile that an argument aims is no service', async () => {
  const files = {
    'go.mod': 'module x.io/s\n',
    Dockerfile: 'FROM scratch\nARG svc_name\nCOPY $svc_name/target/ /bin/\nCMD run',
    'vote/cmd/main.go': main('x.io/s/vote/api', 'x.io/s/db'),
    'vote/api/a.go': 'package api\n',
    'db/a.go': 'package db\n',
    'site/main.go': main(),
  };
  expect(await found(files, ['vote/api/a.go', 'site/main.go'])).toEqual({ vote: 'vote |  | db', site: 'site' });
});

test("a database's Dockerfile is a service only in a folder of its own", async () => {
  const store = 'FROM postgres:16\nCOPY up.sql /docker-entrypoint-initdb.d/\nCMD ["postgres"]';
  expect(
    await found({
      'compose.yaml': 'services:\n  account_db: {build: {context: account, dockerfile: db.dockerfile}}',
      'account/a.js': '',
      'account/up.sql': '',
      'account/app.dockerfile': PLAIN,
      'account/db.dockerfile': store,
      'ledger/up.sql': '',
      'ledger/Dockerfile': store,
    }),
  ).toEqual({ account: 'account', ledger: 'ledger' });
});

test('a package that starts a web server is a service even with no route, unless it holds others', async () => {
  const starts = (name, needs) => JSON.stringify({ name, scripts: { start: 'node .' }, ...needs });
  const express = { dependencies: { express: '4' } };
  expect(
    await found({
      'package.json': starts('root', express),
      'apps/pages/package.json': starts('pages', express),
      'apps/cart/Dockerfile': PLAIN,
      'apps/cart/a.js': '',
      'apps/cart/admin/package.json': starts('admin', express),
      'packages/cli/package.json': starts('cli', { devDependencies: { express: '4' } }),
      'packages/auth/package.json': npm('auth', 'express'),
      'examples/hello/package.json': starts('hello', express),
    }),
  ).toEqual({ pages: 'apps/pages', cart: 'apps/cart' });
});
