// A function that a manifest deploys and names the events of, as SAM and serverless.yml do. No call in its code says what it serves.
import type { Endpoint } from '../../../src/format/endpoint.ts';

/** An HTTP event's `path` is in the manifest's own spelling. Its `file` and `line` are those of the function's handler. */
export type FunctionEvent = Pick<Endpoint, 'protocol' | 'method' | 'path' | 'via'>;

export interface CloudFunction {
  name: string;
  /** The manifest. */
  file: string;
  /** The folder that its code is packed from. */
  folder: string;
  /** As the runtime takes it: `src/orders.create`, `com.shop.Orders::create` or `Shop::Shop.Orders::Create`. */
  handler: string;
  events: FunctionEvent[];
}
