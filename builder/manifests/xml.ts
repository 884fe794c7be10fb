import { XmlElement } from '@rgrove/parse-xml';

export const elements = (of: XmlElement | undefined): XmlElement[] =>
  of?.children.filter((node) => node instanceof XmlElement) ?? [];

export const child = (of: XmlElement | undefined, ...path: string[]): XmlElement | undefined =>
  path.reduce((parent, name) => elements(parent).find((element) => element.name === name), of);
