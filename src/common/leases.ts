const LEASE_MS = 60_000;

/**
 * Counts what running requests hold. workerd may end a request without running its `finally`, so a plain counter would
 * creep up until it refused everyone; a lease that is not renewed lapses.
 */
export class Leases {
  private readonly held = new Map<object, { amount: number; since: number }>();

  /** Takes a lease, or renews the one that the holder has. */
  hold(holder: object, amount: number): void {
    this.held.set(holder, { amount, since: Date.now() });
  }

  release(holder: object): void {
    this.held.delete(holder);
  }

  amountOf(holder: object): number {
    return this.held.get(holder)?.amount ?? 0;
  }

  get holders(): number {
    return this.held.size;
  }

  total(): number {
    const lapsed = Date.now() - LEASE_MS;
    let total = 0;
    for (const [holder, { amount, since }] of this.held) {
      if (since < lapsed) this.held.delete(holder);
      else total += amount;
    }
    return total;
  }
}

/** Tries `take` until it succeeds or the time is up. workerd ends a request that waits only on another's promise. */
export async function poll(take: () => boolean, longestMs: number): Promise<boolean> {
  const deadline = Date.now() + longestMs;
  while (!take()) {
    if (Date.now() > deadline) return false;
    await new Promise((resolve) => setTimeout(resolve, 5 + Math.random() * 20));
  }
  return true;
}
