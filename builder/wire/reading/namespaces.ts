import type { Unit } from '../../link/api.ts';

/** The namespaces that a file opens with C#'s `using` or the JVM's `import a.*`. They are no nodes, so the graph does not show them. */
export function namespacesOpenedBy({ facts, language }: Unit): string[] {
  if (!/^(csharp|java|kotlin)$/.test(language.name)) return [];
  const { scopes, terms } = facts;
  const spelled = (id: number): string => {
    const term = terms[id];
    if (term?.[0] === 'import') return term[1].replace(/\.\*$/, '');
    return term?.[0] === 'member' ? `${spelled(term[1])}.${term[2]}` : term?.[0] === 'name' ? term[2] : '';
  };
  const opened = scopes.flatMap(({ opens = [] }) => opens);
  return opened.flatMap((id) => {
    const term = terms[id];
    if (term?.[0] === 'op') return term[1] === 'using' ? term[2].map(spelled) : [];
    // An import that ends in a dot is the file's own package.
    return term?.[0] === 'import' && !term[1].endsWith('.') ? spelled(id) : [];
  });
}
