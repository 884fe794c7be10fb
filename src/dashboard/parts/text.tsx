import type { ComponentChildren, JSX } from 'preact';
import type { Ownership } from '../common/types.ts';
import { ago, listed, shortSha } from '../common/words.ts';

export type Tone = 'good' | 'warn' | 'bad' | 'muted' | 'accent';

export const Pill = ({ tone, children }: { tone: Tone; children: ComponentChildren }): JSX.Element => (
  <span class={`pill ${tone}`}>{children}</span>
);

export const Sha = ({ sha }: { sha: string }): JSX.Element => <code title={sha}>{shortSha(sha)}</code>;

export const Ago = ({ time }: { time: string }): JSX.Element => (
  <time dateTime={time} title={new Date(time).toLocaleString()}>
    {ago(time)}
  </time>
);

/** What names a row of a list, with a detail in small print. */
export const Named = ({ name, detail }: { name: string; detail: string }): JSX.Element => (
  <span>
    <code>{name}</code>
    <small>{detail}</small>
  </span>
);

/** Who should review a change, by CODEOWNERS. */
export function Owners({ rules }: { rules: readonly Ownership[] | null }): JSX.Element | null {
  const names = new Set(rules?.flatMap(({ owners }) => owners));
  return names.size ? <p class="owners">Owned by {listed([...names])}</p> : null;
}

export type HeadingProps = { title: string; about: string; children?: ComponentChildren };

export function Heading({ title, about, children }: HeadingProps): JSX.Element {
  return (
    <div class="heading">
      <div>
        <h1>{title}</h1>
        <p>{about}</p>
      </div>
      {children}
    </div>
  );
}

export function Facts({ facts }: { facts: [term: string, value: ComponentChildren][] }): JSX.Element {
  return (
    <dl class="facts">
      {facts
        .filter(([, value]) => value)
        .map(([term, value]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

type TableProps = { kind: string; columns: readonly string[]; children: ComponentChildren };

export const Table = ({ kind, columns, children }: TableProps): JSX.Element => (
  <div class="card scroll">
    <table class={`list ${kind}`}>
      <thead>
        <tr>
          {columns.map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  </div>
);
