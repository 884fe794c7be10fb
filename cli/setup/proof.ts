// How the local server proves, without showing its token, that it is the one that `init` started.
import { createHmac } from 'node:crypto';

export const CHALLENGE_HEADER = 'edgeplane-challenge';
export const PROOF_HEADER = 'edgeplane-proof';

export interface ServerIdentity {
  token: string;
  url: string;
  pid: number;
  /** The repository that it watches. */
  root: string;
}

/** Shows that a server holds the token, so that none is sent to whatever else has taken its port, and no stranger's process is stopped. */
export const proofOf = ({ token, url, pid, root }: ServerIdentity, challenge: string): string =>
  createHmac('sha256', token)
    .update(JSON.stringify([url, pid, root, challenge]))
    .digest('hex');
