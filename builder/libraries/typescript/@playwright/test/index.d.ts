interface RoleOptions { name: any; exact: any; level: any; checked: any; disabled: any; expanded: any; pressed: any; selected: any }
interface Locators {
  locator(...args: any[]): Locator; getByRole(role: any, options?: RoleOptions): Locator; getByText(...args: any[]): Locator;
  getByLabel(...args: any[]): Locator; getByPlaceholder(...args: any[]): Locator; getByTestId(...args: any[]): Locator;
  getByTitle(...args: any[]): Locator; getByAltText(...args: any[]): Locator;
}
export interface Page extends Locators {}
export interface Locator extends Locators { first(): Locator; last(): Locator; nth(index: number): Locator; filter(options?: any): Locator }
interface Fixtures { page: Page }
export declare function test(title: string, body: (fixtures: Fixtures) => any): void;
export declare namespace test {
  function beforeEach(body: (fixtures: Fixtures) => any): void; function afterEach(body: (fixtures: Fixtures) => any): void;
}
export declare function expect(actual: any, message?: any): Matchers;
interface Matchers {
  not: Matchers; toBe(expected: any); toEqual(expected: any); toContain(expected: any); toBeTruthy();
  toBeVisible(...args: any[]); toBeHidden(...args: any[]); toBeEnabled(...args: any[]); toBeDisabled(...args: any[]);
  toBeEditable(...args: any[]); toBeChecked(...args: any[]); toBeEmpty(...args: any[]); toHaveText(...args: any[]);
  toContainText(...args: any[]); toHaveValue(...args: any[]); toHaveCount(...args: any[]); toHaveURL(...args: any[]);
  toHaveTitle(...args: any[]); toHaveAttribute(...args: any[]); toHaveClass(...args: any[]);
}
