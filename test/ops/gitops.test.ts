import { expect, test } from 'vitest';
import { application, chart, deployment, link, OWN_URL, object, render } from './support.ts';

const overlay = {
  'base/kustomization.yaml': 'resources: [d.yaml]',
  'base/d.yaml': deployment('web', 'web'),
  'envs/prod/kustomization.yaml':
    'resources: [../../base]\nnamePrefix: own-\nimages: [{name: web, newName: r/web, newTag: v1}]',
};
const api = chart('api', {
  'values.yaml': 'tag: v0',
  'templates/d.yaml': deployment('api', '"r/api:{{ .Values.tag }}"'),
});
const FROM = 'sourceRef: {kind: GitRepository, name: flux-system}';
const sync = (rest) => object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'apps', `spec: {${FROM}, ${rest}}`);
const release = (rest) =>
  object('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'api', `spec: {chart: {spec: {chart: api, ${FROM}}}, ${rest}}`);
const gitRepository = (rest) =>
  object(
    'source.toolkit.fluxcd.io/v1',
    'GitRepository',
    'flux-system',
    `spec: {url: "https://example.com/app", ${rest}}`,
  );
const withValues = (values, helm = '') =>
  object(
    'argoproj.io/v1alpha1',
    'Application',
    'api',
    `spec:
  sources:
    - {${OWN_URL}, path: api, helm: {valueFiles: [$values/v.yaml], ${helm}}}
    - {ref: values, ${values}}`,
  );

/** Each row's image, and after a `?` why it is unrendered. */
async function images(files, options = {}) {
  const { graph } = await render(files, options);
  return graph.containers.map(({ image, unrendered }) => (unrendered ? `${image} ? ${unrendered}` : image));
}

test("Flux edits the overlay's kustomization before it is built", async () => {
  const patch = `{target: {kind: Deployment}, patch: '[{"op":"replace","path":"/spec/template/spec/containers/0/image","value":"web:v7"}]'}`;
  const edited = (rest) => render({ ...overlay, 'sync.yaml': sync(`path: envs/prod, ${rest}`) });
  expect((await edited('namePrefix: new-, images: [{name: web, newTag: v2}]')).rows).toEqual([
    'prod new-web web:v2 sync.yaml:4',
  ]);
  expect((await edited(`patches: [${patch}]`)).rows).toEqual(['prod own-web r/web:v1 envs/prod/kustomization.yaml:3']);
});

test.each([
  ['', ['develop'], 'r/web:v1 ? it follows the default branch, not this commit'],
  ['targetRevision: master', ['HEAD', 'main'], 'r/web:v1 ? it follows the revision master, not this commit'],
  ['targetRevision: refs/heads/develop', ['develop'], 'r/web:v1'],
  ['targetRevision: v1.0.0', ['v1.0.0'], 'r/web:v1'],
])('an Application with "%s", at %s', async (revision, revisions, row) => {
  expect(
    await images({ ...overlay, 'a.yaml': application('web', `path: envs/prod, ${revision}`) }, { revisions }),
  ).toEqual([row]);
});

const other = 'it follows the revision next, not this commit';

test.each([
  ['values from this commit', { 'a.yaml': withValues(`${OWN_URL}, targetRevision: main`) }, 'r/api:v1'],
  ['values from another branch', { 'a.yaml': withValues(`${OWN_URL}, targetRevision: next`) }, `r/api:v1 ? ${other}`],
  [
    'values from another repository, which may be missing',
    { 'a.yaml': withValues('repoURL: "https://example.com/far"', 'ignoreMissingValueFiles: true') },
    'r/api:v0 ? $values/v.yaml is broken or not in the commit',
  ],
  [
    'an Application that one on another branch brings in',
    {
      'root.yaml': application('root', 'path: apps, targetRevision: next'),
      'apps/a.yaml': application('api', 'path: api'),
    },
    `r/api:v0 ? ${other}`,
  ],
  [
    'a generator that reads another branch',
    {
      'set.yaml': object(
        'argoproj.io/v1alpha1',
        'ApplicationSet',
        'all',
        `spec:
  generators: [{git: {${OWN_URL}, revision: next, directories: [{path: api}]}}]
  template: {metadata: {name: a}, spec: {source: {${OWN_URL}, path: "{{path}}"}}}`,
      ),
    },
    `r/api:v0 ? ${other}`,
  ],
  [
    'a GitRepository with no reference',
    { 'r.yaml': gitRepository('') + release('') },
    'r/api:v0 ? it follows the revision master, not this commit',
  ],
  [
    'a broken file of the image updater',
    { 'a.yaml': application('api', 'path: api'), 'api/.argocd-source.yaml': 'helm: [' },
    'r/api:v0 ? api/.argocd-source.yaml could not be read',
  ],
  [
    'broken inline values',
    { 'a.yaml': application('api', 'path: api, helm: {values: "tag: ["}') },
    'r/api:v0 ? the values in a.yaml are broken',
  ],
  [
    'a number from --set',
    { 'a.yaml': application('api', 'path: api, helm: {parameters: [{name: tag, value: "1234567"}]}') },
    'r/api:1234567',
  ],
  [
    'a release whose overlay has a broken patch',
    {
      'k/r.yaml': release(''),
      'k/p.yaml': 'spec: [',
      'k/kustomization.yaml': 'resources: [r.yaml]\npatches: [{path: p.yaml}]',
    },
    'r/api:v0 ? k/kustomization.yaml: p.yaml is broken or not in the commit',
  ],
  [
    'a release whose generated values lead nowhere',
    {
      'k/r.yaml': release('valuesFrom: [{kind: ConfigMap, name: v}]'),
      'k/values.yaml': link('gone.yaml'),
      'k/kustomization.yaml': 'resources: [r.yaml]\nconfigMapGenerator: [{name: v, files: [values.yaml]}]',
    },
    'r/api:v0 ? values.yaml is not read',
  ],
  [
    "a targetPath from a Secret, over a release's own values",
    { 'r.yaml': release('values: {tag: v1}, valuesFrom: [{kind: Secret, name: s, targetPath: tag}]') },
    'r/api:tag ? it comes from Secret s',
  ],
  [
    'a chartRef to a HelmChart',
    {
      'c.yaml': object('source.toolkit.fluxcd.io/v1', 'HelmChart', 'c', `spec: {chart: api, ${FROM}}`),
      'r.yaml': object(
        'helm.toolkit.fluxcd.io/v2',
        'HelmRelease',
        'api',
        'spec: {chartRef: {kind: HelmChart, name: c}, values: {tag: v3}}',
      ),
    },
    'r/api:v3',
  ],
])('%s', async (_, files, row) => {
  expect(await images({ ...api, 'v.yaml': 'tag: v1', ...files }, { revisions: ['HEAD', 'main'] })).toEqual([row]);
});

test('a tag that Helm changes says why, and where it was written', async () => {
  const row = async (tag) => (await render({ ...api, 'api/values.yaml': `\ntag: ${tag}` })).graph.containers[0];
  expect(await row('1.10')).toMatchObject({
    note: 'Helm reads the unquoted 1.10 as the number 1.1: put it in quotes',
    file: 'api/values.yaml',
    line: 2,
  });
  expect((await row('1234567')).unrendered).toContain('the unquoted 1234567 as the number 1.234567e+06');
  expect((await row('12')).note).toBeNull();
});

test('pods and images inside custom resources, but not the patterns of a policy', async () => {
  const { rows } = await render({
    'all.yaml':
      object(
        'argoproj.io/v1alpha1',
        'CronWorkflow',
        'flow',
        'spec: {workflowSpec: {templates: [{name: a, script: {image: "r/a:1"}}]}}',
      ) +
      object('tekton.dev/v1', 'Task', 'task', 'spec: {steps: [{name: b, image: "r/b:1"}]}') +
      object('postgresql.cnpg.io/v1', 'Cluster', 'db', 'spec: {imageName: "r/pg:17"}') +
      object(
        'kyverno.io/v1',
        'ClusterPolicy',
        'rule',
        'spec: {rules: [{pattern: {spec: {containers: [{image: "r/*:*"}]}}}]}',
      ) +
      object('example.com/v1', 'Machine', 'vm', 'spec: {image: ubuntu, icon: {image: "https://example.com/a.png"}}'),
  });
  expect(rows).toEqual([
    'default db r/pg:17 all.yaml:14',
    'default flow r/a:1 all.yaml:4',
    'default task r/b:1 all.yaml:9',
  ]);
});

test('no environment, workload or container has an empty name', async () => {
  const { graph } = await render({
    'cluster/sync.yaml': sync('path: ./clusters/'),
    'clusters/d.yaml': deployment('', 'r/a:1'),
    'envs/.yaml': 'apiVersion: v1\nkind: Pod\nspec: {containers: [{name: "", image: "r/b:1"}]}',
    'tf/main.tf': 'resource "docker_container" "c" {\n  name = ""\n  image = "r/c:1"\n}',
    'tf/.tfvars': '',
  });
  expect(graph.containers.map((row) => `${row.environment}/${row.workload}/${row.container}`).sort()).toEqual([
    'default/.yaml/.yaml',
    'default/c/c',
    'default/main/main',
  ]);
});

test('Skaffold replaces what it builds, in the manifests that it deploys', async () => {
  const found = await images({
    ...api,
    'skaffold.yaml': `apiVersion: skaffold/v4beta1
build: {artifacts: [{image: r/web}, {image: api}]}
manifests: {rawYaml: ["k8s/*.yaml"]}
deploy: {helm: {releases: [{chartPath: api, setValueTemplates: {tag: "{{.IMAGE_TAG_api}}"}}]}}`,
    'k8s/a.yaml': `${deployment('dev', 'r/web:v1')}---\n${deployment('redis', 'redis')}`,
    'release/a.yaml': deployment('released', 'r/web:v2'),
  });
  const replaced = '? Skaffold puts in the image that it builds (skaffold.yaml)';
  expect(found).toEqual([`r/api:v0 ${replaced}`, `r/web:v1 ${replaced}`, 'redis', 'r/web:v2']);
});

const applicationSet = (generator, tag = '{{tag}}') =>
  object(
    'argoproj.io/v1alpha1',
    'ApplicationSet',
    'all',
    `spec:
  generators: [${generator}]
  template: {metadata: {name: a}, spec: {source: {${OWN_URL}, path: api, helm: {parameters: [{name: tag, value: "${tag}"}]}}}}`,
  );
const LIST = 'elements: [{env: a, tag: v1}, {env: b, tag: v2}]';
const updated = (more) =>
  application('api', 'path: api').replace(
    'name: api}',
    `name: api, annotations: {argocd-image-updater.argoproj.io/image-list: "x=r/x, a=r/api:~1", ${more}}}`,
  );

test.each([
  ["a generator's selector", applicationSet(`{list: {${LIST}}, selector: {matchLabels: {env: a}}}`), ['r/api:v1']],
  [
    "a selector's expressions",
    applicationSet(`{list: {${LIST}}, selector: {matchExpressions: [{key: env, operator: NotIn, values: [a]}]}}`),
    ['r/api:v2'],
  ],
  [
    "a generator's own template",
    applicationSet('{list: {elements: [{tag: v1}], template: {spec: {source: {repoURL: "", targetRevision: next}}}}}'),
    [`r/api:v1 ? ${other}`],
  ],
  [
    "a git generator's values",
    applicationSet(`{git: {${OWN_URL}, directories: [{path: api}], values: {tag: "{{path}}-3"}}}`, '{{values.tag}}'),
    ['r/api:api-3'],
  ],
  [
    'an image updater that commits nothing',
    updated(''),
    ['r/api:v0 ? Argo CD Image Updater changes it in the cluster, and commits nothing'],
  ],
  ['an image updater that commits', updated('argocd-image-updater.argoproj.io/write-back-method: git'), ['r/api:v0']],
])('%s', async (_, text, rows) => {
  expect(await images({ ...api, 'a.yaml': text })).toEqual(rows);
});

test.each([
  [
    "files that Flux's source ignores",
    {
      'sync.yaml': sync('path: k') + gitRepository('ref: {branch: main}, ignore: "c.yaml"'),
      '.sourceignore': '/k/a.yaml\n/k/b.yaml',
      'k/.sourceignore': '!b.yaml',
      ...Object.fromEntries([...'abc'].map((name) => [`k/${name}.yaml`, deployment(name, `r/${name}:1`)])),
    },
    ["r/a:1 ? Flux's source ignores k/a.yaml", 'r/b:1', "r/c:1 ? Flux's source ignores k/c.yaml"],
  ],
  [
    'controllers that replace an image',
    {
      'a.yaml': deployment('a', 'r/a:1').replace('"a"}', '"a", annotations: {keel.sh/policy: minor}}'),
      'b.yaml': object(
        'apps.openshift.io/v1',
        'DeploymentConfig',
        'b',
        `spec:
  triggers: [{type: ImageChange, imageChangeParams: {automatic: true, containerNames: [b]}}]
  template: {spec: {containers: [{name: b, image: "r/b:1"}, {name: c, image: "r/c:1"}]}}`,
      ),
    },
    ['r/a:1 ? Keel changes it in the cluster', 'r/b:1 ? an ImageChange trigger sets it from an image stream', 'r/c:1'],
  ],
  [
    'a chart that Helmfile installs',
    { ...api, 'helmfile.yaml': 'releases: [{name: a, chart: ./api, values: [{tag: v2}]}]' },
    ['r/api:v0 ? helmfile.yaml installs it, with values that are not read'],
  ],
  [
    "images in the lists and digests of a remote chart's values",
    {
      'r.yaml': release(
        'values: {a: {image: {repo: r/a, tag: v1, digest: "sha256:ab"}}, containers: [{image: "r/b:2"}]}',
      ),
    },
    ['r/a:v1@sha256:ab', 'r/b:2'].map((image) => `${image} ? the chart api is not in the commit`),
  ],
  [
    "Kustomize's generators and tagSuffix",
    {
      'kustomization.yaml': 'resources: [d.yaml]\ngenerators: [g.yaml]\nimages: [{name: r/web, tagSuffix: -x}]',
      'd.yaml': deployment('web', 'r/web:1'),
      'g.yaml': object('viaduct.ai/v1', 'ksops', 's', '') + object('example.com/v1', 'Maker', 'm', ''),
    },
    [' ? the generator Maker is not evaluated', 'r/web:1-x ? Kustomize may add a tagSuffix twice, as version 5.8 does'],
  ],
])('%s', async (_, files, rows) => {
  expect(await images(files, { revisions: ['HEAD', 'main'] })).toEqual(rows);
});

test('a chart from a registry is shown by its name and version', async () => {
  const { rows } = await render({
    'a/app.yaml': object(
      'argoproj.io/v1alpha1',
      'Application',
      'cache',
      'spec: {source: {repoURL: "https://charts.example.com", chart: redis, targetRevision: 18.10}}',
    ),
    'b/release.yaml': object(
      'helm.toolkit.fluxcd.io/v2',
      'HelmRelease',
      'db',
      'spec: {chart: {spec: {chart: postgres, version: 15.x, sourceRef: {kind: HelmRepository, name: r}}}}',
    ),
    'c/kustomization.yaml': 'helmCharts: [{name: nats, version: 1.2.0, repo: "https://charts.example.com"}]',
    'd/main.tf':
      'resource "helm_release" "a" {\n name = "a"\n chart = "loki"\n repository = "r"\n version = "6.0.1"\n}',
  });
  expect(rows.map((row) => /the chart (.*) is not in the commit/.exec(row)?.[1]).sort()).toEqual([
    'loki 6.0.1',
    'nats 1.2.0',
    'postgres 15.x',
    'redis 18.10',
  ]);
});
