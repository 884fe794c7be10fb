// Bazel packages that make an image of the code beside or below their BUILD file.
import { folderOf } from '../../../src/common/paths.ts';
import type { Source } from './clue.ts';
import { imagesIn } from './names.ts';

const IMAGE_RULE = /^(?:oci|container|go|java|py3?|nodejs|rust|cc)_image\(/m;
const PROGRAM_RULE = /^(?:\w+_binary|(?:go|java|py3?|nodejs|rust|cc)_image)\(/m;

export const bazel: Source = ({ repository }) =>
  repository.find(/(?:^|\/)BUILD(?:\.bazel)?$/, IMAGE_RULE, PROGRAM_RULE).map((file) => {
    const text = repository.tree.text(file) ?? '';
    const parts = [/\bregistry\s*=\s*"([^"]+)"/, /\brepository\s*=\s*"([^"]+)"/].map((key) => key.exec(text)?.[1]);
    const labels = Array.from(text.matchAll(/"\/\/([\w./-]+)(?::[^"]*)?"/g), ([, folder = '']) => folder);
    const sources = labels.filter((folder) => repository.tree.under(folder).length > 0);
    return { folder: folderOf(file), file, sources, images: parts[1] ? imagesIn(parts.filter(Boolean).join('/')) : [] };
  });
