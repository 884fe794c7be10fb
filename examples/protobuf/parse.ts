import type { Edge, Node } from 'edgeplane/sdk';
import { type Statement, statementsOf } from './statements.ts';

export interface ProtoFile {
  path: string;
  nodes: Node[];
  edges: Edge[];
  imports: { path: string; line: number; isPublic: boolean }[];
  /** A type's name as it is written, with the declaration that uses it and the scope that it is looked up from. */
  uses: { src: string; name: string; scope: string; line: number }[];
}

const LABELS = new Map([
  ['message', 'Message'],
  ['enum', 'Enum'],
  ['service', 'Service'],
]);
const NO_TYPE =
  /^(?:\W|double|float|[su]?int(?:32|64)|s?fixed(?:32|64)|bool|string|bytes|map|optional|required|repeated)$/;

const unquoted = (token = ''): string => token.slice(1, -1);

const spelled = (tokens: string[]): string =>
  tokens
    .join(' ')
    .replace(/ ([)<>,])|([(<]) /g, '$1$2')
    .replace(/< /g, '<')
    .replace(/^(rpc \w+) /, '$1');

const allTokens = ({ tokens, body = [] }: Statement): string[] => [...tokens, ...body.flatMap(allTokens)];

/** The routes of `option (google.api.http)`. A variable's own pattern, as in `{name=shelves/*}`, is part of the path. */
function routesOf({ body = [] }: Statement, prefix: string): string[] {
  const tokens = body
    .filter(({ tokens }) => tokens[0] === 'option' && tokens[2] === 'google.api.http')
    .flatMap(allTokens);
  return tokens.flatMap((token, i) => {
    const method = /^\.?(get|put|post|delete|patch)$/.exec(token)?.[1];
    const path = unquoted(tokens[i + 2]).replace(/\{[^{}=]*=([^{}]*)\}/g, '$1');
    return method && path.startsWith('/')
      ? `${method.toUpperCase()} ${prefix}${path.replace(/\{[^{}]*\}|\*+/g, '{}')}`
      : [];
  });
}

export function parse(path: string, text: string, routePrefix: string): ProtoFile {
  const module: Node = { key: path, label: 'Module', path };
  const file: ProtoFile = { path, nodes: [module], edges: [], imports: [], uses: [] };

  function declare(
    statement: Statement,
    label: string,
    name: string,
    parent: Node,
    scope: string,
    types: string[] = [],
  ): Node {
    const { tokens, line, endLine, doc } = statement;
    const key = scope ? `${scope}.${name}` : name;
    const node = { key, label, file: path, line, end_line: endLine, signature: spelled(tokens), doc_comment: doc };
    file.nodes.push(node);
    file.edges.push({ src: parent.key, dst: key, type: label === 'Method' ? 'HAS_METHOD' : 'CONTAINS', line });
    for (const type of types) file.uses.push({ src: key, name: type, scope, line });
    return node;
  }

  function read(statements: Statement[], parent: Node, scope: string): void {
    for (const statement of statements) {
      const { tokens, body, line } = statement;
      const [first = '', second = ''] = tokens;
      const [label, equals] = [LABELS.get(first), tokens.indexOf('=')];
      if (body && label) {
        const node = declare(statement, label, second, parent, scope);
        read(body, node, node.key);
      } else if (body && (first === 'oneof' || first === 'extend')) read(body, parent, scope);
      else if (first === 'rpc' && parent.label === 'Service') {
        const types = tokens.filter((_, i) => tokens[i + 1] === ')');
        const [node, routes] = [
          declare(statement, 'Method', second, parent, scope, types),
          routesOf(statement, routePrefix),
        ];
        if (routes.length) node.serves = routes;
      } else if (first === 'import' && parent === module) {
        file.imports.push({ path: unquoted(tokens.at(-1)), line, isPublic: second === 'public' });
      } else if (!body && first !== 'option' && equals > 0 && /^[\d-]/.test(tokens[equals + 1] ?? '')) {
        const types = tokens.slice(0, equals - 1).filter((token) => !NO_TYPE.test(token));
        declare(
          statement,
          parent.label === 'Enum' ? 'Variant' : 'Field',
          tokens[equals - 1] ?? '',
          parent,
          scope,
          types,
        );
      }
    }
  }

  const statements = statementsOf(text);
  read(statements, module, statements.find(({ tokens }) => tokens[0] === 'package')?.tokens[1] ?? '');
  return file;
}
