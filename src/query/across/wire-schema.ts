import { z } from 'zod';
import { PROTOCOL_NAMES } from '../../format/endpoint.ts';

const text = z.string();
const flag = z.boolean().optional();

/** A far plane's routes, as `readWire` gives them. */
export const wireSchema = z.object({
  sites: z.array(
    z.object({
      side: z.enum(['serves', 'requests']),
      protocol: z.enum(PROTOCOL_NAMES).optional(),
      method: text,
      path: text,
      file: text.nullable(),
      line: z.number().int().nullable(),
      test: z.boolean(),
      host: text.optional(),
      dropped: text.optional(),
      inProcess: flag,
      rest: flag,
      anyCase: flag,
      versions: z.array(text).optional(),
      versionAt: z.number().int().optional(),
      id: z.number().int(),
      symbol: text,
    }),
  ),
  prefixes: z.array(z.object({ from: text, to: text, plane: text.optional() })),
  hosts: z.array(text),
});
