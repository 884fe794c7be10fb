# The front end. A commit's `append` adds to files that it does not rewrite.
- message: List the products
  hoursAgo: 900
  files:
    package.json: |
      {
        "name": "storefront",
        "private": true,
        "dependencies": { "@shop/money": "^3.1.0", "react": "^19.0.0" }
      }
    Dockerfile: |
      FROM node:22
      COPY . .
      RUN npm install
      CMD ["npm", "start"]
    src/api.ts: |
      import type { Money } from '@shop/money';

      export interface Product {
        id: string;
        name: string;
        price: Money;
      }

      export async function listProducts(): Promise<Product[]> {
        return (await fetch('/api/products')).json();
      }

      export async function getProduct(id: string): Promise<Product> {
        return (await fetch(`/api/products/${id}`)).json();
      }
    src/Price.tsx: |
      import { format, type Money } from '@shop/money';

      export function Price({ value }: { value: Money }) {
        return <span className="price">{format(value)}</span>;
      }
    src/Catalogue.tsx: |
      import { use } from 'react';
      import { listProducts } from './api';
      import { Price } from './Price';

      export function Catalogue() {
        return use(listProducts()).map((product) => <Price key={product.id} value={product.price} />);
      }
- message: Add the cart and the checkout
  hoursAgo: 300
  tag: v2.4.0
  files:
    src/cart.ts: |
      import { type Money, sum, times } from '@shop/money';
      import type { Product } from './api';

      export interface Line {
        product: Product;
        quantity: number;
      }

      export function lineTotal({ product, quantity }: Line): Money {
        return times(product.price, quantity);
      }

      export function cartTotal(lines: Line[]): Money {
        return sum(lines.map((line) => lineTotal(line)), 'GBP');
      }
    src/Checkout.tsx: |
      import { placeOrder } from './api';
      import { cartTotal, type Line } from './cart';
      import { Price } from './Price';

      export function Checkout({ lines }: { lines: Line[] }) {
        return <button onClick={() => placeOrder(lines)}>Pay <Price value={cartTotal(lines)} /></button>;
      }
  append:
    src/api.ts: |
      export async function placeOrder(lines: object[]): Promise<{ id: string }> {
        return (await fetch('/api/orders', { method: 'POST', body: JSON.stringify(lines) })).json();
      }

      export async function getOrder(id: string): Promise<object> {
        return (await fetch(`/api/orders/${id}`)).json();
      }
- message: Let shoppers keep a wishlist
  hoursAgo: 70
  append:
    src/api.ts: |
      export async function getWishlist(): Promise<Product[]> {
        return (await fetch('/api/wishlist')).json();
      }
- message: Show prices in the shopper's currency
  hoursAgo: 5
  append:
    src/api.ts: |
      export async function getRates(): Promise<Record<string, number>> {
        return (await fetch('https://rates.example.com/latest')).json();
      }
