import { stored } from './common/api.ts';

const KEY = 'edgeplane.theme';
const root = document.documentElement;

/** With no choice made, the page follows the system. */
export function restoreTheme(): void {
  root.dataset.theme = stored(() => localStorage, KEY) ?? '';
}

export function switchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (root.dataset.theme || system) === 'dark' ? 'light' : 'dark';
  root.dataset.theme = stored(() => localStorage, KEY, next === system ? null : next) ?? '';
}
