// .NET projects that are a web application or a worker. The SDK builds their images with no Dockerfile.
import { folderOf } from '../../../src/common/paths.ts';
import type { Source } from './clue.ts';
import { imagesIn } from './names.ts';

export const dotnet: Source = ({ repository }) =>
  repository
    .find(/\.[cf]sproj$/, /Sdk="Microsoft\.NET\.Sdk\.(?:Web|Worker)"|<Container(?:Repository|ImageName)>/)
    .flatMap((file) => {
      const text = repository.tree.text(file) ?? '';
      if (/<OutputType>Library<|Microsoft\.NET\.Test\.Sdk/i.test(text)) return [];
      const parts = [/<ContainerRegistry>([^<]+)/, /<Container(?:Repository|ImageName)>([^<]+)/].map(
        (tag) => tag.exec(text)?.[1],
      );
      return [{ folder: folderOf(file), file, images: parts[1] ? imagesIn(parts.filter(Boolean).join('/')) : [] }];
    });
