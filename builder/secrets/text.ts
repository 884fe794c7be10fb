import { findCredentials } from './credentials.ts';
import { redactKubernetes } from './kubernetes.ts';
import { settingSpans } from './passwords.ts';
import { phraseSpans } from './phrases.ts';
import { redactPrivateKeys } from './private-keys.ts';
import { blank } from './spans.ts';
import { tokenSpans } from './tokens.ts';
import { urlPasswordSpans } from './urls.ts';

/** Replaces what is a secret in any text, be it a file or a commit's subject: keys, tokens and the passwords of URLs. */
export function redactText(written: string): string {
  const text = redactPrivateKeys(written);
  return blank(text, [...tokenSpans(text), ...phraseSpans(text), ...urlPasswordSpans(text)]);
}

/** A commit's subject is prose, in which an assignment such as `DB_PASSWORD=…` may be followed by more words. */
export const redactSubject = (subject: string): string =>
  redactText(subject.replace(/\b[A-Z_]{1,80}=\S+/g, (word) => blank(word, settingSpans('', word))));

/** A whole message may quote a manifest or settings, as a page of Markdown does, and is redacted as both that and a subject. */
export function redactMessage(message: string): string {
  const text = redactKubernetes('message.md', message);
  return redactSubject(blank(text, [...(findCredentials(text)?.spans ?? []), ...settingSpans('message.md', text)]));
}
