import { tagged } from '../request/answer.ts';
import type { AppContext, Route } from '../request/context.ts';

const TYPES: Record<string, string> = {
  'index.html': 'text/html; charset=utf-8',
  'page.js': 'text/javascript; charset=utf-8',
  'page.css': 'text/css; charset=utf-8',
  'icon.svg': 'image/svg+xml',
};

/** Nothing inline and nothing from elsewhere. With no Trusted Types policy, no string can become markup. */
const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  ...['base-uri', 'form-action', 'frame-ancestors', 'trusted-types'].map((directive) => `${directive} 'none'`),
  "require-trusted-types-for 'script'",
].join('; ');

const serve =
  (name: string) =>
  (c: AppContext): Response | Promise<Response> => {
    const text = c.env.page?.(name);
    if (text === undefined) return c.notFound();
    c.header('Content-Security-Policy', POLICY);
    c.header('Referrer-Policy', 'no-referrer');
    c.header('Cross-Origin-Opener-Policy', 'same-origin');
    return tagged(c, text, TYPES[name] as string);
  };

/** The dashboard's files. They hold no data: the page asks for it with the token that its user types. */
export const page: Route = {
  open: true,
  mount(app) {
    for (const name of Object.keys(TYPES)) app.get(name === 'index.html' ? '/' : `/assets/${name}`, serve(name));
  },
};
