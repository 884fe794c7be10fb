const UNITS = ['', 'k', 'm', 'g'];

/** The bytes in a size such as `500000`, `64MB` or `1.5g`. Units are powers of 1,024. */
export function parseSize(text: string): number | undefined {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)\s*(?:([kmg])i?)?b?$/.exec(text.trim().toLowerCase()) ?? [];
  return amount === undefined ? undefined : Math.floor(Number(amount) * 1024 ** UNITS.indexOf(unit));
}

export function formatSize(bytes: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(bytes || 1) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power]?.toUpperCase()}B`;
}
