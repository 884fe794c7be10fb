import { EMPTY, type Val } from '../../flow/values.ts';
import type { Unit } from '../../link/api.ts';
import { joinPaths } from './join.ts';
import type { Properties } from './settings/spring-properties.ts';

const KEYS = [
  'server.servlet.context-path',
  'server.context-path',
  'spring.webflux.base-path',
  'spring.mvc.servlet.path',
];

/** The path below which the Spring application of a file serves everything. */
export const contextPath = (properties: Properties, unit: Unit): Val =>
  joinPaths(...KEYS.map((key) => properties.get(unit, key) ?? EMPTY));
