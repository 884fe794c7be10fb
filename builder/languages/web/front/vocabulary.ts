// Names that the HTML and CSS front ends share with the rules. A "mark" is a `.class` or an `#id`.

/** The name of the `op` term that says that an element has a mark. The term's text is the mark. */
export const MARK = 'mark';

/** One selector of a rule: the marks that it needs anywhere in a page, and those of the element that it styles. */
export type Selector = [needs: string[], subject: string[]];

declare module '../../../facts/facts.ts' {
  interface Operations extends Record<typeof MARK, true> {}

  interface Extra {
    /** On a page's module: the address in its `<base>`. */
    base?: string;
    /** On a CSS rule. */
    selectors?: Selector[];
  }
}
