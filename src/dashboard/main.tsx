import { type JSX, render } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Api, tabToken } from './common/api.ts';
import { keepPlaces } from './common/places.ts';
import { Shell } from './shell.tsx';
import { SignIn } from './sign-in.tsx';
import { restoreTheme } from './theme.ts';

function Page(): JSX.Element {
  const [{ token, notice }, setState] = useState<{ token?: string; notice?: string }>({ token: tabToken() });
  const keep = (next: string | null, why?: string): void => setState({ token: tabToken(next), notice: why });
  const api = useMemo(
    () => token && new Api(token, () => keep(null, 'The service no longer takes that token.')),
    [token],
  );
  return api ? <Shell api={api} onLeave={() => keep(null)} /> : <SignIn notice={notice} onToken={keep} />;
}

restoreTheme();
keepPlaces();
render(<Page />, document.body.appendChild(document.createElement('div')));
