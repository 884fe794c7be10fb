// Matches a path against a pattern of CODEOWNERS. A glob that is compiled to a RegExp can take exponential time, and one
// compiled for RE2 costs too much for a file of thousands of rules, so the wildcards are matched here.

/** One step of a pattern. `ANY` takes any number of items, and a test takes one. */
type Step = typeof ANY | ((item: string) => boolean);
const ANY = Symbol('any');

/** Only the latest `ANY` is ever tried again, so the work is at most the product of the two lengths. */
function fits(steps: readonly Step[], items: readonly string[]): boolean {
  let retry: [step: number, item: number] | undefined;
  let at = 0;
  for (let i = 0; i < items.length; ) {
    const step = steps[at];
    if (step === ANY) retry = [++at, i];
    else if (step?.(items[i] as string)) [at, i] = [at + 1, i + 1];
    else if (retry) [at, i] = [retry[0], ++retry[1]];
    else return false;
  }
  return steps.slice(at).every((step) => step === ANY);
}

/** The test for a set such as `[a-c]` or `[!a]`, given what stands between its brackets. */
function setOf(inside: string): Step {
  const members = inside.replace(/^[!^]/, '');
  const ranges = [...members.matchAll(/\\?(.)(?:-\\?(.))?/gu)];
  return (char) => ranges.some(([, low = '', high = low]) => low <= char && char <= high) === (members === inside);
}

const TOKEN = /\\.|\[(?:\\.|[^\]\\]){1,200}\]|./gsu;

function charStep(token: string): Step {
  if (token === '*') return ANY;
  if (token === '?') return () => true;
  if (token.length > 2 && token.startsWith('[')) return setOf(token.slice(1, -1));
  const literal = token.replace(/^\\(?=.)/s, '');
  return (char) => char === literal;
}

function nameStep(name: string): Step {
  if (name === '**') return ANY;
  if (!/[*?[\\]/.test(name)) return (other) => other === name;
  const steps = (name.match(TOKEN) ?? []).map(charStep);
  return (other) => fits(steps, [...other]);
}

/** Tests whole paths against a glob that starts at the root. `**` between slashes is any number of folders. */
export function globTest(glob: string): (path: string) => boolean {
  // Most rules are ruled out by a name that the path lacks, and are never compiled.
  const needed = glob
    .replace(/\[.*\]/s, '*')
    .split(/[*?\\/]/)
    .reduce((a, b) => (b.length > a.length ? b : a));
  let steps: Step[] | undefined;
  return (path) => {
    if (!path.includes(needed)) return false;
    steps ??= glob.split('/').map(nameStep);
    return fits(steps, path.split('/'));
  };
}
