import type { Position } from '../../../../link/api.ts';

/** All that the checker's process sees: it reads nothing from disk but the compiler's own library. */
export interface Job {
  files: [path: string, text: string][];
  /** The linker's module resolution. Any other import is absent. */
  resolutions: [folder: string, specifier: string, file: string][];
  questions: [file: string, offsets: number[]][];
  /** The checker stops once the compiler has made this many types and instantiations. */
  work: number;
}

export interface Answer {
  site: Position;
  /** The names of the symbol's declarations. */
  declarations: Position[];
  /** The compiler made the symbol up, as it does for a member of a union. */
  derived: boolean;
  /** The symbol's key, if the compiler's own library declares it. */
  external?: string;
}

/** The checker sends one of these messages for each batch of questions, and then a last one. */
export type Message = { asked: number; answers: Answer[] } | { end: 'done' | 'capped' };
