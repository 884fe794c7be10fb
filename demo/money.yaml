# The shared library.
- message: Count money in cents
  hoursAgo: 1400
  tag: v3.0.0
  files:
    package.json: |
      { "name": "@shop/money", "version": "3.0.0", "type": "module", "exports": "./src/index.ts" }
    src/index.ts: |
      export * from './money';
    src/money.ts: |
      export interface Money {
        cents: number;
        currency: string;
      }

      /** Rounds to a whole cent, halves to even, so that long sums do not drift. */
      export function round(cents: number): number {
        const floor = Math.floor(cents);
        return cents - floor === 0.5 ? floor + (floor % 2) : Math.round(cents);
      }

      export function times(price: Money, factor: number): Money {
        return { ...price, cents: round(price.cents * factor) };
      }

      export function sum(prices: Money[], currency: string): Money {
        return { cents: prices.reduce((cents, price) => cents + price.cents, 0), currency };
      }
- message: Format a price for its locale
  hoursAgo: 700
  tag: v3.1.0
  files:
    package.json: |
      { "name": "@shop/money", "version": "3.1.0", "type": "module", "exports": "./src/index.ts" }
    src/index.ts: |
      export * from './format';
      export * from './money';
    src/format.ts: |
      import { type Money, round } from './money';

      export function format({ cents, currency }: Money, locale = 'en-GB'): string {
        return new Intl.NumberFormat(locale, { style: 'currency', currency }).format(round(cents) / 100);
      }
