import { expect, test } from 'vitest';
import { EXAMPLES } from './examples/index.ts';
import { render } from './support.ts';

test.each(EXAMPLES)('$tool: $name', async ({ files, environment, images }) => {
  const { graph, problems } = await render(files);
  const rows = graph.containers.filter((row) => !environment || row.environment === environment);
  if (images) {
    expect(rows.map(({ image }) => image).sort()).toEqual(images);
    expect(rows.filter(({ image, unrendered }) => unrendered && !/[+%]/.test(image))).toEqual([]);
    expect(problems).toEqual([]);
  } else {
    expect(rows).not.toEqual([]);
    expect(rows.filter(({ unrendered }) => !unrendered)).toEqual([]);
  }
});
