import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { leaveFor } from '../common/places.ts';
import { Icon } from './icon.tsx';
import type { HeadingProps } from './text.tsx';

/** A modal panel. The browser holds the focus in it, and gives it back. `closeTo` is the link to the place behind it. */
export function Drawer({ title, about, closeTo, children }: HeadingProps & { closeTo: string }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    return () => shown?.close();
  }, []);
  const close = (event: Event): void => {
    event.preventDefault();
    leaveFor(closeTo);
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop, and Escape does the same
    <dialog
      ref={dialog}
      aria-labelledby="drawer-title"
      onCancel={close}
      onClick={(event) => event.target === dialog.current && close(event)}
    >
      <header>
        <div>
          <h2 id="drawer-title">{title}</h2>
          <p>{about}</p>
        </div>
        <button type="button" class="plain" aria-label="Close" onClick={close}>
          <Icon name="close" />
        </button>
      </header>
      <div class="drawer-body">{children}</div>
    </dialog>
  );
}
