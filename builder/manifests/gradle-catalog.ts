// Reads a Gradle version catalog, such as gradle/libs.versions.toml.
import { parse } from 'smol-toml';
import { asTable, asText } from './each.ts';

export interface Library {
  name: string;
  version: string | null;
}

export function libraryOf(notation: string): Library[] {
  const [group, artifact, version] = notation.replace(/@\w+$/, '').split(':');
  return group && artifact ? [{ name: `${group}:${artifact}`, version: version || null }] : [];
}

const accessor = (alias: string): string => alias.replace(/[-_]/g, '.');

/** A version catalog's libraries and bundles, by the accessor that a build script writes after the catalog's name. */
export function parseCatalog(text: string): Map<string, Library[]> {
  const { versions, libraries, bundles } = parse(text);
  const plain = (version: unknown): string | undefined => {
    const { strictly, require, prefer } = asTable(version);
    return asText(version) ?? asText(strictly ?? require ?? prefer);
  };
  const catalog = new Map<string, Library[]>();
  for (const [alias, entry] of Object.entries(asTable(libraries))) {
    const { module, group, name, version } = asTable(entry);
    const stated = plain(version) ?? plain(asTable(versions)[asText(asTable(version).ref) ?? '']);
    const notation = `${asText(module) ?? `${asText(group) ?? ''}:${asText(name) ?? ''}`}:${stated ?? ''}`;
    catalog.set(accessor(alias), libraryOf(asText(entry) ?? notation));
  }
  for (const [alias, members] of Object.entries(asTable(bundles))) {
    const listed = Array.isArray(members) ? members : [];
    const bundle = listed.flatMap((member) => catalog.get(accessor(String(member))) ?? []);
    catalog.set(`bundles.${accessor(alias)}`, bundle);
  }
  return catalog;
}
