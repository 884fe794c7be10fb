// `explore` finds the file in which a task is to be done.
import { beforeAll, expect, test } from 'vitest';
import { askText, digestDir, digestFiles } from '../support/digest.ts';
import { repository } from '../support/repository.ts';
import { asking } from './asking.ts';

const sender = (name, pad = '') => `def ${name}(message):\n    return deliver(message, retries=3)\n${pad}`;
const FILES = {
  'app/alpha.py': sender('one'),
  'app/beta.py': sender('two'),
  'app/gamma.py': sender('three'),
  'app/banner.py': 'def show_banner(title):\n    """Shows the welcome banner."""\n    return title\n',
  'app/freight.py': 'def cost(order):\n    """计算 订单 运费"""\n    return order\n',
  'app/settings.py': 'DEBUG = False\n',
  'web/settings.py': 'THEME = 1\n',
  'res/layout/start.xml': '<Frame>\n  <Text id="welcome_banner" color="red"/>\n</Frame>\n',
  'docs/guide.md': '# Banner\n\nThe welcome banner: show the welcome banner with a title.\n',
  'deploy/values.yaml': 'replicas: 2\n',
};

let json;
beforeAll(async () => {
  const repo = repository(FILES);
  repo.commit({ 'app/gamma.py': sender('three', '\n') }, 'Wait longer for the pager');
  repo.commit({ 'app/gamma.py': null, 'app/omega.py': sender('three', '\n') }, 'Rename');
  repo.git('checkout', '-qb', 'side');
  repo.commit({ 'app/beta.py': sender('two', '\n') }, 'Wait longer for the fax');
  repo.git('checkout', '-q', '-');
  ({ json } = asking((await digestDir(repo.dir, { checker: false })).store));
});

test.each([
  ['what past commits said, through a rename', 'deliver pager messages with more retries', 'app/omega.py'],
  ['no commit of another branch', 'deliver fax messages with more retries', 'app/alpha.py'],
  ['a name in words', 'give beta more retries to deliver a message', 'app/beta.py'],
  ['a file that has none of the words', 'raise the memory limit in values.yaml.', 'deploy/values.yaml'],
  ['the end of a path', 'show the welcome banner by a flag in web\\settings.py', 'web/settings.py'],
  ['XML before code', 'change the color of the welcome banner in the layout', 'res/layout/start.xml'],
  ['code before prose', 'show the welcome banner with a title', 'app/banner.py'],
  ['prose when it is asked for', 'reword the guide on the welcome banner', 'docs/guide.md'],
  ['a sentence without spaces', '如何计算一个订单的运费', 'app/freight.py'],
])('goes by %s', async (_, query, path) => {
  expect((await json('explore', { query })).files[0]?.path).toBe(path);
});

test('does not call a file an undeclared name, and still declines a foreign sentence', async () => {
  expect((await json('explore', { query: 'replicas in values.yaml' })).notes.join()).not.toContain('no declaration');
  expect((await json('explore', { query: '袋鼠的照片在哪里' })).status).toBe('not-found');
});

test('where eight files fit about equally, each is shown', async () => {
  const ways = 'post mail pager phone radio siren slack fax'.split(' ');
  const files = ways.map((way) => [`${way}.py`, `def deliver_alert_by_${way}(alert):\n    return alert\n`]);
  const text = await askText(await digestFiles(Object.fromEntries(files)), 'explore', { query: 'deliver an alert' });
  expect(text.match(/^── /gm)).toHaveLength(ways.length);
});
