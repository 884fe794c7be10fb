interface RoleOptions { name: any; description: any; level: any; hidden: any; selected: any; checked: any; pressed: any; expanded: any; current: any; value: any }
interface Queries {
  getByRole(role: any, options?: RoleOptions); getAllByRole(role: any, options?: RoleOptions);
  queryByRole(role: any, options?: RoleOptions); queryAllByRole(role: any, options?: RoleOptions);
  findByRole(role: any, options?: RoleOptions, waiting?: any); findAllByRole(role: any, options?: RoleOptions, waiting?: any);
}
export declare const screen: Queries;
export declare function within(element: any): Queries;
export declare function renderHook<T>(hook: (props: any) => T, options?: any): { result: { current: T } };
