// Tells cheaply which strings may be GraphQL. Only the parser says that one is.

/** The start of an operation or a fragment, after any comments. */
export const EXECUTABLE =
  /^(?:\s|#[^\n]*\n)*(?:(?:query|mutation|subscription)\b\s*(?:\w+\s*)?(?:[{@]|\(\s*[$#])|fragment\s+\w+\s+on\s|\{\s*\w+\s*(?::\s*\w+\s*)?[({])/;

/** A part of a schema that declares top-level fields. */
export const ROOT_TYPE = /\btype\s+(?:Query|Mutation|Subscription)\s*\{/;
