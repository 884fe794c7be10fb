import { definePlugin, type Facts, type Node, unresolved } from './index.ts';

// A parser for a language of two statements, `def NAME` and `call NAME`. Put yours in its place.
export default definePlugin({
  name: 'NAME',
  version: '0.1.0',
  extensions: ['EXTENSION'],

  parse({ path, text }): Facts {
    const module: Node = { key: path, label: 'Module', path };
    const { nodes, edges }: Facts = { nodes: [module], edges: [] };
    const statements = text.split('\n').map((line) => line.trim().split(/\s+/));
    const defined = new Set(statements.flatMap(([word, name]) => (word === 'def' ? name : [])));
    let owner = module;

    statements.forEach(([word, name], i) => {
      if (!name) return;
      const [key, line] = [`${path}::${name}`, i + 1];
      if (word === 'def') {
        owner = { key, label: 'Function', line, signature: `def ${name}` };
        nodes.push(owner);
        edges.push({ src: module.key, dst: key, type: 'CONTAINS', line });
      } else if (word === 'call') {
        // Better no edge than a wrong one: what is not declared here goes to the ledger.
        const missing = defined.has(name) ? undefined : unresolved(path, name, 'not defined in this file');
        if (missing) nodes.push(missing);
        edges.push({ src: owner.key, dst: missing?.key ?? key, type: 'CALLS', line });
      }
      owner.end_line = line;
    });
    return { nodes, edges };
  },
});
