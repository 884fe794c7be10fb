import { parseXml, XmlElement } from '@rgrove/parse-xml';

/** The root of a reply, if it is XML. */
export function rootOf(bytes: Uint8Array): XmlElement | undefined {
  try {
    return parseXml(new TextDecoder().decode(bytes).trim()).root ?? undefined;
  } catch {
    return undefined;
  }
}

export const childrenOf = (parent: XmlElement | undefined, name: string): XmlElement[] =>
  (parent?.children ?? []).filter((child): child is XmlElement => child instanceof XmlElement && child.name === name);

export const textOf = (parent: XmlElement | undefined, name: string): string => childrenOf(parent, name)[0]?.text ?? '';

export const escapeXml = (text: string): string => text.replace(/[<>&]/g, (char) => `&#${char.charCodeAt(0)};`);
