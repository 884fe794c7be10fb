import * as z from 'zod/mini';
import type { Json } from '../../src/common/json.ts';
import { ANY_METHOD, segmentsOf } from '../../src/format/endpoint.ts';
import type { EdgeProperties, NodeProperties } from '../graph/graph.ts';
import { plain, prose } from './text.ts';

const MAX_LENGTH = 64 * 2 ** 10;
const MAX_DEPTH = 16;

/** A null member is an absent one. */
function unwrapped(value: Json | undefined, depth: number): Json {
  if (depth > MAX_DEPTH) throw new RangeError();
  if (typeof value === 'string') return prose(value);
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (Array.isArray(value)) return value.map((item) => unwrapped(item, depth + 1));
  if ('$value' in value) return unwrapped(value.$value, depth + 1);
  const entries = Object.entries(value).map(([name, item]) => [plain(name), unwrapped(item, depth + 1)]);
  return Object.fromEntries(entries.filter(([name, item]) => item !== null && name !== '__proto__'));
}

function routeOf(written: string): string {
  const [, method = ANY_METHOD, path = ''] = /^(?:(\S+) +)?(\/[^?#]*)/.exec(written) ?? [];
  return `${method.toUpperCase()} /${segmentsOf(path.replace(/\{[^{}/]*\}/g, '{}')).join('/')}`;
}

const text = z.string('must be a string');
const oneLine = z.optional(z.pipe(text, z.transform(plain)));
const LINE = 'must be a line number';
const line = z.optional(z.int(LINE).check(z.minimum(0, LINE), z.maximum(2 ** 31 - 1, LINE)));
const route = z.pipe(
  text.check(z.regex(/^(?:(?:[A-Za-z]+|\*) +)?\/\S*$/, 'must list routes such as "GET /path/{}"')),
  z.transform(routeOf),
);
const routes = z.optional(z.array(route, 'must be a list'));
const dropped = z.transform((): undefined => undefined);
const hostsOwn = z.optional(z.pipe(z.unknown(), dropped));
const OBJECT = 'are not a JSON object';

const nodeSchema = z.looseObject(
  {
    name: oneLine,
    file: z.optional(text),
    line,
    end_line: line,
    signature: oneLine,
    doc_comment: z.optional(text),
    visibility: oneLine,
    test_flag: z.optional(z.pipe(z.unknown(), z.transform(Boolean))),
    exported_as: z.optional(z.array(z.pipe(text, z.transform(plain)), 'must be a list')),
    serves: routes,
    requests: routes,
    _name_line: line,
    _reason: oneLine,
    _wire: hostsOwn,
    _local: hostsOwn,
  },
  OBJECT,
);

const edgeSchema = z.looseObject(
  { line, _ref: oneLine, _resolved_by: oneLine, _confidence: oneLine, _reason: oneLine, _target_line: line },
  OBJECT,
);

function read(json: string, schema: z.ZodMiniType): unknown {
  if (json.length > MAX_LENGTH) throw new Error('its properties are larger than 64 KB');
  let value: Json;
  try {
    value = unwrapped(JSON.parse(json || '{}'), 0);
  } catch (error) {
    throw new Error(`its properties ${error instanceof SyntaxError ? 'are not JSON' : 'are nested too deeply'}`);
  }
  const { data, error } = schema.safeParse(value);
  if (error) throw new Error(`its ${error.issues[0]?.path[0]?.toString() ?? 'properties'} ${error.issues[0]?.message}`);
  return data;
}

/** These two readers throw where a property that verbs rely on is not of its type. */
export const nodeProperties = (json: string): NodeProperties => read(json, nodeSchema) as NodeProperties;
export const edgeProperties = (json: string): EdgeProperties => read(json, edgeSchema) as EdgeProperties;
