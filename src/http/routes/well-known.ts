import type { Route } from '../request/context.ts';
import { refuse } from '../request/errors.ts';

/** MCP clients look here for OAuth's documents, with no token. Unless OAuth is on, a 404 tells them that there are none, where a 401 would not. */
export const wellKnown: Route = {
  open: true,
  mount(app) {
    app.all('/.well-known/*', (c) =>
      refuse(
        c,
        404,
        'not-found',
        'There is no such document here. Send a token in the header "Authorization: Bearer TOKEN".',
      ),
    );
  },
};
