import type { ContentfulStatusCode } from 'hono/utils/http-status';

/** A request that the publisher turns down. The message is shown in the job's log. */
export class Refusal extends Error {
  constructor(
    readonly status: ContentfulStatusCode,
    message: string,
  ) {
    super(message);
  }
}
