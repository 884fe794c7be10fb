/**
 * usage        a wrong parameter or flag                    exit 2, HTTP 400
 * forbidden    the token's level does not allow it          exit 1, HTTP 403
 * not-found    no such plane or ref                         exit 1, HTTP 404
 * damaged      a truncated, corrupt or newer-format object  exit 1, HTTP 500
 * unavailable  storage failed or a limit was reached        exit 1, HTTP 503
 * failure      anything else with a cause worth telling     exit 1, HTTP 500
 */
export type ErrorKind = 'usage' | 'forbidden' | 'not-found' | 'damaged' | 'unavailable' | 'failure';

/** An error whose message is written for the user: it names the cause and, where there is one, the cure. */
export class EdgeplaneError extends Error {
  constructor(
    readonly kind: ErrorKind,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.name = 'EdgeplaneError';
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** For `.catch`: a fault with words for the user gives undefined. Any other is a bug, which must not pass for an outage. */
export function unlessForUser(error: unknown): undefined {
  if (!(error instanceof EdgeplaneError)) throw error;
}
