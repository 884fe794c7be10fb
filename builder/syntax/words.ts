/** Makes a set of keywords or names from a list with spaces between them. */
export const words = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** The binary operators whose result is a boolean, in the languages that write them as C does. */
export const BOOLEAN_OPERATORS = words('== != < > <= >= && ||');
