// The map of a large system: every service by name, in its group. Arrows would be a tangle here, so pointing at a
// service marks the other ends of its links.
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { counted, fewOf } from '../common/words.ts';
import { useFirst } from '../parts/controls.tsx';
import { calledOutside, type Group } from './groups.ts';
import { aroundLink, groupLink, memberLink } from './links.ts';
import { type Member, pairsOf } from './system.ts';

const FIRST = { groups: 80, members: 100 };
const KINDS = { hubs: 'Linked to many', satellites: 'In no group', unlinked: 'With no link' };

export const titleOf = ({ id, kind }: Group): string => (kind ? KINDS[kind] : `Around ${id}`);

function roleOf(member: Member, pointed: Member | undefined): string {
  if (!pointed) return '';
  const calls = member.calls.some(({ to }) => to === pointed);
  const isCalled = member.calledBy.some(({ from }) => from === pointed);
  if (member === pointed) return 'pointed';
  return calls || isCalled ? `${calls ? 'caller' : ''} ${isCalled ? 'called' : ''}` : 'unrelated';
}

type TileProps = { group: Group; shown: Member[]; pointed?: Member; point(member?: Member): void };

function Tile({ group, shown, pointed, point }: TileProps): JSX.Element {
  const [members, more] = useFirst(shown, FIRST.members);
  const title = titleOf(group);
  const outside = useMemo(() => calledOutside(group), [group]);
  return (
    <section class={group.kind && 'wide'} aria-label={title}>
      <h3>
        {group.pairs.length ? <a href={groupLink(group)}>{title}</a> : title}{' '}
        <small>{counted(group.members.length, 'service')}</small>
      </h3>
      <ul>
        {members.map((member) => {
          const [enter, leave] = [() => point(member), () => point()];
          return (
            <li key={member.id}>
              <a
                class={roleOf(member, pointed)}
                href={pairsOf(member).length ? aroundLink(member) : memberLink(member)}
                title={`${member.title} calls ${member.calls.length}, and is called by ${member.calledBy.length}`}
                onPointerEnter={enter}
                onPointerLeave={leave}
                onFocus={enter}
                onBlur={leave}
              >
                {member.title}
              </a>
            </li>
          );
        })}
      </ul>
      {more}
      {outside.length > 0 && <p title={outside.join(', ')}>Also calls {fewOf(outside)}</p>}
    </section>
  );
}

/** `fitting` are the members that the filter leaves. */
export function Overview({ groups, fitting }: { groups: Group[]; fitting: ReadonlySet<Member> }): JSX.Element {
  const [pointed, point] = useState<Member>();
  const left = groups.map((group) => ({ group, shown: group.members.filter((member) => fitting.has(member)) }));
  const [tiles, more] = useFirst(
    left.filter(({ shown }) => shown.length > 0),
    FIRST.groups,
  );
  return (
    <figure class="card overview" aria-label="Services in groups">
      <figcaption>
        Services that mostly call each other form a group. Choose a group or a service to draw its links, or point at a
        service to mark <span class="caller">its callers</span> and <span class="called">what it calls</span>.
      </figcaption>
      <div class="groups">
        {tiles.map((tile) => (
          <Tile key={tile.group.id} {...tile} pointed={pointed} point={point} />
        ))}
      </div>
      {more}
    </figure>
  );
}
