// Screening a file for secrets is most of what reading it costs, and what it finds depends only on the blob, its path and
// the digest's making. So a digest keeps the names of the files in which it found nothing. It keeps none of their text.
import type { Decoded, Decoder } from './decode.ts';
import type { Entry } from './source.ts';

const KEY = 'verdicts';

/** Where one digest keeps things for the next. */
export interface State {
  get(key: string): Buffer | undefined;
  set(key: string, value: string): void;
}

/** What the last digest found a file to be: UTF-8 that is stored as it is, or binary for this reason. */
type Verdict = { kind: 'text' } | { kind: 'binary'; reason?: string };

const keyOf = ({ oid, size, path }: Entry): string => `${oid} ${size} ${path}`;

export class Verdicts {
  private readonly former: Map<string, Verdict>;
  private readonly found = new Map<string, Verdict>();

  constructor(
    private readonly decoder: Decoder,
    private readonly state?: State,
  ) {
    this.former = new Map(JSON.parse(String(state?.get(KEY) ?? '[]')) as [string, Verdict][]);
  }

  /** Another file may have come to show that this one is secret, so its path is judged anew each time. */
  private known(entry: Entry): Verdict | undefined {
    const key = keyOf(entry);
    const verdict = this.former.get(key);
    if (!verdict || this.decoder.refuse(entry.path, entry.size)) return undefined;
    this.found.set(key, verdict);
    return verdict;
  }

  /** Sorts entries into those that need not be read, those that need not be screened, and the rest. */
  split(entries: readonly Entry[]): { binary: [Entry, Decoded][]; plain: Entry[]; unknown: Entry[] } {
    const parts: ReturnType<Verdicts['split']> = { binary: [], plain: [], unknown: [] };
    for (const entry of entries) {
      const verdict = this.known(entry);
      if (verdict?.kind === 'binary') parts.binary.push([entry, verdict]);
      else parts[verdict ? 'plain' : 'unknown'].push(entry);
    }
    return parts;
  }

  decode(entry: Entry, bytes: Uint8Array): Decoded {
    const key = keyOf(entry);
    if (this.found.get(key)?.kind === 'text') return { kind: 'text', bytes };
    const decoded = this.decoder.decode(entry.path, bytes);
    const { kind, reason, encoding, redacted } = decoded;
    if (kind === 'binary' || (kind === 'text' && !encoding && !redacted)) this.found.set(key, { kind, reason });
    return decoded;
  }

  /** Replaces what was kept with the verdicts on this commit's files. */
  save(): void {
    this.state?.set(KEY, JSON.stringify([...this.found]));
  }
}
