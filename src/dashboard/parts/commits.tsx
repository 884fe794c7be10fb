import type { JSX } from 'preact';
import { linkTo } from '../common/address.ts';
import type { CommitData, NamedJson } from '../common/types.ts';
import { Ago, Sha } from './text.tsx';

type Commit = (CommitData | NamedJson) & { author?: string; plane?: string };

/** A list of commits, each a link to where that commit runs. */
export function Commits({ commits }: { commits: readonly Commit[] }): JSX.Element {
  return (
    <ul class="rows commits">
      {commits.map(({ commit, subject, author, plane, committedAt }) => (
        <li key={`${plane} ${commit}`}>
          <a href={linkTo('deployments', { commit })} title="Where is this commit?">
            <span>
              {subject}
              <small>
                {author ?? plane} · <Ago time={committedAt} />
              </small>
            </span>
            <Sha sha={commit} />
          </a>
        </li>
      ))}
    </ul>
  );
}
