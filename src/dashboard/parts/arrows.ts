import type { TargetedKeyboardEvent } from 'preact';

const STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Moves to the next cell of a table, in an arrow key's direction, that holds a link. */
export function followArrow(event: TargetedKeyboardEvent<HTMLTableElement>): void {
  const [down, right] = STEPS[event.key] ?? [];
  let cell = (event.target as Element).closest('td, th') as HTMLTableCellElement | null | undefined;
  if (down === undefined || right === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  do {
    const row = (cell?.parentElement as HTMLTableRowElement | null)?.rowIndex ?? 0;
    cell = cell && event.currentTarget.rows[row + down]?.cells[cell.cellIndex + right];
  } while (cell && !cell.querySelector('a'));
  cell?.querySelector('a')?.focus();
}
