// The languages of which only declarations are read. Their files have no sites, and so no edge but containment.
import type { FrontEnd, Language } from '../../link/api.ts';
import type { Conventions } from './rules/index.ts';

type Load = () => Promise<{ loadFrontEnd(): Promise<FrontEnd> }>;

const outlined = (name: string, extensions: string[], load: Load, conventions: Conventions): Language => ({
  name,
  version: '1',
  extensions,
  outlineOnly: true,
  frontEnd: async () => (await load()).loadFrontEnd(),
  rules: async () => (await import('./rules/index.ts')).rulesOf(conventions),
});

export const outlineLanguages: readonly Language[] = [
  outlined('swift', ['swift'], () => import('./front/swift.ts'), { tests: /(?:^|\/)[^/]*Tests\/|Tests\.swift$/ }),
  outlined('scala', ['scala'], () => import('./front/scala.ts'), {
    tests: /(?:^|\/)src\/(?:it|multi-jvm)\//,
    hasGlobalNames: true,
  }),
  outlined('dart', ['dart'], () => import('./front/dart.ts'), {
    tests: /(?:^|\/)(?:integration_test|test_driver)\/|_test\.dart$/,
  }),
  outlined('elixir', ['ex', 'exs'], () => import('./front/elixir.ts'), { tests: /_test\.exs$/, hasGlobalNames: true }),
  outlined('lua', ['lua'], () => import('./front/lua.ts'), { tests: /(?:^|\/)spec\/|_(?:spec|test)\.lua$/ }),
  outlined('shell', ['sh', 'bash'], () => import('./front/shell.ts'), { tests: /_(?:spec|test)\.(?:ba)?sh$/ }),
  outlined('sql', ['sql'], () => import('./front/sql.ts'), { tests: /[._]test\.sql$/ }),
];
