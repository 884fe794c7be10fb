import type { ComponentChildren, JSX } from 'preact';
import { ago, shortSha } from '../common/words.ts';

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

export function Heading({
  title,
  about,
  children,
}: {
  title: string;
  about: string;
  children?: ComponentChildren;
}): JSX.Element {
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
