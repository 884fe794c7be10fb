// Checks a verb's parameters against its schema, and words the error for a wrong one.

import { z } from 'zod';
import { remembered } from '../../common/collections.ts';
import { EdgeplaneError } from '../../common/errors.ts';
import type { Verb } from '../scope/verb.ts';

const COMMON = {
  plane: z.string().min(1).optional(),
  ref: z.string().min(1).optional().describe('Branch, tag or commit'),
  budget: z.number().int().min(1_000).max(1_000_000).optional().describe('Max characters'),
};

export type Common = z.output<z.ZodObject<typeof COMMON>>;

/** The JSON Schema of one parameter. */
export interface ParameterSchema {
  type?: string;
  description?: string;
  enum?: (string | number)[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  default?: string | number | boolean | string[];
}

export type InputSchema = {
  type: 'object';
  properties: Record<string, ParameterSchema>;
  required?: string[];
  additionalProperties: false;
};

type Prepared = { parser: z.ZodObject; schema: InputSchema };
const prepared = new Map<Verb, Prepared>();

const prepare = (verb: Verb): Prepared =>
  remembered(prepared, verb, () => {
    const parser = z.object({ ...verb.input, ...COMMON });
    const { properties, required } = z.toJSONSchema(parser, { io: 'input' }) as unknown as InputSchema;
    for (const property of Object.values(properties)) {
      if (property.maximum === Number.MAX_SAFE_INTEGER) delete property.maximum;
      if (property.minimum === Number.MIN_SAFE_INTEGER) delete property.minimum;
    }
    return {
      parser,
      schema: { type: 'object', properties, ...(required && { required }), additionalProperties: false },
    };
  });

/** A verb's own parameters with the common ones, as flat JSON Schema. It is shared: copy it before changing it. */
export const inputSchemaOf = (verb: Verb): InputSchema => prepare(verb).schema;

function range(least: number | undefined, most: number | undefined, unit = ''): string {
  if (most === undefined) return least === undefined ? '' : ` at least ${least}${unit}`;
  return least === undefined ? ` at most ${most}${unit}` : ` ${least} to ${most}${unit}`;
}

/** What a parameter may be, in words. */
export function allowedValues(schema: ParameterSchema): string {
  const bounded = (what: string, bounds: string): string => (bounds ? `${what},${bounds}` : what);
  if (schema.enum) return `one of ${schema.enum.join(', ')}`;
  if (schema.type === 'boolean') return 'true or false';
  if (schema.type === 'array') return bounded('a list of texts', range(schema.minItems, schema.maxItems, ' items'));
  if (schema.type === 'string') return bounded('text', range(schema.minLength, schema.maxLength, ' characters'));
  if (schema.type === undefined) return schema.description ?? 'another value';
  return bounded(schema.type === 'integer' ? 'a whole number' : 'a number', range(schema.minimum, schema.maximum));
}

const BOOLEANS = new Map(Object.entries({ '': true, true: true, 1: true, false: false, 0: false }));

/** Query strings and flags carry only text, and a query string may give any name as a list. */
function coerce(value: unknown, { type }: ParameterSchema): unknown {
  if (type === 'array') return typeof value === 'string' ? [value] : value;
  const single: unknown = Array.isArray(value) && value.length === 1 ? value[0] : value;
  if (type === 'string' && typeof single === 'number') return String(single);
  if (typeof single !== 'string') return single;
  if (type === 'boolean') return BOOLEANS.get(single) ?? single;
  return (type === 'integer' || type === 'number') && /^-?\d+(\.\d+)?$/.test(single) ? Number(single) : single;
}

/** The limit on a text whose schema states no bound of its own. */
const MAX_TEXT_LENGTH = 2_000;

/** A value as an error quotes it. What is nested is not shown, since it may be nested deeper than the stack goes. */
function shown(value: unknown): string {
  const flat = (_: string, each: unknown): unknown => (each !== value && typeof each === 'object' && each ? '…' : each);
  return JSON.stringify(value, flat).replace(/^(.{60}).+/s, '$1…');
}

export function parseInput(verb: Verb, raw: unknown): Common & Record<string, unknown> {
  const { parser, schema } = prepare(verb);
  const refuse = (problem: string): never => {
    throw new EdgeplaneError('usage', `${verb.name}: ${problem}`);
  };
  if (typeof (raw ?? {}) !== 'object' || Array.isArray(raw)) refuse('the parameters must be an object');
  const given: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(raw ?? {})) {
    if (!Object.hasOwn(schema.properties, name)) {
      refuse(`unknown parameter ${shown(name)}; it takes ${Object.keys(schema.properties).join(', ')}`);
    }
    const property = schema.properties[name] as ParameterSchema;
    const isLong = (each: unknown): boolean => typeof each === 'string' && each.length > MAX_TEXT_LENGTH;
    if (!property.maxLength && [value].flat().some(isLong)) {
      refuse(`${name} must be text of at most ${MAX_TEXT_LENGTH} characters, not ${shown(value)}`);
    }
    if (value !== undefined && value !== null) given[name] = coerce(value, property);
  }
  const result = parser.safeParse(given);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const name = String(issue?.path[0]);
  const allowed = allowedValues(schema.properties[name] ?? {});
  if (given[name] === undefined) return refuse(`${name} is required (${allowed})`);
  if (issue?.code === 'custom' || issue?.code === 'invalid_format') return refuse(`${name}: ${issue.message}`);
  return refuse(`${name} must be ${allowed}, not ${shown(given[name])}`);
}
