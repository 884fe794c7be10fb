import type { Command } from 'commander';
import { type HostKind, type Organisation, organisationOf } from '../../builder/git/hosts.ts';
import { collect } from './options.ts';

export type OrganisationFlags = Partial<Record<HostKind, string[]>>;

/** `what` says what becomes of the repositories, as in "sync the repositories of". */
export const withOrganisations = (command: Command, what: string): Command =>
  command
    .option('--github <organisation>', `${what} this GitHub organisation (repeatable)`, collect)
    .option('--gitlab <group>', `${what} this GitLab group and its subgroups (repeatable)`, collect);

export const organisationsOf = (flags: OrganisationFlags): Organisation[] =>
  (['github', 'gitlab'] as const).flatMap((kind) =>
    (flags[kind] ?? []).map((written) => organisationOf(kind, written, process.env)),
  );
