import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/chromium.ts';
import { TOKEN } from '../support/worker.ts';

const browser = await launchChromium();
afterAll(() => browser.close());

export const SCREENS = {
  light: { viewport: { width: 1280, height: 860 }, colorScheme: 'light' },
  dark: { viewport: { width: 1280, height: 860 }, colorScheme: 'dark' },
  narrow: { viewport: { width: 360, height: 780 }, colorScheme: 'light', hasTouch: true },
} as const;

export async function signIn(page: Page, token = TOKEN) {
  await page.getByLabel('Token', { exact: true }).fill(token);
  await page.keyboard.press('Enter');
}

/**
 * Opens a new tab at `url` and, unless `token` is empty, signs in. The test fails if the page throws, opens an alert,
 * asks another origin for anything, or breaks its policy without `violates`.
 */
export async function visit(url, { token = TOKEN, screen = 'light', violates = false } = {}) {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const context = await browser.newContext({ ...SCREENS[screen], permissions, reducedMotion: 'reduce' });
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(`alert ${dialog.message()}`) && dialog.dismiss());
  if (!violates) {
    page.on('console', (message) => /Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));
    page.on('request', (sent) => new URL(sent.url()).origin === new URL(url).origin || faults.push(sent.url()));
  }
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  if (token) {
    await signIn(page, token);
    await page.getByRole('navigation', { name: 'Views' }).waitFor();
  }
  return page;
}

/** The text of each match as it is shown, on one line, read again until the expectation holds. */
export const texts = (locator: Locator) =>
  expect.poll(() =>
    locator.evaluateAll((all) =>
      // biome-ignore lint/performance/useDomNodeTextContent: the tests read what is shown, with the layout's spacing.
      all.map((each: any) => (each.innerText ?? each.textContent).replace(/\s+/g, ' ').trim()),
    ),
  );

export const count = (locator: Locator) => expect.poll(() => locator.count());

export const link = (within: Page | Locator, name) => within.getByRole('link', { name });

/** Waits for a view, and expects it to fit the screen with no error. SCREENSHOTS names a folder to keep its picture in. */
export async function expectWhole(page: Page, ready, name) {
  await page.locator(ready).first().waitFor();
  await count(page.locator('.skeleton')).toBe(0);
  expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
  const overflows = await page
    .locator('html, dialog')
    .evaluateAll((all) => all.map(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth));
  expect(Math.max(...overflows), name).toBe(0);
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: join(folder, `${name}.png`) });
}
