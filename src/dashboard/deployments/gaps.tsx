// Says what the feed could not see, which is the likeliest cause of a missing workload or an unknown commit.
import type { JSX } from 'preact';
import { useSession } from '../common/session.ts';
import type { Deployed } from '../common/types.ts';
import { counted, fewOf } from '../common/words.ts';
import { Empty } from '../parts/states.tsx';

const FIRST_UNREAD = 5;

/** Why a plane may be out of sight, as sentences. There are none where the page sees every plane. */
export function useGaps({ unread }: Deployed): string[] {
  const { planes } = useSession().token;
  return [
    ...(unread.length ? [`${fewOf(unread.map(({ plane }) => plane))} could not be read.`] : []),
    ...(planes.includes('*') ? [] : [`This token may read only ${fewOf(planes)}.`]),
  ];
}

export function Unread({ feed: { unread } }: { feed: Deployed }): JSX.Element | null {
  return unread.length ? (
    <section class="card verdict bad" role="alert">
      <h2>{counted(unread.length, 'plane')} could not be read, so workloads and commits may be missing</h2>
      {unread.slice(0, FIRST_UNREAD).map(({ plane, reason }) => (
        <p key={plane}>
          <b>{plane}</b>: {reason}.
        </p>
      ))}
    </section>
  ) : null;
}

export function NoWorkloads({ feed }: { feed: Deployed }): JSX.Element | null {
  const [gap] = useGaps(feed);
  if (feed.unread.length) return null;
  return (
    <Empty title={gap ? "No workloads in this token's planes" : 'No workloads yet'} icon="layers">
      {gap && `${gap} `}Publish a repository with Kubernetes, Helm, Compose, ECS or Terraform manifests, or give a
      cluster's own listing to <code>edgeplane digest --ops</code>.
    </Empty>
  );
}
