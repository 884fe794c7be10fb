declare module 'drsg:preprocess/host@1.0.0' {
  export const list: typeof import('../wit/types/interfaces/drsg-preprocess-host.d.ts').list;
  export const read: typeof import('../wit/types/interfaces/drsg-preprocess-host.d.ts').read;
  export const label: typeof import('../wit/types/interfaces/drsg-preprocess-host.d.ts').label;
}
