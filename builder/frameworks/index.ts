// The frameworks whose conventions the linker follows. `Framework` says what one can do. Routes and requests are read
// in `wire/`, hops that rest on values in `hops/`, and a library that only needs types is a stub of its language.
import { cpp } from '../languages/c/index.ts';
import { csharp } from '../languages/csharp/index.ts';
import { go } from '../languages/go/index.ts';
import { java } from '../languages/java/index.ts';
import { php } from '../languages/php/index.ts';
import { python } from '../languages/python/index.ts';
import { ruby } from '../languages/ruby/index.ts';
import { typescript } from '../languages/typescript/index.ts';
import type { Framework, FrontEnd, Language } from '../link/api.ts';

export const frameworks: readonly Framework[] = [
  { language: java, reader: () => import('./lombok.ts') },
  {
    language: python,
    imports: /^(?:django|rest_framework)\b/,
    reader: () => import('./django/lookups.ts'),
    rules: () => import('./django/rules.ts'),
  },
  {
    language: python,
    imports: /^pytest(?:_asyncio)?\b/,
    reader: () => import('./pytest/requests.ts'),
    rules: () => import('./pytest/fixtures.ts'),
  },
  { language: typescript, imports: /^@angular\/common\/http$/, rules: () => import('./angular-http.ts') },
  { language: typescript, imports: /^(?:mobx-)?react\b/, rules: () => import('./react.ts') },
  { language: typescript, paths: /\.vue$/i, rules: () => import('./vue.ts') },
  { language: typescript, paths: /\.prisma$/i, rules: () => import('./hops/prisma.ts') },
  { language: python, imports: /^factory\b/, rules: () => import('./factory-boy.ts') },
  { language: python, imports: /^flask_login\b/, rules: () => import('./flask-login.ts') },
  { language: python, imports: /^(?:flask|quart)$/, rules: () => import('./flask-config.ts') },
  { language: php, imports: /^Doctrine\b/, rules: () => import('./doctrine.ts') },
  { language: php, reader: () => import('./php/reader.ts') },
  { language: php, imports: /^Illuminate\b/, rules: () => import('./php/laravel.ts') },
  {
    language: php,
    paths: /\.blade\.php$/i,
    translator: () => import('./templates/blade-code.ts'),
    rules: () => import('./templates/blade.ts'),
  },
  { language: typescript, paths: /\.html?$/i, translator: () => import('./templates/page-scripts.ts') },
  { language: php, paths: /\.twig$/, rules: () => import('./templates/twig.ts') },
  {
    language: ruby,
    paths: /(?:^|\/)(?:Gemfile|[^/]+\.gemspec|app\/models\/.+\.rb)$/,
    reader: () => import('./ruby/reader.ts'),
    rules: () => import('./ruby/rails.ts'),
  },
  {
    language: ruby,
    paths: /(?:^|\/)(?:app\/(?:views|helpers)\/|views\/.*\.erb$)/,
    translator: () => import('./templates/erb-code.ts'),
    rules: () => import('./templates/erb.ts'),
  },
  { language: cpp, paths: /\.ui$/i, rules: () => import('./qt-forms.ts') },
  { language: typescript, imports: /^@angular\/core$/, rules: () => import('./templates/angular.ts') },
  {
    language: python,
    imports: /^(?:django|flask|quart|jinja2|starlette|fastapi)\b/,
    rules: () => import('./templates/jinja.ts'),
  },
  {
    language: go,
    imports: /^(?:(?:html|text)\/template|github\.com\/gin-gonic\/gin)$/,
    rules: () => import('./templates/go.ts'),
  },
  { language: java, paths: /(?:^|\/)templates\/.*\.html$/, rules: () => import('./templates/thymeleaf.ts') },
  {
    language: java,
    imports: /^org\.springframework\.security\.access\.prepost\b/,
    rules: () => import('./templates/spring-expressions.ts'),
  },
  {
    language: csharp,
    paths: /\.(?:cshtml|razor)$/i,
    translator: () => import('./templates/razor-classes.ts'),
    rules: () => import('./templates/razor.ts'),
  },
];

/** A language's front end, with the readers of its frameworks. */
export async function frontEndOf(language: Language): Promise<FrontEnd> {
  const own = frameworks.filter((framework) => framework.language === language);
  const readers = await Promise.all(own.flatMap(({ reader }) => reader?.() ?? []));
  return language.frontEnd(readers.map(({ read }) => read));
}
