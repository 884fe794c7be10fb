// Terraform reads `override.tf` and `*_override.tf` last, in the order of their names, and merges each of their blocks
// into the block of the same name.
import { type Block, nameOfNested } from './blocks.ts';

export const isOverrideFile = (file: string): boolean => /(?:^|[/_])override\.(?:tf|tofu)(?:\.json)?$/.test(file);

/** Attributes replace their namesakes. Nested blocks replace all of their kind, but for `lifecycle`, which merges. */
function overridden(block: Block, override: Block): Block {
  const replaced = new Set(override.blocks.map(nameOfNested));
  const lifecycle = block.blocks.find(({ type }) => type === 'lifecycle');
  return {
    ...block,
    text: `${block.text}\n${override.text}`,
    attributes: new Map([...block.attributes, ...override.attributes]),
    blocks: [
      ...block.blocks.filter((inner) => !replaced.has(nameOfNested(inner))),
      ...override.blocks.map((inner) =>
        lifecycle && inner.type === 'lifecycle' ? overridden(lifecycle, inner) : inner,
      ),
    ],
  };
}

/** One folder's blocks, given in the order of their files, with the overrides merged in. */
export function withOverrides(all: readonly Block[]): Block[] {
  const blocks = all.filter(({ at }) => !isOverrideFile(at.file));
  const nameOf = ({ type, labels }: Block): string => [type, ...labels].join('.');
  for (const override of all.filter(({ at }) => isOverrideFile(at.file))) {
    // A local is looked up in the first block that has it. A block that overrides nothing is kept, so that it is seen.
    const index = override.type === 'locals' ? -1 : blocks.findIndex((block) => nameOf(block) === nameOf(override));
    if (index < 0) blocks.unshift(override);
    else blocks[index] = overridden(blocks[index] as Block, override);
  }
  return blocks;
}
