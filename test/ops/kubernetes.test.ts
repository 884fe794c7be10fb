import { expect, test } from 'vitest';
import { chart, deployment, object, render } from './support.ts';

const base = { 'base/kustomization.yaml': 'resources: [all.yaml]', 'base/all.yaml': deployment('web', 'r/web:0') };
const api = chart('charts/api', {
  'values.yaml': 'tag: "0"',
  'templates/d.yaml': deployment('{{ .Release.Name }}', 'r/api:{{ .Values.tag }}'),
});

test('a prefix renames objects and what refers to them', async () => {
  const { edges } = await render({
    ...base,
    'overlays/eu/kustomization.yaml': 'namePrefix: eu-\nnamespace: shop\nresources: [../../base, net.yaml]',
    'overlays/eu/net.yaml':
      object('v1', 'Service', 'web', 'spec: {selector: {app: web}}') +
      object('v1', 'Service', 'other', 'spec: {selector: {app: web, tier: x}}') +
      object('networking.k8s.io/v1', 'Ingress', 'door', 'spec: {defaultBackend: {service: {name: web}}}'),
  });
  expect(edges.sort()).toEqual([
    'eu/Deployment/eu-web CONTAINS eu/Deployment/eu-web/main',
    'eu/Deployment/eu-web/main RUNS r/web:0',
    'eu/Ingress/eu-door ROUTES_TO eu/Service/eu-web',
    'eu/Service/eu-web SELECTS eu/Deployment/eu-web',
  ]);
});

test('components, JSON patches, replacements and local charts', async () => {
  const { rows } = await render({
    ...base,
    ...api,
    'json/kustomization.yaml': `resources: [../base]\ncomponents: [../part]`,
    'part/kustomization.yaml': `kind: Component
patches:
  - target: {kind: Deployment, name: "w.*"}
    patch: |
      - op: replace
        path: /spec/template/spec/containers/0/image
        value: r/web:1`,
    'copy/kustomization.yaml': `resources: [../base]
configMapGenerator: [{name: release, literals: [TAG=0123456]}]
replacements:
  - source: {kind: ConfigMap, name: release, fieldPath: data.TAG}
    targets:
      - select: {kind: Deployment}
        fieldPaths: ["spec.template.spec.containers.[name=main].image"]
        options: {delimiter: ":", index: 1}`,
    'qa/kustomization.yaml':
      'helmGlobals: {chartHome: ../charts}\nhelmCharts:\n  - {name: api, releaseName: shop, valuesInline: {tag: 1.10}}',
  });
  expect(rows).toEqual([
    'copy web r/web:0123456 copy/kustomization.yaml:2',
    'json web r/web:1 part/kustomization.yaml:7',
    'qa shop r/api:1.1 qa/kustomization.yaml:3',
  ]);
});

test('what is missing, remote or circular is never guessed', async () => {
  const { rows, problems } = await render({
    ...base,
    'a/kustomization.yaml': 'resources: [../b]',
    'b/kustomization.yaml': 'resources: [../a]',
    'lost/kustomization.yaml': 'resources: [../base]\npatches: [{path: ../../patch.yaml}]',
    'prod/kustomization.yaml':
      'resources: ["https://me:walnut@example.com/far?ref=v1"]\nimages: [{name: r/far, newTag: "2"}]',
    'plain.yaml': deployment('job', 'r/job:${TAG}'),
  });
  expect(rows).toEqual([
    'default job r/job:${TAG} ? it holds a placeholder that something outside the manifests fills in',
    'lost web r/web:0 ? lost/kustomization.yaml: ../../patch.yaml is broken or not in the commit',
    'prod far  ? https://example.com/far is not in the commit',
    'prod far r/far:2 ? far is not in the commit, so nothing shows what uses this image',
  ]);
  expect(problems).toContain('b/kustomization.yaml: ../a leads back to this kustomization');
});

test('bases that double at each level end', async () => {
  const files = Array.from({ length: 16 }, (_, i) => [
    `k${i}/kustomization.yaml`,
    `resources: [../k${i + 1}, ../k${i + 1}]`,
  ]);
  const { problems } = await render({ ...Object.fromEntries(files), 'k16/kustomization.yaml': 'resources: []' });
  expect(problems[0]).toBe('k0/kustomization.yaml: it brings in more than 5000 folders, charts and releases');
});

