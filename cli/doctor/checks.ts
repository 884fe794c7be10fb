import { messageOf } from '../../src/common/errors.ts';

export interface Check {
  name: string;
  ok: boolean;
  /** What was found; for a failure, its cause and cure. */
  detail: string;
}

/** Each plane's default commit. */
export type Heads = Map<string, string | null>;

export class Checks {
  readonly all: Check[] = [];

  constructor(private readonly told: (check: Check) => void) {}

  /** `check` says what it found, or throws what is wrong. */
  async run(name: string, check: () => Promise<string>): Promise<boolean> {
    const result = await check().then(
      (detail) => ({ name, ok: true, detail }),
      (error) => ({ name, ok: false, detail: messageOf(error) }),
    );
    this.all.push(result);
    this.told(result);
    return result.ok;
  }
}

export function fail(message: string): never {
  throw new Error(message);
}
