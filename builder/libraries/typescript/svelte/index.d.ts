// Runes need no import. The front end takes them for exports of the package.
export declare function $state<T>(initial?: T): T;
export declare function $derived<T>(value: T): T;
export declare namespace $derived { function by<T>(compute: () => T): T }
