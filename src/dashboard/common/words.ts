export const number = (n: number): string => n.toLocaleString('en');

export const counted = (n: number, noun: string): string => `${number(n)} ${noun}${n === 1 ? '' : 's'}`;

export const listed = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);

const FEW = 4;

/** A list in words, of which a long one gives its start and a count. */
export const fewOf = (items: readonly string[]): string =>
  listed(items.length > FEW ? [...items.slice(0, FEW - 1), `${number(items.length - FEW + 1)} more`] : items);

export const PROTOCOLS = { http: 'HTTP', grpc: 'gRPC', graphql: 'GraphQL', queue: 'queue' };

export const shortSha = (sha: string): string => sha.slice(0, 7);

/** The last part of a key: `Client.connect` of `pkg/src/api.Client.connect`. Some modules' keys are their files' paths. */
export function shortName(key: string, file?: string | null): string {
  if (key === file) return key.slice(key.lastIndexOf('/') + 1);
  const [, path = key, overload = ''] = /^(.+?)(\([^/]*)?$/s.exec(key) ?? [];
  const [name = key, owner = ''] = path.split(/::|[./#]/).reverse();
  return `${/^[A-Z]/.test(owner) && owner !== name ? `${owner}.` : ''}${name}${overload}` || key;
}

export const placeOf = ({ file, line }: { file: string | null; line: number | null }): string =>
  file ? `${file}${line ? `:${line}` : ''}` : 'outside this repository';

const UNITS: [name: string, seconds: number][] = [
  ['year', 31_557_600],
  ['month', 2_629_800],
  ['day', 86_400],
  ['hour', 3_600],
  ['minute', 60],
];

export function ago(time: string): string {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  const [unit, size] = UNITS.find(([, each]) => seconds >= each * (each > 3_600 ? 2 : 1)) ?? [];
  return unit && size ? `${counted(Math.floor(seconds / size), unit)} ago` : 'just now';
}

export const includes = (texts: readonly (string | null | undefined)[], filter = ''): boolean =>
  texts.some((text) => text?.toLowerCase().includes(filter.trim().toLowerCase()));
