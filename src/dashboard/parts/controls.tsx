import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { EVERYWHERE, go, here, linkTo, linkWith } from '../common/address.ts';
import type { Query } from '../common/api.ts';
import { useSession } from '../common/session.ts';
import { number } from '../common/words.ts';
import { Icon, type IconName } from './icon.tsx';
import type { Tone } from './text.tsx';

/** A longer text is cut as it is pasted, since the service would refuse it. */
const MAX_TYPED = 400;

interface FieldProps {
  /** The parameter of the address that it shows and sets. */
  param: string;
  value: string | undefined;
  label: string;
  icon?: IconName;
  /** The field waits for Enter, since each value costs a request. */
  submits?: boolean;
  /** What else a new value changes in the address. */
  also?: Query;
  /** The key `/` moves the focus to this field. */
  main?: boolean;
}

export function Field({ param, value = '', label, icon = 'search', submits, also, main }: FieldProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current && input.current.value.trim() !== value) input.current.value = value;
  }, [value]);
  const typed = (): string => input.current?.value.trim() ?? '';
  const submit = (event: Event): void => {
    event.preventDefault();
    go(linkWith({ [param]: typed(), ...also }), !submits);
  };
  return (
    <form class="field" onSubmit={submit}>
      <Icon name={icon} />
      <input
        ref={input}
        type="search"
        maxLength={MAX_TYPED}
        aria-label={label}
        placeholder={label}
        data-main={main}
        spellcheck={false}
        autocapitalize="off"
        onInput={(event) => (!submits || typed() === '') && submit(event)}
      />
      {main && <kbd>/</kbd>}
    </form>
  );
}

export interface Choice {
  /** The filter's value, or undefined for the choice that shows everything. */
  id: string | undefined;
  label: string;
  count: number;
  tone?: Tone;
}

/** Filters that are links, and also the view's totals. */
export function Choices({ choices, chosen }: { choices: readonly Choice[]; chosen: string | undefined }): JSX.Element {
  return (
    <nav class="choices" aria-label="Show">
      {choices.map(({ id, label, count, tone }) => (
        <a key={label} href={linkWith({ show: id })} aria-current={id === chosen}>
          {tone && <i class={`dot ${tone}`} />}
          {label} <b>{number(count)}</b>
        </a>
      ))}
    </nav>
  );
}

/** The plane of the address, or else `fallback`, which is then written there: a copied link must not rest on a default. */
export function usePinned(given: string | undefined, fallback: string): string {
  useLayoutEffect(() => {
    if (here().params.plane === undefined) go(linkWith({ plane: fallback }), true);
  }, [given]);
  return given ?? fallback;
}

/** `keeps` are the parameters that stay when another plane is chosen. */
type PickerProps = { view: string; plane: string; label: string; keeps?: Query };

export function PlanePicker({ view, plane, label, keeps }: PickerProps): JSX.Element {
  const { planes } = useSession();
  const names = new Set([...(planes.length > 1 ? [EVERYWHERE] : []), ...planes.map(({ name }) => name), plane]);
  return (
    <label class="picker">
      {label}
      <select
        value={plane}
        onChange={({ currentTarget }) => go(linkTo(view, { plane: currentTarget.value, ...keeps }))}
      >
        {[...names].map((name) => (
          <option key={name} value={name}>
            {name === EVERYWHERE ? 'All planes' : name}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The first of a long list, and a button for more. */
export function useFirst<T>(items: readonly T[], step: number): [shown: T[], more: ComponentChildren] {
  const [count, setCount] = useState(step);
  const rest = items.length - count;
  const more = rest > 0 && (
    <button type="button" class="more" onClick={() => setCount(count + Math.max(step, 100))}>
      Show more ({number(rest)} left)
    </button>
  );
  return [items.slice(0, count), more];
}
