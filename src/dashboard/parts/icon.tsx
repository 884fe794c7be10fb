import type { JSX } from 'preact';

const PATHS = {
  search: 'M7 12A5 5 0 1 0 7 2a5 5 0 0 0 0 10zm3.7-1.3L14 14',
  commit: 'M8 11a3 3 0 1 0 0-6 3 3 0 0 0 0 6zM1 8h4m6 0h4',
  close: 'm4 4 8 8m0-8-8 8',
  theme: 'M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12zM8 2v12M8 5h5M8 8h6m-6 3h5',
  leave: 'M6 14H3V2h3m4 9 3-3-3-3m3 3H6',
  refresh: 'M13.5 8a5.5 5.5 0 1 1-1.9-4.2M12 1v3H9',
  download: 'M8 2v8M5 7.5l3 3 3-3M3 14h10',
  copy: 'M6 6h8v8H6zM3.5 10H2V2h8v1.5',
  alert: 'M8 14A6 6 0 1 0 8 2a6 6 0 0 0 0 12zM8 5v3.5m0 2.3v.2',
  layers: 'm8 2 6 3.2-6 3.2-6-3.2zM2 8.2l6 3.2 6-3.2M2 11l6 3.2 6-3.2',
};

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }): JSX.Element => (
  <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
