import { definePlugin } from 'edgeplane/sdk';

// A guest that does what each file says, and records what it saw. A file of JSON is its own facts.
const orders = {
  clock: () => Date.now(),
  random: () => Math.random(),
  context: ({ label, options, list }) => [label(), options, list('')],
  read: ({ read }, path) => read(path)?.text ?? 'nothing',
  spin() {
    for (;;);
  },
  allocate() {
    for (const held = []; ; ) held.push(new Uint8Array(2 ** 20));
  },
  throw() {
    console.error('about to throw');
    throw new Error('cannot go on');
  },
};

export default definePlugin({
  name: 'probe',
  version: '1',
  extensions: ['probe'],
  parse({ path, text }, context) {
    if (text.startsWith('{')) return JSON.parse(text);
    const [order, argument] = text.split(' ');
    return { nodes: [{ key: path, label: 'Module', path, saw: orders[order](context, argument) }], edges: [] };
  },
});
