// The consent page. It has no script, and shares the dashboard's styles. `html` escapes all that a client chose.
import type { ConsentDescription } from '@cloudflare/workers-oauth-provider';
import { html } from 'hono/html';
import type { AppContext } from '../request/context.ts';

type Markup = ReturnType<typeof html>;

/** It has no `form-action`, which a browser would also apply to the redirect to the client and to those that follow. */
const POLICY = "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; frame-ancestors 'none'";

const MAX_NAME_LENGTH = 80;

function show(c: AppContext, status: 200 | 400 | 403, content: Markup): Response | Promise<Response> {
  c.header('Content-Security-Policy', POLICY);
  // Under `no-referrer` a browser sends the form with the Origin `null`, which the service refuses.
  c.header('Referrer-Policy', 'same-origin');
  const page = html`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="color-scheme" content="light dark">
    <title>Connect to Edgeplane</title>
    <link rel="icon" href="/assets/icon.svg">
    <link rel="stylesheet" href="/assets/page.css">
  </head>
  <body>
    <main class="sign-in consent">
      <form class="card" method="post">
        <img src="/assets/icon.svg" alt="" width="40" height="40">
        ${content}
      </form>
    </main>
  </body>
</html>`;
  return c.html(page, status);
}

export const showFailure = (c: AppContext, message: string): Response | Promise<Response> =>
  show(c, 400, html`<h1>Could not connect</h1><p class="fault" role="alert">${message}</p>`);

/** Asks for a token. `fault` says why the last one was refused. */
export function showConsent(
  c: AppContext,
  { clientName, clientDomain, redirectHost, redirectIsLoopback }: ConsentDescription,
  handle: string,
  fault?: string,
): Response | Promise<Response> {
  const publisher = clientDomain
    ? html`It is published by <strong>${clientDomain}</strong>.`
    : 'The app chose this name itself, and nobody has checked it.';
  const local = redirectIsLoopback ? ', which is a program on this computer' : '';
  const content = html`<h1>Connect <bdi>${clientName.slice(0, MAX_NAME_LENGTH)}</bdi>?</h1>
    <p>${publisher} Access goes to <strong>${redirectHost}</strong>${local}.</p>
    <p>Go on only if you have just asked that app to connect. It will read all that your token can, until the token ends.</p>
    <input type="hidden" name="handle" value="${handle}">
    <label for="token">Token</label>
    <input id="token" name="token" type="password" autocomplete="off" required autofocus aria-invalid="${Boolean(fault)}">
    ${fault && html`<p class="fault" role="alert">${fault}</p>`}
    <button class="primary" name="decision" value="allow">Allow</button>
    <button name="decision" value="deny" formnovalidate>Deny</button>
    <small>The app never sees the token. Whoever runs this service makes one with <code>edgeplane token create</code>.</small>`;
  return show(c, fault ? 403 : 200, content);
}
