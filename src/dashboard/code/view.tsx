import type { JSX } from 'preact';
import { EVERYWHERE, type Params } from '../common/address.ts';
import { useSession } from '../common/session.ts';
import { Field, PlanePicker, usePinned } from '../parts/controls.tsx';
import { Empty } from '../parts/states.tsx';
import { Heading } from '../parts/text.tsx';
import { FilePage } from './file.tsx';
import { ByName } from './named.tsx';
import { OverviewPage } from './overview.tsx';
import { Searched } from './search.tsx';
import type { Listed } from './symbols.tsx';

/** `plane` is that of the page that is shown. With `over=all`, the search beside it covers every plane. */
export function Code({ params }: { params: Params }): JSX.Element {
  const { planes } = useSession();
  const { q, symbol, file, line, folder } = params;
  const plane = usePinned(params.plane, (planes.length === 1 && planes[0]?.name) || EVERYWHERE);
  const over = params.over === 'all' ? EVERYWHERE : plane;
  const isChosen = (each: Listed): boolean => each.key === symbol && (each.plane ?? plane) === plane;
  const chosen = symbol ? (
    <ByName plane={plane} name={symbol} isKey shown={params} />
  ) : file ? (
    <FilePage plane={plane} path={file} line={Number(line) || undefined} />
  ) : folder === undefined ? undefined : (
    <OverviewPage plane={plane} folder={folder} />
  );
  const opening =
    over === EVERYWHERE ? (
      <Empty title="Search every plane">Type a name, or say what the code does, and press Enter.</Empty>
    ) : (
      <OverviewPage plane={plane} folder="" />
    );
  return (
    <>
      <Heading title="Code" about="A symbol with its source, its uses, and all that a change to it would reach.">
        <PlanePicker view="code" plane={over} label="Plane" keeps={{ q }} />
        <Field
          param="q"
          value={q}
          also={{
            symbol: undefined,
            file: undefined,
            line: undefined,
            folder: undefined,
            over: undefined,
            plane: over,
          }}
          label="Search by name, or in words"
          submits
          main
        />
      </Heading>
      {q ? (
        <Searched
          over={over}
          query={q}
          isChosen={isChosen}
          chosen={plane === EVERYWHERE ? undefined : chosen}
          shown={params}
        />
      ) : (
        (plane !== EVERYWHERE && chosen) || opening
      )}
    </>
  );
}
