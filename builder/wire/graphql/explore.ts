import { only, texts } from '../../flow/values.ts';
import { type AssumedCall, Explorer, type Question, type Trail } from '../reading/explore.ts';
import type { Located } from '../reading/protocol.ts';
import type { Operation } from './model/library.ts';

/** An operation that goes through a wrapper belongs to the caller that gives its document. */
export class GraphqlExplorer extends Explorer<Operation> {
  protected *questionsOf(findings: readonly Operation[]): Iterable<Question> {
    for (const { document, url = [] } of findings) {
      for (const { open } of only('hole', document)) if (open) yield { open, moves: true };
      for (const { open } of texts(url).flatMap(({ holes }) => holes)) if (open) yield { open, moves: false };
    }
  }

  protected belongsTo(_call: AssumedCall, _findings: readonly Operation[], moves: boolean): boolean {
    return moves;
  }

  protected isStated({ document }: Operation): boolean {
    return only('text', document).length > 0;
  }

  protected located(finding: Operation, { at }: Trail): Located<Operation> {
    return { ...finding, at };
  }
}
