// A fake implements an interface for tests or previews. Many lie outside test code, in a module that tests share.
import { DISPATCHES } from '../../format/code/schema.ts';
import type { Snapshot } from '../../format/snapshot.ts';
import type { Link } from '../../snapshot/code/edges.ts';
import { type CodeNode, readNodes } from '../../snapshot/code/nodes.ts';

const FAKE_NAME = /(?:^|[.:#/])(?:Fake|Mock|Stub|Dummy|Test|fake|mock|stub)[A-Z]|[a-z](?:Fake|Mock|Stub)[.:#]/;
const FAKE_FOLDER = /(?:^|[/._-])(?:test(?:s|ing|fixtures|utils?)?|fakes?|mocks?|stubs?)(?:[._-][^/]*)?\//i;

const isFake = ({ test, key, file }: CodeNode): boolean => test || FAKE_NAME.test(key) || FAKE_FOLDER.test(file ?? '');

/** Keeps a search from going through an interface into a fake, and notes whether it had to. */
export class FakeFilter {
  hasDropped = false;

  constructor(private readonly snapshot: Snapshot) {}

  readonly keep = async (derived: Link[]): Promise<Link[]> => {
    const overrides = derived.flatMap(({ type, dst }) => (type === DISPATCHES ? dst : []));
    const nodeAt = await readNodes(this.snapshot, overrides);
    const kept = derived.filter(({ type, dst }) => type !== DISPATCHES || !isFake(nodeAt(dst)));
    this.hasDropped ||= kept.length < derived.length;
    return kept;
  };
}
