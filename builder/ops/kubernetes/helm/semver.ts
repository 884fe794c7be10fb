const VERSION = /^v?(\d+|[x*])(?:\.(\d+|[x*]))?(?:\.(\d+|[x*]))?(?:-([\w.-]+))?(?:\+.*)?$/i;

export interface Version {
  /** The major, minor and patch numbers, as far as they were stated. */
  numbers: number[];
  prerelease: string;
}

export function parseVersion(text: string): Version {
  const match = VERSION.exec(text.trim());
  if (!match) throw new Error('it compares something that is no version');
  return { numbers: match.slice(1, 4).map(Number).filter(Number.isFinite), prerelease: match[4] ?? '' };
}

function meets(version: Version, operator: string, bound: Version): boolean {
  const differences = bound.numbers.map((number, i) => (version.numbers[i] ?? 0) - number);
  const byPrerelease =
    Number(!version.prerelease) - Number(!bound.prerelease) || Number(version.prerelease > bound.prerelease);
  const order = differences.find(Boolean) ?? (bound.prerelease || bound.numbers.length === 3 ? byPrerelease : 0);
  const shares = (count: number): boolean => order >= 0 && !differences.slice(0, count).some(Boolean);
  if (operator === '^') return shares(bound.numbers.findIndex(Boolean) + 1 || 3);
  if (operator.startsWith('~')) return shares(2);
  if (operator === '!=') return order !== 0;
  if (order === 0) return operator === '' || operator.includes('=');
  return operator.includes(order > 0 ? '>' : '<');
}

/** Sprig's `semverCompare`. */
export function satisfies(constraint: string, text: string): boolean {
  const version = parseVersion(text);
  return constraint.split('||').some((alternative) => {
    const written = alternative.replace(/(\S+) - (\S+)/g, '>=$1 <=$2').matchAll(/([<>=!~^]*)\s*([^\s,<>=!~^]+)/g);
    const terms = Array.from(written, ([, operator = '', bound = '']) => ({ operator, bound: parseVersion(bound) }));
    if (version.prerelease && !terms.some(({ bound }) => bound.prerelease)) return false;
    return terms.every(({ operator, bound }) => meets(version, operator, bound));
  });
}
