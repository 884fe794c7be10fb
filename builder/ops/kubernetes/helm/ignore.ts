import picomatch from 'picomatch';

/** Helm adds this rule to every chart's own. */
const HIDDEN_TEMPLATES = 'templates/.?*';

/**
 * Tells whether a `.helmignore` leaves a file out, given its path in the chart. The rules are not git's: the first that
 * matches decides, and one with `!` leaves out all that does not match it.
 */
export function helmIgnore(text: string): (path: string) => boolean {
  const lines = text.split(/[\r\n]+/).map((line) => line.trim());
  const rules = [...lines.filter((line) => line && !line.startsWith('#')), HIDDEN_TEMPLATES].map((line) => {
    if (line.includes('**')) throw new Error('Helm refuses ** in .helmignore');
    const pattern = line.replace(/^!|\/$/g, '');
    const fits = picomatch(pattern.replace(/^\//, '').replace(/[()|]/g, '\\$&') || '\0', {
      dot: true,
      nobrace: true,
      noextglob: true,
      nonegate: true,
    });
    return (steps: readonly string[], isFolder: boolean): boolean => {
      const matches =
        (isFolder || !line.endsWith('/')) && fits(pattern.includes('/') ? steps.join('/') : (steps.at(-1) ?? ''));
      return matches !== line.startsWith('!');
    };
  });
  return (path) => {
    const steps = path.split('/');
    return steps.some((_, i) => rules.some((leavesOut) => leavesOut(steps.slice(0, i + 1), i < steps.length - 1)));
  };
}