test('Argo CD: application sets, the image updater, other repositories and pinned revisions', async () => {
  const application = (name, source) =>
    object('argoproj.io/v1alpha1', 'Application', name, `spec: {source: {${source}}}`);
  const { rows } = await render({
    ...api,
    'charts/api/values-dev.yaml': 'tag: d',
    'charts/api/values-qa.yaml': 'tag: q',
    'charts/api/.argocd-source-api-qa.yaml': 'helm: {parameters: [{name: tag, value: u}]}',
    'apps.yaml':
      application('far', 'repoURL: "https://example.com/other.git", path: charts/api') +
      application('old', 'repoURL: "git@example.com:shop/app.git", path: charts/api, targetRevision: v1') +
      object(
        'argoproj.io/v1alpha1',
        'ApplicationSet',
        'all',
        `spec:
  generators: [{list: {elements: [{env: dev}, {env: qa}]}}]
  template:
    metadata: {name: "api-{{env}}"}
    spec: {source: {repoURL: "https://example.com/app", path: charts/api, helm: {valueFiles: ["values-{{env}}.yaml"]}}}`,
      ),
  });
  expect(rows).toEqual([
    'default far  ? charts/api of https://example.com/other.git is not in the commit',
    'default old r/api:0 ? it follows the revision v1, not this commit',
    'dev api-dev r/api:d charts/api/values-dev.yaml:1',
    'qa api-qa r/api:u charts/api/.argocd-source-api-qa.yaml:1',
  ]);
});

test('Flux: a cluster that lists itself, substitution, and values that cannot be read', async () => {
  const from = 'sourceRef: {kind: GitRepository, name: flux-system}';
  const sync = (name, rest) =>
    object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', name, `spec: {${from}, ${rest}}`);
  const release = (name, rest) =>
    object(
      'helm.toolkit.fluxcd.io/v2',
      'HelmRelease',
      name,
      `spec: {chart: {spec: {chart: charts/api, ${from}}}, valuesFrom: [{kind: Secret, name: s}], ${rest}}`,
    );
  const { rows, edges } = await render({
    ...api,
    'clusters/eu/sync.yaml':
      sync('flux-system', 'path: ./clusters/eu') + sync('apps', 'path: ./apps, postBuild: {substitute: {TAG: "7"}}'),
    'apps/web.yaml': deployment('web', 'r/web:${TAG:=0}'),
    'apps/releases.yaml': release('open', '') + release('set', 'values: {tag: "3"}'),
  });
  expect(rows).toEqual([
    'eu open r/api:0 ? values from Secret s may change it',
    'eu set r/api:3 apps/releases.yaml:9',
    'eu web r/web:7 clusters/eu/sync.yaml:9',
  ]);
  expect(edges).toContain('eu/HelmRelease/set DEPLOYS eu/Deployment/set');
});

test("a cluster's listing is marked, and its pods do not repeat their owners", async () => {
  const spec = { containers: [{ name: 'main', image: 'r/web:5' }] };
  const items = [
    { apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web', uid: '1' }, spec: { template: { spec } } },
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'web-x', uid: '3', ownerReferences: [{ kind: 'ReplicaSet', uid: '2' }] },
      spec,
    },
  ];
  const listings = [
    {
      environment: 'prod',
      name: 'live.json',
      text: JSON.stringify({ apiVersion: 'v1', kind: 'List', items }, null, '\t'),
    },
    { environment: 'qa', name: 'out.yaml', text: deployment('web', 'r/web:6') },
  ];
  const { graph } = await render({}, { listings });
  expect(graph.containers.map((row) => `${row.origin} ${row.image}`)).toEqual(['cluster r/web:5', 'rendering r/web:6']);
  const table = { environment: 'prod', name: 'pods.txt', text: 'NAME READY\nweb 1/1' };
  await expect(render({}, { listings: [table] })).rejects.toThrow('--ops pods.txt holds no Kubernetes object');
});
