import { renderOps } from '../../builder/ops/index.ts';
import { treeOf } from '../../builder/source/tree.ts';

/** Stands for a symbolic link among files. */
export const link = (target) => ({ target });

/** Renders files as the repository `app`. `rows` read `environment workload image file:line`, or end in `? reason`. */
export async function render(files, options = {}) {
  const entries = Object.entries<string | { target: string }>(files);
  const tree = treeOf(
    Object.fromEntries(entries.flatMap(([path, text]) => (typeof text === 'string' ? [[path, text]] : []))),
  );
  const links = new Map(
    entries.flatMap(([path, one]) => (typeof one === 'string' ? [] : [[path, one.target] as const])),
  );
  const { graph, builds, problems } = await renderOps({
    tree,
    others: { links, unreadable: new Map() },
    names: ['app'],
    ...options,
  });
  const rows = graph.containers.map(
    (row) =>
      `${row.environment} ${row.workload} ${row.image} ${row.unrendered ? `? ${row.unrendered}` : `${row.file}:${row.line}`}`,
  );
  const key = (id) => graph.nodes[id - 1].key;
  const edges = [...graph.edges.values()].map(([from, type, to]) => `${key(from)} ${type} ${key(to)}`);
  return { rows, edges, builds, graph, problems: problems.map(({ path, reason }) => `${path}: ${reason}`) };
}

/** A Deployment whose image is on line 9. */
export const deployment = (name, image) => `apiVersion: apps/v1
kind: Deployment
metadata: {name: "${name}"}
spec:
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - image: ${image}
          name: main
`;

export const chart = (folder, files, metadata = '') => ({
  [`${folder}/Chart.yaml`]: `apiVersion: v2\nname: ${folder.split('/').at(-1)}\nversion: 1.0.0\n${metadata}`,
  ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text])),
});

/** One YAML document for an object whose other fields are in `rest`. */
export const object = (apiVersion, kind, name, rest) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: ${name}}\n${rest}\n---\n`;

export const OWN_URL = 'repoURL: "https://example.com/app.git"';

export const application = (name, source) =>
  object('argoproj.io/v1alpha1', 'Application', name, `spec: {source: {${OWN_URL}, ${source}}}`);

export const lambda = (name, image, rest = '') =>
  `resource "aws_lambda_function" "${name}" {\n  image_uri = ${image}\n${rest}}\n`;
