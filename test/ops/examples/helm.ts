import { chart, deployment, link } from '../support.ts';

const templated = (tag) => ({ 'templates/d.yaml': deployment('w', `"r/w:${tag}"`) });
const tagged = templated('{{ .Values.tag }}');
const old = deployment('old', 'r/old:1');

const numbers = [
  ['1.10', '{{ .Values.tag }}', '1.1'],
  ['2.0', '{{ .Values.tag | toString }}', '2'],
  ['123456', '{{ .Values.tag }}', '123456'],
  ['1234567', '{{ .Values.tag }}', '1.234567e+06'],
  ['1234567', '{{ .Values.tag | int64 }}', '1234567'],
  ['1234567', '{{ toJson .Values.tag }}-{{ toYaml .Values.tag }}', '1234567-1234567'],
  ['0123456', '{{ .Values.tag }}', '42798'],
  ['0891', '{{ .Values.tag }}', '891'],
  ['1234e56', '{{ .Values.tag }}', '1.234e+59'],
  ['12e3456', '{{ .Values.tag }}', '12e3456'],
  ['2024_01_02', '{{ .Values.tag | int }}', '20240102'],
  ['"1.10"', '{{ .Values.tag }}', '1.10'],
  ['12', '{{ printf "%s" .Values.tag }}', '%!s(float64=12)'],
].map(([written, tag, printed]) => ({
  name: `the tag ${written} in ${tag}`,
  files: chart('c', { 'values.yaml': `tag: ${written}`, ...templated(tag) }),
  images: [`r/w:${printed}`],
}));

const QUOTED = `['{{ a "b" }}', a b, "it's", "1.10", 1.2.3, "a: b", "- a", -a, "a #b", "", " a", "a\\nb\\n", "a\\nb", "y", "~",
  "*a", "a,b", "2024-01-02", "1:30", "a\\tb", "a:", "'a", {k: "x\\ny", "1": [], m: {}}]`;

export default [
  ...numbers,
  {
    name: 'an unquoted appVersion',
    files: chart('c', templated('{{ .Chart.AppVersion }}'), 'appVersion: 1.20'),
    images: ['r/w:1.2'],
  },
  {
    name: 'toYaml, letter for letter',
    files: chart('c', { 'values.yaml': `all: ${QUOTED}`, ...templated('{{ toYaml .Values | sha256sum | trunc 12 }}') }),
    images: ['r/w:c439a950f02c'],
  },
  {
    name: 'templates inside what toYaml prints',
    files: chart('c', {
      'values.yaml': `tag: v2\npod:\n  containers:\n    - name: w\n      image: 'r/w:{{ .Values.tag | default "v1" }}'\n      args: ["a\\n{{ print \\"b\\" }}"]`,
      'templates/p.yaml':
        'apiVersion: v1\nkind: Pod\nmetadata: {name: w}\nspec: {{- tpl (toYaml .Values.pod) . | nindent 2 }}',
    }),
    images: ['r/w:v2'],
  },
  {
    name: '.helmignore names folders, paths and files, in subcharts too',
    files: {
      ...chart('c', {
        '.helmignore': '# old\r\nretired/\r\n/templates/a.yaml\r\n  *.orig\r\ntag.txt\r\n',
        'tag.txt': 'v9',
        'templates/retired/d.yaml': old,
        'templates/a.yaml': old,
        'templates/.hidden.yaml': old,
        ...templated('{{ .Files.Get "tag.txt" | default "v1" }}'),
      }),
      ...chart('c/charts/sub', {
        '.helmignore': 'd.yaml',
        'templates/d.yaml': deployment('s', 'r/s:1'),
        'templates/d.yaml.orig': old,
      }),
      ...chart('c/charts/_off', { 'templates/d.yaml': old }),
    },
    images: ['r/s:1', 'r/w:v1'],
  },
  { name: '** in .helmignore', files: chart('c', { '.helmignore': '**/*.bak', ...templated('1') }), images: null },
  {
    name: 'values and a subchart behind links',
    files: {
      ...chart('c', {
        'values.yaml': 'tag: v0',
        'values-prod.yaml': link('../shared/prod.yaml'),
        'charts/sub': link('../../sub'),
        ...tagged,
      }),
      ...chart('sub', { 'values.yaml': 'tag: v0', 'templates/d.yaml': deployment('s', 'r/s:{{ .Values.tag }}') }),
      'shared/prod.yaml': 'tag: v2\nsub: {tag: v3}',
    },
    environment: 'prod',
    args: ['-f', 'c/values-prod.yaml'],
    images: ['r/s:v3', 'r/w:v2'],
  },
  ...Object.entries({ 'bare text': 'tag v2', 'a list': '- tag: v2', 'a link to nothing': link('gone.yaml') }).map(
    ([what, values]) => ({
      name: `a values file that is ${what}`,
      files: chart('c', { 'values.yaml': 'tag: v0', 'values-prod.yaml': values, ...tagged }),
      environment: 'prod',
      args: ['-f', 'c/values-prod.yaml'],
      images: null,
    }),
  ),
  {
    name: "a chart's own values are a link to nothing",
    files: chart('c', { 'values.yaml': link('gone.yaml'), ...templated('{{ .Values.tag | default "v0" }}') }),
    images: null,
  },
  {
    name: 'y and n are booleans',
    files: chart('c', { 'values.yaml': 'a: n\nb: y', ...templated('{{ if .Values.a }}on{{ end }}{{ .Values.b }}') }),
    images: ['r/w:true'],
  },
  {
    name: 'a field of a value that is not set',
    files: chart('c', templated('{{ .Values.image.tag | default "v0" }}')),
    images: null,
  },
  {
    name: 'a field of a value that is not set, in brackets',
    files: chart('c', templated('{{ (.Values.image).tag | default "v0" }}')),
    images: ['r/w:v0'],
  },
  {
    name: 'a no-break space that makes text of a map',
    files: chart('c', {
      'values.yaml': 'image:\n  tag:\u00A0v1',
      ...templated('{{ .Values.image.tag | default "v0" }}'),
    }),
    images: null,
  },
];
