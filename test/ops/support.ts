import { renderOps } from '../../builder/ops/index.ts';
import { treeOf } from '../../builder/tree.ts';

/** Renders files as the repository `app`. `rows` read `environment workload image file:line`, or end in `? reason`. */
export async function render(files, options = {}) {
  const { graph, builds, problems } = await renderOps({ tree: treeOf(files), names: ['app'], ...options });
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
