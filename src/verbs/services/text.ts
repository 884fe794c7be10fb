// The map of services as lines of text, and as a Mermaid flowchart.
import { mermaidText } from '../../answer/markdown.ts';
import { oneLine, placeOf } from '../../answer/rows.ts';
import { groupBy, pluck, present, remembered } from '../../common/collections.ts';
import { counted, firstFew } from '../../common/counted.ts';
import type { Link, ServiceRow, Unlinked } from './map.ts';

const NAMED = 3;

/** Spells a service, or with null the code of a plane that lies in no service. */
export type Namer = (plane: string, service: string | null) => string;

/** A service goes by its own name in the asked plane, and in a plane of the same name. */
export const namerFor =
  (own: string): Namer =>
  (plane, service) =>
    oneLine(
      service === null ? `${plane} (no service)` : plane === own || plane === service ? service : `${plane}/${service}`,
    );

export const unlinkedText = ({ unmatched, unknown, thirdParty }: Unlinked): string =>
  present(
    unmatched && `${unmatched} unmatched`,
    unknown && `${unknown} unreadable`,
    thirdParty && `${thirdParty} to third parties`,
  ).join(', ');

export function serviceLine(row: ServiceRow, name: Namer): string {
  const places = [...groupBy(row.runs, ({ environment }) => environment)].map(([environment, runs]) => {
    const workloads = [...new Set(pluck(runs, 'workload'))];
    return workloads.join() === row.name ? environment : `${environment} (as ${firstFew(workloads, NAMED)})`;
  });
  const unlinked = unlinkedText(row.unlinked);
  const parts = present(
    name(row.plane, row.name),
    `${row.folder || '.'}/`,
    row.images.length && `image ${firstFew(row.images, NAMED)}`,
    places.length && `runs in ${firstFew(places, NAMED)}`,
    row.serves && `serves ${row.serves}`,
    unlinked && `requests not linked: ${unlinked}`,
  );
  return oneLine(parts.join('  '));
}

/** What a question about one service adds to its line. */
export const detailLines = ({ file, sources, hosts }: ServiceRow): string[] =>
  present(
    `found in ${file}`,
    hosts.length && `hosts: ${hosts.join(', ')}`,
    sources.length && `also built from: ${firstFew(sources, 40)}`,
  ).map(oneLine);

export const linkLine = (link: Link, name: Namer): string =>
  `${name(link.fromPlane, link.from)} -> ${name(link.toPlane, link.to)}  ${link.protocol}  ${counted(link.count, 'request')}  ${placeOf(link)}`;

/** A node is labelled in the first line that has it, so the chart is whole wherever it is cut. The services with no link come last. */
export function diagramOf(rows: readonly ServiceRow[], links: readonly Link[], name: Namer): string[] {
  const ids = new Map<string, string>();
  const keyOf = (plane: string, service: string | null): string => JSON.stringify([plane, service]);
  const node = (plane: string, service: string | null): string =>
    ids.get(keyOf(plane, service)) ??
    `${remembered(ids, keyOf(plane, service), () => `s${ids.size}`)}["${mermaidText(name(plane, service))}"]`;
  const edges = links.map(({ fromPlane, from, toPlane, to, protocol, count }) => {
    const arrow = protocol === 'queue' ? '-.->' : '-->';
    return `${node(fromPlane, from)} ${arrow}|"${mermaidText(protocol)} ${count}"| ${node(toPlane, to)}`;
  });
  return [
    ...edges,
    ...rows.filter((row) => !ids.has(keyOf(row.plane, row.name))).map((row) => node(row.plane, row.name)),
  ];
}
