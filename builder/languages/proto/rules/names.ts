import type { Sym } from '../../../link/api.ts';
import '../front/vocabulary.ts';

/** A declaration's name with its package, such as `shop.v1.Cart.items`. */
export const fullNameOf = ({ parent, decl }: Sym): string =>
  parent?.decl.name ? `${fullNameOf(parent)}.${decl.name}` : decl.name;

/** The items whose paths share the most leading folders with a file's. */
export function nearest<Item>(items: readonly Item[], file: string, pathOf: (item: Item) => string): Item[] {
  const folders = file.split('/');
  const shared = items.map((item) =>
    [...pathOf(item).split('/').slice(0, -1), '/'].findIndex((folder, i) => folder !== folders[i]),
  );
  const most = shared.reduce((a, b) => Math.max(a, b), 0);
  return items.filter((_, i) => shared[i] === most);
}
