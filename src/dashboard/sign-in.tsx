import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Api } from './common/api.ts';

/** Asks for a token, and hands it on once the service has taken it. */
export function SignIn({ notice, onToken }: { notice?: string; onToken(token: string): void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const [{ fault, busy }, setState] = useState<{ fault?: string; busy?: boolean }>({ fault: notice });
  useLayoutEffect(() => input.current?.focus(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    const token = input.current?.value.trim().replace(/^Bearer +/i, '') ?? '';
    const sendable = /^[!-~]+$/.test(token);
    setState(sendable ? { busy: true } : { fault: 'A token has no spaces or special characters.' });
    if (!sendable) return;
    new Api(token).get('v1/token').then(
      () => onToken(token),
      (error: Error) => setState({ fault: error.message }),
    );
  };
  return (
    <main class="sign-in">
      <form class="card" onSubmit={submit}>
        <img src="assets/icon.svg" alt="" width="40" height="40" />
        <h1>Edgeplane</h1>
        <p>See what is deployed, and what calls what.</p>
        <label for="token">Token</label>
        <input
          ref={input}
          id="token"
          type="password"
          autocomplete="off"
          required
          aria-invalid={!!fault}
          aria-describedby="token-help"
        />
        {fault && (
          <p class="fault" role="alert">
            {fault}
          </p>
        )}
        <button type="submit" class="primary" disabled={busy}>
          {busy ? 'Checking…' : 'Open'}
        </button>
        <small id="token-help">
          It is kept in this tab only. <code>npm start</code> and <code>npm run demo</code> say where theirs is. After{' '}
          <code>edgeplane init</code>, <code>edgeplane token --unhide</code> prints it.
        </small>
      </form>
    </main>
  );
}
