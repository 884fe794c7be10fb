import type { Language } from '../link/api.ts';
import { c, cpp } from './c/index.ts';
import { csharp } from './csharp/index.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import { kotlin } from './kotlin/index.ts';
import { outlineLanguages } from './outline/index.ts';
import { php } from './php/index.ts';
import { proto } from './proto/index.ts';
import { python } from './python/index.ts';
import { ruby } from './ruby/index.ts';
import { rust } from './rust/index.ts';
import { toml } from './toml/index.ts';
import { typescript } from './typescript/index.ts';
import { css, html } from './web/index.ts';

export const languages: readonly Language[] = [
  typescript,
  python,
  java,
  go,
  rust,
  html,
  css,
  toml,
  csharp,
  c,
  cpp,
  kotlin,
  php,
  proto,
  ...outlineLanguages,
  ruby,
];

/** The extensions that files with none, such as `Gemfile`, are read as. */
const IMPLIED = new Map(
  languages.flatMap(({ fileNames = [], extensions }) => fileNames.map((name) => [name, extensions[0]])),
);

export const extensionOf = (path: string): string =>
  /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? IMPLIED.get(path.slice(path.lastIndexOf('/') + 1)) ?? '';

export function languageOf(path: string): Language | undefined {
  const extension = extensionOf(path);
  return languages.find((language) => language.extensions.includes(extension) && !language.except?.test(path));
}
