// Draws pairs of services as boxes and arrows, on as many sheets as it takes to keep each readable.
import type { JSX } from 'preact';
import { inPlace, linkTo, linkWith } from '../common/address.ts';
import { fewOf, number } from '../common/words.ts';
import { environmentsOf } from '../deployments/cells.ts';
import { type Drawing, Picture } from '../parts/graph.tsx';
import { aroundLink, memberLink, pairLink } from './links.ts';
import { type Member, type Pair, protocolsOf, sheetsOf } from './system.ts';

interface Props {
  pairs: readonly Pair[];
  stressed: ReadonlySet<Member>;
  /** What is drawn, where that is a part of the system. A box that is not stressed then leads on to its own links. */
  part?: string;
  /** The number of the sheet, as the address has it. */
  sheet?: string;
}

function drawingOf({ pairs, stressed, part }: Props): Drawing {
  const nodes = [...new Set(pairs.flatMap(({ from, to }) => [from, to]))].map((member) => ({
    id: member.id,
    title: member.title,
    detail: fewOf(environmentsOf(member.row?.runs ?? [])) || `in ${member.plane}`,
    tone: stressed.has(member) ? ('accent' as const) : member.row ? undefined : ('muted' as const),
    href: part && !stressed.has(member) ? aroundLink(member) : memberLink(member),
  }));
  const edges = pairs.map((pair) => ({
    from: pair.from.id,
    to: pair.to.id,
    tone: pair.links.every(({ protocol }) => protocol === 'queue') ? ('muted' as const) : undefined,
    label: { text: protocolsOf(pair), about: `${pair.from.title} to ${pair.to.title}`, href: pairLink(pair) },
  }));
  return { nodes, edges };
}

export function ServiceMap(props: Props): JSX.Element {
  const { pairs, part, sheet, stressed } = props;
  const sheets = sheetsOf(pairs);
  const at = sheets[Number(sheet) - 1] ? Number(sheet) - 1 : 0;
  // The layout stacks boxes upwards in the order given.
  const drawn = (sheets[at] ?? []).toReversed();
  return (
    <figure class="card">
      {(part || sheets.length > 1) && (
        <header class="part">
          <h3>{part}</h3>
          {sheets.length > 1 && (
            <nav aria-label="Sheets">
              {number(drawn.length)} of {number(pairs.length)} arrows. Sheet
              {sheets.map((_, i) => (
                <a key={i} href={linkWith({ sheet: i + 1 })} aria-current={i === at} onClick={inPlace}>
                  {i + 1}
                </a>
              ))}
            </nav>
          )}
          <a href={linkTo('services')}>All services</a>
        </header>
      )}
      {drawn.length > 0 && (
        <Picture
          drawing={drawingOf({ ...props, pairs: drawn })}
          label="Services and their links"
          gap={110}
          start={stressed.size === 1 ? 0.5 : 0}
        />
      )}
      <figcaption>
        {drawn.length
          ? 'An arrow goes from a caller to what it calls, and a dashed one is a queue. Choose its label for the call sites and handlers.'
          : 'No link was found.'}
        {part && drawn.length > 0 && ' Choose another service to draw all of its links.'}
      </figcaption>
    </figure>
  );
}
