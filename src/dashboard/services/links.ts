import { linkTo, linkWith } from '../common/address.ts';
import type { Group } from './groups.ts';
import type { Member, Pair } from './system.ts';

/** The parameters that open a drawer. `of` and `toOf` are planes, and `-` stands for code in no service. */
export const CLOSED = { service: undefined, of: undefined, to: undefined, toOf: undefined };

export const nameIn = (param: string): string | null => (param === '-' ? null : param);

export const memberLink = ({ plane, name }: Member): string => linkWith({ ...CLOSED, service: name ?? '-', of: plane });

/** The map of one service with its neighbours. */
export const aroundLink = ({ title }: Member): string => linkTo('services', { around: title });

export const groupLink = ({ id }: Group): string => linkTo('services', { group: id });

export const pairLink = ({ from, to }: Pair): string =>
  linkWith({ service: from.name ?? '-', of: from.plane, to: to.name ?? '-', toOf: to.plane });
