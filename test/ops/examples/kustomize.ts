import { application, deployment, link, object } from '../support.ts';

const base = { 'base/kustomization.yaml': 'resources: [d.yaml]', 'base/d.yaml': deployment('web', 'web:v0') };
const overlay = (text, others = {}) => ({
  cwd: 'envs/prod',
  files: { ...base, 'envs/prod/kustomization.yaml': text, ...others },
});
const onBase = (text, others = {}) => overlay(`resources: [../../base]\n${text}`, others);
const patched = (patch) => onBase('patches: [{path: p.yaml}]', { 'envs/prod/p.yaml': patch });

const RENAMES = 'images: [{name: web, newName: r/web, newTag: v1}]';

/** Argo CD hands an Application's images to `kustomize edit set image`. */
const edited = [
  [RENAMES, ['web:v2'], 'web:v2'],
  [RENAMES, ['web=other/web'], 'other/web:v0'],
  [RENAMES, ['web=*:v2'], 'r/web:v2'],
  [RENAMES, ['web=other/web:*'], 'other/web:v1'],
  [RENAMES, ['r/web:v2'], 'r/web:v1'],
  ['images: [{name: web, newName: x/web, newTag: v1}]', ['x/web:v2'], 'x/web:v2'],
  [RENAMES, ['web=r/web@sha256:ab12'], 'r/web@sha256:ab12'],
].map(([own, given, image]) => ({
  name: `Argo CD sets ${given} over ${own}`,
  ...onBase(own, { 'app.yaml': application('web', `path: envs/prod, kustomize: {images: ${JSON.stringify(given)}}`) }),
  edits: [['set', 'image', ...given]],
  images: [image],
}));

const refused = Object.entries({
  'a tab': onBase('images:\n  - name: web\n\tnewTag: v1'),
  'a merge conflict': onBase('<<<<<<< HEAD\nimages: [{name: web, newTag: v1}]\n=======\nimages: []\n>>>>>>> other'),
  'a misspelt field': onBase('image: [{name: web, newTag: v1}]'),
  'a misspelt field of an image': onBase('images: [{name: web, tag: v1}]'),
  'misspelt resources': overlay('resource: [../../base]'),
  'images that are no list': onBase('images: {name: web, newTag: v1}'),
  'an unquoted number': onBase('images: [{name: web, newTag: 1.10}]'),
  'no content': overlay(''),
  'a link to nothing': overlay(link('gone.yaml')),
  'a link to itself': overlay(link('kustomization.yaml')),
  'a broken base': onBase(RENAMES, { 'base/kustomization.yaml': 'resources: [d.yaml' }),
  'a broken component': onBase('components: [part]', {
    'envs/prod/part/kustomization.yaml': 'kind: Component\nimages: [',
  }),
  'a patch of bare text': patched('../../shared/p.yaml'),
  'a patch for another name': patched(deployment('wbe', 'web:v1')),
  'a patch that is a link to nothing': patched(link('gone.yaml')),
}).map(([what, example]) => ({ name: `a kustomization with ${what}`, ...example, images: null }));

export default [
  ...edited,
  ...refused,
  { name: 'fields in another letter case', ...onBase('Images: [{name: web, newtag: v1}]'), images: ['web:v1'] },
  { name: 'a patch', ...patched(deployment('web', 'web:v1')), images: ['web:v1'] },
  {
    name: 'a kustomization that is a link',
    ...overlay(link('real.txt'), { 'envs/prod/real.txt': `resources: [../../base]\n${RENAMES}` }),
    images: ['r/web:v1'],
  },
  {
    name: 'a base that is a link to a folder',
    ...overlay(`resources: [shared]\n${RENAMES}`, { 'envs/prod/shared': link('../../base') }),
    images: ['r/web:v1'],
  },
  {
    name: "a base's configurations name a field, which a replacement then copies",
    ...onBase(
      `images: [{name: r/job, newTag: v2}]
replacements:
  - source: {kind: ConfigMap, name: c, fieldPath: data.job}
    targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.image]}]`,
      {
        'base/kustomization.yaml': 'resources: [d.yaml, c.yaml]\nconfigurations: [fields.yaml]',
        'base/c.yaml': object('v1', 'ConfigMap', 'c', 'data: {job: "r/job:v1"}'),
        'base/fields.yaml': 'images: [{kind: ConfigMap, path: data/job}]',
      },
    ),
    images: ['r/job:v2'],
  },
  {
    name: 'pods inside a custom resource',
    ...overlay('resources: [ray.yaml]\nimages: [{name: r/ray, newTag: v2}]', {
      'envs/prod/ray.yaml': object(
        'ray.io/v1',
        'RayCluster',
        'ray',
        `spec:
  headGroupSpec: {template: {spec: {containers: [{name: head, image: "r/ray:v1"}]}}}
  workerGroupSpecs: [{template: {spec: {containers: [{name: worker, image: "r/work:v1"}]}}}]`,
      ),
    }),
    environment: 'prod',
    images: ['r/ray:v2', 'r/work:v1'],
  },
  {
    name: 'an object that is only local configuration',
    ...onBase('', {
      'envs/prod/kustomization.yaml': 'resources: [../../base, l.yaml]',
      'envs/prod/l.yaml': deployment('l', 'r/l:1').replace(
        '"l"}',
        '"l", annotations: {config.kubernetes.io/local-config: "true"}}',
      ),
    }),
    images: ['web:v0'],
  },
  {
    name: "a generator's file of variables, which is not Compose's",
    ...onBase(
      `generators: [g.yaml]
replacements:
  - source: {kind: ConfigMap, name: v, fieldPath: data.TAG, options: {delimiter: '"', index: 1}}
    targets: [{select: {kind: Deployment}, fieldPaths: [spec.template.spec.containers.0.image], options: {delimiter: ":", index: 1}}]`,
      {
        'envs/prod/g.yaml': 'apiVersion: builtin\nkind: ConfigMapGenerator\nmetadata: {name: v}\nenvs: [v.env]',
        'envs/prod/v.env': '# Tags\r\n\r\nOPEN="a\r\n  TAG="v3"\r\n',
      },
    ),
    images: ['web:v3'],
  },
];
