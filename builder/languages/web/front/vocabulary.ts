// What the front ends and the rules agree on. A mark is `.class` or `#id`.

/** The `op` of a site where an element bears a mark, which is its `text`. */
export const MARK = 'mark';

/** One selector of a rule: the marks that it needs anywhere in a page, and those of the element that it styles. */
export type Selector = [needs: string[], subject: string[]];
