import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Code } from './code/view.tsx';
import { go, linkTo, useAddress } from './common/address.ts';
import type { Api } from './common/api.ts';
import { returnTo } from './common/places.ts';
import { type Session, SessionContext, useLoad } from './common/session.ts';
import type { Plane, Token } from './common/types.ts';
import { Deployments } from './deployments/view.tsx';
import { Icon } from './parts/icon.tsx';
import { Empty, Loaded, NoSource } from './parts/states.tsx';
import { Planes } from './planes/view.tsx';
import { Routes } from './routes/view.tsx';
import { Services } from './services/view.tsx';
import { switchTheme } from './theme.ts';

/** `needs` is a verb that the token must be allowed for the view to be of use. */
const VIEWS = [
  { id: 'deployments', title: 'Deployments', View: Deployments, needs: 'deployed' },
  { id: 'routes', title: 'Routes', View: Routes, needs: 'wire' },
  { id: 'code', title: 'Code', View: Code, needs: 'context' },
  { id: 'planes', title: 'Planes', View: Planes, needs: 'deployed' },
  { id: 'services', title: 'Services', View: Services, needs: 'services' },
] as const;

/** `/` goes to the view's search, and a digit to that view. */
function shortcut(event: KeyboardEvent): void {
  const busy = (event.target as Element).closest('input, select, dialog');
  if (busy || event.ctrlKey || event.metaKey || event.altKey) return;
  const view = VIEWS[Number(event.key) - 1];
  if (view) go(returnTo(view.id));
  if (event.key !== '/') return;
  event.preventDefault();
  document.querySelector<HTMLInputElement>('input[data-main]')?.focus();
}

async function openSession(api: Api): Promise<Session> {
  const [{ planes }, token] = await Promise.all([
    api.get<{ planes: Plane[] }>('v1/planes'),
    api.get<Token>('v1/token'),
  ]);
  return { api, token, planes };
}

export function Shell({ api, onLeave }: { api: Api; onLeave(): void }): JSX.Element {
  const { view, params } = useAddress();
  const { id, title, View, needs } = VIEWS.find((each) => each.id === view) ?? VIEWS[0];
  const load = useLoad(() => openSession(api), []);
  useLayoutEffect(() => {
    addEventListener('keydown', shortcut);
    return () => removeEventListener('keydown', shortcut);
  }, []);
  useLayoutEffect(() => {
    document.title = `${title} · Edgeplane`;
  }, [title]);
  return (
    <>
      <header class="bar">
        <a class="brand" href={linkTo('deployments')}>
          <img src="assets/icon.svg" alt="" width="24" height="24" /> Edgeplane
        </a>
        <nav aria-label="Views">
          {VIEWS.map((each, i) => (
            <a
              key={each.id}
              href={
                each.id === id
                  ? linkTo(id, { plane: id === 'planes' || params.over ? undefined : params.plane })
                  : returnTo(each.id)
              }
              aria-current={each.id === id && 'page'}
              aria-keyshortcuts={String(i + 1)}
              title={`Press ${i + 1}`}
            >
              {each.title}
            </a>
          ))}
        </nav>
        <div>
          <button type="button" class="plain" onClick={load.retry} aria-label="Refresh" title="Refresh">
            <Icon name="refresh" />
          </button>
          <button type="button" class="plain" onClick={switchTheme} aria-label="Light or dark" title="Light or dark">
            <Icon name="theme" />
          </button>
          <button type="button" class="plain" onClick={onLeave} aria-label="Forget the token" title="Forget the token">
            <Icon name="leave" />
          </button>
        </div>
      </header>
      <main>
        <Loaded load={load}>
          {(session) =>
            session.planes.length ? (
              <SessionContext.Provider value={session}>
                {session.token.verbs.includes(needs) ? <View params={params} /> : <NoSource what={title} />}
              </SessionContext.Provider>
            ) : (
              <Empty title="No planes yet" icon="layers">
                Run <code>edgeplane digest</code> in a repository, and for a hosted service{' '}
                <code>edgeplane publish</code>. If that is done, this token may read none of them.
              </Empty>
            )
          }
        </Loaded>
      </main>
    </>
  );
}
