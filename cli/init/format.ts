export type Path = readonly (string | number)[];

/** Edits one kind of settings file in place. Each function throws, with the reason, on text that it cannot handle. */
export interface Format {
  parse(text: string): Record<string, unknown>;
  /** Sets the value at `path`; the index after a list's last appends. Everything else stays as it was written. */
  set(text: string, path: Path, value: unknown): string;
  /** Removes the value at `path`, and the tables around it that are then empty. */
  remove(text: string, path: Path): string;
}

export const valueAt = (config: unknown, path: Path): unknown =>
  path.reduce((value, key) => (value as Record<string | number, unknown> | undefined)?.[key], config);

export const newlineOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');
