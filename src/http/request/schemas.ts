const text = { type: 'string' };
const objectOf = (properties: Record<string, object>): object => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
});

/** The shapes that several routes share, for /openapi.json. */
export const SCHEMAS = {
  Error: objectOf({ error: objectOf({ kind: text, message: text }) }),
  Answer: {
    description: "The verb's own fields stand beside these.",
    ...objectOf({
      verb: text,
      plane: text,
      ref: text,
      commit: text,
      status: { type: 'string', enum: ['ok', 'candidates', 'not-found'] },
      notes: { type: 'array', items: text },
    }),
  },
};

export const schemaRef = (name: keyof typeof SCHEMAS): object => ({ $ref: `#/components/schemas/${name}` });

export const jsonContent = (schema: object): object => ({ 'application/json': { schema } });

export const ERROR_RESPONSE = { description: 'The cause, in words', content: jsonContent(schemaRef('Error')) };

export const PLANE_PARAMETER = { name: 'plane', in: 'path', required: true, schema: text };

/** An operation that answers with a JSON object. */
export const jsonOperation = (operationId: string, summary: string): object => ({
  operationId,
  summary,
  responses: { 200: { description: summary, content: jsonContent({ type: 'object' }) }, default: ERROR_RESPONSE },
});
