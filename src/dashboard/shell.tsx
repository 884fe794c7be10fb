import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Code } from './code/view.tsx';
import { go, linkTo, useAddress } from './common/address.ts';
import type { Api } from './common/api.ts';
import { SessionContext, useLoad } from './common/session.ts';
import type { Plane } from './common/types.ts';
import { Deployments } from './deployments/view.tsx';
import { Icon } from './parts/icon.tsx';
import { Empty, Loaded } from './parts/states.tsx';
import { Planes } from './planes/view.tsx';
import { Routes } from './routes/view.tsx';
import { switchTheme } from './theme.ts';

const VIEWS = [
  { id: 'deployments', title: 'Deployments', View: Deployments },
  { id: 'routes', title: 'Routes', View: Routes },
  { id: 'code', title: 'Code', View: Code },
  { id: 'planes', title: 'Planes', View: Planes },
] as const;

/** `/` goes to the view's search, and a digit to that view. */
function shortcut(event: KeyboardEvent): void {
  const busy = (event.target as Element).closest('input, select, dialog');
  if (busy || event.ctrlKey || event.metaKey || event.altKey) return;
  const view = VIEWS[Number(event.key) - 1];
  if (view) go(linkTo(view.id));
  if (event.key !== '/') return;
  event.preventDefault();
  document.querySelector<HTMLInputElement>('input[data-main]')?.focus();
}

export function Shell({ api, onLeave }: { api: Api; onLeave(): void }): JSX.Element {
  const { view, params } = useAddress();
  const { id, title, View } = VIEWS.find((each) => each.id === view) ?? VIEWS[0];
  const load = useLoad(() => api.get<{ planes: Plane[] }>('v1/planes'), []);
  useLayoutEffect(() => {
    addEventListener('keydown', shortcut);
    return () => removeEventListener('keydown', shortcut);
  }, []);
  useLayoutEffect(() => {
    document.title = `${title} · Edgeplane`;
    scrollTo(0, 0);
  }, [title, params.symbol]);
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
              href={linkTo(each.id)}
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
          {({ planes }) =>
            planes.length ? (
              <SessionContext.Provider value={{ api, planes }}>
                <View params={params} />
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
