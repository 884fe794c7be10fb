import type { TermId } from '../../../facts/facts.ts';

/**
 * The terms of variables, as the changes that one path made to those below it. A branch so costs what it assigns, and not
 * what is in scope, which matters in a long script. A key that is set to undefined is no longer known.
 */
export class Layer {
  private readonly own = new Map<string, TermId | undefined>();

  constructor(private readonly below?: Layer) {}

  get(key: string): TermId | undefined {
    for (let layer: Layer | undefined = this; layer; layer = layer.below)
      if (layer.own.has(key)) return layer.own.get(key);
    return undefined;
  }

  set(key: string, term: TermId | undefined): void {
    this.own.set(key, term);
  }

  /** The keys that any of these layers has changed since `base`. */
  static changes(layers: readonly Layer[], base: Layer): Set<string> {
    const [keys, seen] = [new Set<string>(), new Set([base])];
    for (const top of layers) {
      for (let layer: Layer | undefined = top; layer && !seen.has(layer); layer = layer.below) {
        seen.add(layer);
        for (const key of layer.own.keys()) keys.add(key);
      }
    }
    return keys;
  }
}
