/** A question that the code of one commit cannot answer, and the verb that can. */
export interface Referral {
  verb: string;
  reason: string;
}

/** Each pattern is narrow, since "how is the history stored?" or "where is the deploy step?" asks about code. */
const REFERRALS: [RegExp, Referral][] = [
  [
    /\bwho (?:last |first |recently )?(?:wrote|changed|modified|edited|touched|added|introduced|removed|deleted|authored|committed)\b|^when was\b.*\b(?:added|introduced|changed|modified|removed|deleted|renamed|written|touched)\W*$|^when did\b.*\bchange\W*$|\b(?:which|what) commits? (?:changed|added|introduced|removed|touched|broke|modified)\b|^(?:show|list|what (?:are|were|is|was))\b[\w ]{0,12}\b(?:last|latest|recent|newest) (?:\d+ )?commits?\b|^what(?: has|'s)? changed (?:recently|lately|today|yesterday|last \w+|this \w+)/i,
    { verb: 'history', reason: 'who changed something, and when, is in the history' },
  ],
  [
    /^what did\b.*\blook like\b|^what(?: has|'s)? changed\b.*\b(?:since|between)\b/i,
    { verb: 'recall', reason: 'the code at another revision, and a diff, are in the history' },
  ],
  [
    /^(?:what|which)(?: (?:version|commit|image|release|build|revision)\b.{0,40})?(?: is| are|'s) (?:currently |now )?(?:deployed\b|(?:running|live) (?:in|on) (?:prod|staging)\w*)|^(?:is|has)\b.*\b(?:deployed|live)(?: (?:in|to|on) \S+| yet)*\W*$/i,
    { verb: 'deployed', reason: 'what runs where is in the deployment manifests' },
  ],
  [
    /^(?:what|which) tests (?:should|do|must) (?:i|we) (?:need to )?(?:re-?)?run\b/i,
    { verb: 'affected', reason: 'the tests to run follow from the files that changed' },
  ],
  [/^(?:grep|rg)\s+-|^\S*(?:\\[bdsw]|\.[*+])\S*$/, { verb: 'grep', reason: 'a pattern is matched against the text' }],
];

export const referralOf = (query: string): Referral | undefined =>
  REFERRALS.find(([pattern]) => pattern.test(query.slice(0, 300)))?.[1];
