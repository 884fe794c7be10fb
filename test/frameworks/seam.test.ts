import { expect, test } from 'vitest';
import { python } from '../../builder/languages/python/index.ts';
import { check, linkFiles } from '../support/link.ts';

const SOURCE = `class Mailer:
    def send(self): ...  # @def send
def notify(mailer):
    mailer.send()  # @calls send
`;

/** A made-up framework: it injects a Mailer into parameters named so, and runs `notify` from a schedule in XML. */
const scheduler = {
  language: python,
  imports: /^scheduler$/,
  paths: /^jobs\.xml$/,
  rules: async () => ({
    start(linker) {
      const declared = (name) => linker.unit('app.py').module.members.find(({ decl }) => decl.name === name);
      const job = { key: 'jobs.xml::daily', label: 'Job', extraLabels: [], properties: { file: 'jobs.xml', line: 2 } };
      return {
        holds: ({ decl }) => (decl.name === 'mailer' ? linker.types.generic(declared('Mailer')) : undefined),
        hops: () => [
          { type: 'RUNS', from: job, to: declared('notify'), by: 'scheduler' },
          { type: 'RUNS', from: job, to: declared('notify'), by: 'scheduler' },
          { type: 'REPORTS_TO', from: declared('notify'), to: job, by: 'scheduler', line: 4 },
        ],
      };
    },
  }),
};
const options = { frameworks: [scheduler] };

test.each([
  ['an import', { 'boot.py': 'import scheduler' }],
  ['a path', { 'jobs.xml': '<jobs/>' }],
])('a framework that %s shows to be used injects values and adds hops', async (_, files) => {
  const { nodes, edges } = await check({ 'app.py': SOURCE, ...files }, options);
  const hops = edges.filter(({ properties }) => properties._resolved_by === 'scheduler');
  expect(hops.map(({ src, type, dst, properties }) => [src, type, dst, properties.line])).toEqual([
    ['jobs.xml::daily', 'RUNS', 'app.notify', 2],
    ['app.notify', 'REPORTS_TO', 'jobs.xml::daily', 4],
  ]);
  expect(nodes.filter(({ label }) => label === 'Job')).toHaveLength(1);
});

test('a framework that the tree does not use changes nothing', async () => {
  const files = { 'app.py': SOURCE, 'boot.py': 'import schedulers' };
  expect((await linkFiles(files, options)).graph).toEqual((await linkFiles(files, { frameworks: [] })).graph);
});
