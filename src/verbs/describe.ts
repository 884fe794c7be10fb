import { symbolJson, symbolRow } from '../answer/rows.ts';
import { aboutAnyNode } from '../query/names/ops-nodes.ts';
import { propertySections } from '../query/names/properties.ts';
import { nameParameter } from '../query/names/subject.ts';
import { cursorParameter } from '../query/scope/cursor.ts';
import { defineVerb } from '../query/scope/verb.ts';
import { readDetails } from '../snapshot/code/nodes.ts';

export const describe = defineVerb({
  name: 'describe',
  description: "A symbol's properties alone: place, signature, doc, visibility.",
  input: { name: nameParameter, cursor: cursorParameter },
  positional: ['name'],
  run: (input, asked) =>
    aboutAnyNode('describe', input, asked, async (node) => {
      const [{ properties = {}, extraLabels = [] } = {}] = await readDetails(asked.snapshot, [node]);
      const labels = extraLabels.length ? { labels: [node.label, ...extraLabels] } : {};
      return {
        status: 'ok',
        data: { symbol: symbolJson(node), extraLabels, properties },
        sections: [{ items: [symbolRow(node)] }, ...propertySections({ ...labels, ...properties })],
        notes: [],
      };
    }),
});
