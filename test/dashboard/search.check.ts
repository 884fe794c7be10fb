import { expect, test } from 'vitest';
import { digestFiles } from '../support/digest.ts';
import { scratch } from '../support/repository.ts';
import { startWorker } from '../support/worker.ts';
import { texts, visit } from './browser.ts';

const functions = (...names) => names.map((name) => `def ${name}():\n    pass\n`).join('\n\n');
const store = scratch();
// Words are rarer in the large plane, which raises all of its own scores.
const others = Array.from({ length: 300 }, (_, i) => `step_${i}`);
await digestFiles(
  { 'a.py': functions('refund_order_payment'), 'b.py': functions('list_order'), 'c.py': functions(...others) },
  { store, plane: 'large' },
);
await digestFiles(
  { 'a.py': functions('refund_payment'), 'b.py': functions('archive_order') },
  { store, plane: 'small' },
);
const { url } = await startWorker(store);

test('a search over all planes puts the rows that fit best first, whatever their plane', async () => {
  const page = await visit(`${url}/#/code?plane=*&q=refund+order+payment`);
  const rows = page.getByRole('navigation', { name: 'Results' }).getByRole('link');
  await texts(rows.filter({ hasText: 'Function' })).toEqual([
    expect.stringMatching(/^refund_order_payment large/),
    expect.stringMatching(/^refund_payment small/),
    expect.stringMatching(/_order /),
    expect.stringMatching(/_order /),
  ]);
});
