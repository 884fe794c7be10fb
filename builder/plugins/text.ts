/** A guest's text without what would end a line, steer a terminal or upset SQLite. */
export const plain = (text: string): string => text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]+/gu, ' ').trim();

/** Like `plain`, but newlines and tabs are kept. */
export const prose = (text: string): string => text.replace(/[^\P{Cc}\n\t]|\p{Cs}/gu, '');
