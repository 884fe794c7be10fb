export const redactKubernetes = (_path: string, text: string): string => text;
