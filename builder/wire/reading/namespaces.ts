import type { Unit } from '../../link/api.ts';

/** The namespaces that a C# file's `using` directives open. They are no nodes, so the graph does not show them. */
export function namespacesOpenedBy({ facts: { scopes, terms }, language }: Unit): string[] {
  const spelled = (id: number): string => {
    const term = terms[id];
    return term?.[0] === 'member' ? `${spelled(term[1])}.${term[2]}` : term?.[0] === 'name' ? term[2] : '';
  };
  const opened = language.name === 'csharp' ? scopes.flatMap(({ opens = [] }) => opens.map((id) => terms[id])) : [];
  return opened.flatMap((term) => (term?.[0] === 'op' && term[1] === 'using' ? term[2].map(spelled) : []));
}
