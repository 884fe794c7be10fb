import { readFileSync } from 'node:fs';
import { assetPath } from '../common/assets.ts';
import { sha256Of } from '../common/checksums.ts';
import type { Settings } from '../settings/settings.ts';
import type { Decoder } from '../source/decode.ts';

/** What a digest is made with, besides its commit. One that differs in any of it uses nothing that another has kept. */
export interface Making {
  build: string;
  settings: string;
  options: string;
}

interface Options {
  historyText?: number;
  embedding?: { model: string };
  checker?: boolean;
}

export function makingOf(settings: Settings, decoder: Decoder, options: Options): Making {
  const { historyText, embedding, checker = true } = options;
  const { withhold, allow = settings.secrets.allow, prefix } = decoder.secrets.inherited;
  // A branch inherits the default branch's lists, which count only where they differ from its own.
  const lists = new Set([settings.secrets.withhold, ...withhold].map((list) => list.join('\n')).filter(Boolean));
  return {
    build: readFileSync(assetPath('build.txt'), 'utf8'),
    settings: sha256Of(JSON.stringify([settings, [...lists].sort(), allow, prefix])),
    options: [historyText, embedding?.model, checker].join(),
  };
}
