// What an image's tag says by its spelling alone.

export interface TagReading {
  /** Runs of hex digits that may begin a commit's sha. */
  runs: string[];
  /** Whether a run is almost surely a sha, so that a version beside it must not be used instead. */
  looksLikeSha: boolean;
  /** The image was built from a commit plus edits. */
  dirty: boolean;
  /** The tag names a branch, a channel or a series, and moves from build to build. */
  floating: boolean;
}

/** Hex that is known to be no commit: a UUID, Tilt's content tag, and cosign's name for an attachment. */
const NO_COMMIT = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|^tilt-[\da-f]{16}$|^sha256-[\da-f]{64}/g;
/** The marks of uncommitted edits from git describe, Skaffold, Kamal and setuptools-scm. The last two add hex. */
const DIRTY = /[-_.]dirty(?=$|[-_.])|_uncommitted_[\da-f]*|\.d\d{8}(?=$|[-_.])/g;
const RUN = /(?<=^|[-_.])(g|(?:sha|git|commit)[-_.])?([\da-f]{7,40}|[\da-f]{64})(?=$|[-_.])/g;
/** The lengths of MD5 and SHA-256, at which a run is more likely a hash of content. */
const HASH_LENGTHS = [32, 64];

const MOVING = /^(?:pr|mr)[-_.]?\d+$|[-_.](?:snapshot|latest)$/i;
const FIXED = /\d+\.\d+\.\d+|\d{3}|^(?:b|r|build)[-_.]?\d+$|\d[-_.]?(?:rc|alpha|beta)[-_.]?\d+$/i;

export function readTag(tag: string | undefined): TagReading {
  const written = tag ?? '';
  const clean = written.replace(DIRTY, '');
  const found = [...clean.replace(NO_COMMIT, '').matchAll(RUN)].map(([, label, run = '']) => ({ label, run }));
  const hashed = clean.search(NO_COMMIT) >= 0 || found.length > 0;
  return {
    runs: [...new Set(found.map(({ run }) => run))],
    looksLikeSha: found.some(({ label, run }) => label || (/[a-f]/.test(run) && !HASH_LENGTHS.includes(run.length))),
    dirty: clean !== written,
    floating: MOVING.test(clean) || !(hashed || FIXED.test(clean)),
  };
}
