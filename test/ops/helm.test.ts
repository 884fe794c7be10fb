import { expect, test } from 'vitest';
import { chart, deployment, render } from './support.ts';

const VALUES = 'tag: 1.10\nempty: ""\nlist: [b, a]\nmap: {z: 2, x: 1}\ntemplated: "{{ .Chart.Name }}"\n';
const withTag = (tag) =>
  render(chart('c', { 'values.yaml': VALUES, 'templates/d.yaml': deployment('w', `r/w:${tag}`) }));

// Each tag is what Helm prints.
const TAGS = [
  ['{{ .Values.tag }}', '1.1'],
  ['{{ .Values.empty | default "v1+2" | replace "+" "_" }}', 'v1_2'],
  ['{{ range $k, $v := .Values.map }}{{ $k }}{{ $v }}{{ end }}', 'x1z2'],
  ['{{ range until 9 }}{{ if eq . 1 }}{{ continue }}{{ else if gt . 2 }}{{ break }}{{ end }}{{ . }}{{ end }}', '02'],
  ['{{ $t := "a" }}{{ with .Values.map.x }}{{ $t = printf "%s-%v" $t . }}{{ end }}{{ $t }}', 'a-1'],
  ['{{ tpl .Values.templated . | upper }}', 'C'],
  ['{{ join "." (sortAlpha .Values.list) }} {{- /* }} */ -}} z', 'a.bz'],
  ['{{ (merge (dict "x" "own") .Values.map).x }}{{ dig "map" "q" "none" .Values.AsMap }}', 'ownnone'],
  ['{{ (.Values.map | toYaml | fromYaml).z }}{{ (.Values.absent).deeper }}', '2'],
  ['{{ regexReplaceAll "^v(\\\\d+).*" "v12.3" "${1}x" }}', '12x'],
  ['{{ ternary "new" "old" (semverCompare ">=1.19-0, <2.0.0-0" "v1.28.3-eks") }}', 'new'],
  ['{{ if and (lookup "v1" "Secret" "" "s") .Values.empty }}a{{ else }}b{{ end }}', 'b'],
];

test.each(TAGS)('%s', async (tag, expected) => {
  const { graph } = await withTag(tag);
  expect(graph.containers.map((row) => [row.image, row.unrendered])).toEqual([[`r/w:${expected}`, null]]);
});

test.each([
  ['{{ required "walnut" .Values.empty }}', 'a required value is not set'],
  ['{{ .Values.empty }}', 'its tag is not set'],
  ['{{ randAlpha 5 | lower | sha256sum | trunc 7 }}', 'randAlpha is not evaluated'],
  ['{{ include "common.tag" . }}', 'common.tag is not defined'],
  ['{{ if .Capabilities.APIVersions.Has "x" }}a{{ else }}b{{ end }}', 'capabilities'],
  ['{{ $t := "a" }}{{ if lookup "v1" "Pod" "" "" }}{{ $t = "b" }}{{ end }}{{ $t }}', 'looked up in the cluster'],
])('%s is unrendered', async (tag, reason) => {
  expect((await withTag(tag)).graph.containers.map((row) => row.unrendered)).toEqual([expect.stringContaining(reason)]);
});

test('an unknown value taints only what it touches', async () => {
  const labels = 'labels:\n  a: b\n  {{- include "absent" . | nindent 2 }}\n  sum: {{ now | quote }}\n';
  const { rows } = await render(
    chart('c', {
      'templates/a.yaml': deployment('a', 'r/a:1') + labels,
      'templates/b.yaml': `{{ if .Capabilities.APIVersions.Has "x" }}\n${deployment('b', '{{ "r/b:1" | quote }}')}{{ end }}`,
    }),
  );
  expect(rows).toEqual([
    'default a r/a:1 c/templates/a.yaml:9',
    "default b r/b:1 ? it depends on the cluster's capabilities",
  ]);
});

test('subcharts, aliases, conditions, globals and library charts', async () => {
  const { rows } = await render({
    ...chart(
      'shop',
      {
        'values.yaml': 'global: {registry: eu}\nblue: {tag: b}\ngreen: {enabled: false}',
        'env/prod.yaml': 'green: {enabled: true}',
      },
      `dependencies:
  - {name: api, alias: blue}
  - {name: api, alias: green, condition: green.enabled}
  - {name: lib, repository: "file://../lib"}`,
    ),
    ...chart('shop/charts/api', {
      'values.yaml': 'global: {registry: us}\ntag: a',
      'templates/d.yaml': deployment('{{ .Chart.Name }}', '{{ template "image" .Values }}'),
    }),
    ...chart(
      'lib',
      { 'templates/_i.tpl': '{{- define "image" -}}\n{{ printf "%s/api:%s" .global.registry .tag }}\n{{- end }}' },
      'type: library',
    ),
  });
  expect(rows).toEqual([
    'default blue eu/api:b shop/values.yaml:2',
    'prod blue eu/api:b shop/values.yaml:2',
    'prod green eu/api:a shop/charts/api/values.yaml:2',
  ]);
});

test('a broken or endless template costs that file alone', async () => {
  const { rows, problems } = await render(
    chart('c', {
      'templates/a.yaml': '{{ if .Values.x }}',
      'templates/b.yaml': '{{ define "b" }}{{ include "b" . }}{{ end }}{{ include "b" . }}',
      'templates/c.yaml': '{{ $l := list 1 }}{{ range until 60 }}{{ $l = list $l $l }}{{ end }}{{ toYaml $l }}',
      'templates/d.yaml': deployment('d', 'r/d:1'),
    }),
  );
  expect(rows).toEqual(['default d r/d:1 c/templates/d.yaml:9']);
  expect(problems).toEqual([
    'c/templates/a.yaml: the block at line 1 has no end',
    'c/templates/b.yaml: its templates include each other more than 100 deep',
    'c/templates/c.yaml: it nests too deeply or grows too large',
  ]);
});
