import { expect, test } from 'vitest';
import { formatReport } from '../../cli/digest/report.ts';
import { askText, digestFiles } from '../support/digest.ts';

const report = await digestFiles({
  'legacy/Ledger.PAS': 'procedure Settle;\nprocedure Settlement;\n',
  'legacy/loaf.pas': `begin Settle; end.\n${'Knead;\n'.repeat(12)}procedure Dough.Knead;\nfunction Bake;\n`,
  'legacy/weigh.cob': 'PROGRAM-ID. WeighLoaf.\n',
  'web/a.js': 'export function SettleLater() {}\nexport function Bake() {}\n',
  'go.mod': 'module a\n',
  'README.md': 'Set OVEN_HEAT.\n',
});

test('the digest and status count source files that no front end reads', async () => {
  expect(formatReport(report)).toMatch(/^no graph 2 \.pas, 1 \.cob {2}\(/m);
  expect(await askText(report, 'status')).toContain('no front end reads them: 2 .pas, 1 .cob\n');
});

test.each(['context', 'impact', 'snippet'])('%s shows the lines of such files, and no longer name', async (verb) => {
  const answer = await askText(report, verb, { name: 'Ledger.Settle' });
  expect(answer).toContain('files that have no graph hold Settle');
  expect(answer.match(/legacy\/\S+:\d/g)).toEqual(['legacy/Ledger.PAS:1', 'legacy/loaf.pas:1']);
  expect(answer).toContain('no graph, which grep reads: 2 .pas, 1 .cob');
});

test('a name that no source file holds is looked for in all text', async () => {
  const answer = await askText(report, 'context', { name: 'OVEN_HEAT' });
  expect(answer).toContain('nothing is declared as OVEN_HEAT');
  expect(answer).toContain('README.md:1: Set OVEN_HEAT.');
});

test('among many lines, the one that declares the name comes first', async () => {
  const answer = await askText(report, 'context', { name: 'Knead' });
  expect(answer.match(/loaf\.pas:\d+/g).slice(0, 2)).toEqual(['loaf.pas:14', 'loaf.pas:2']);
});

test('a namesake in the graph does not hide a declaration in such a file', async () => {
  const note = 'no graph seem to declare Bake: legacy/loaf.pas:15.';
  expect(await askText(report, 'context', { name: 'Bake' })).toContain(note);
  expect(await askText(report, 'search', { query: 'Bake' })).toContain(note);
  expect(await askText(report, 'context', { name: 'SettleLater' })).not.toContain('seem to declare');
});
