const blank = (text: string): string => ' '.repeat(text.length);

/** Keeps the first branch of each `#if`. */
function firstBranches(text: string): string {
  const dropped: boolean[] = [];
  const lines = text.split('\n').map((line) => {
    const directive = /^\s*#\s*(\w+)/.exec(line)?.[1];
    if (directive === 'if') dropped.push(false);
    else if (directive === 'endif') dropped.pop();
    else if ((directive === 'else' || directive === 'elif') && dropped.length) dropped[dropped.length - 1] = true;
    return directive || dropped.includes(true) ? blank(line) : line;
  });
  return lines.join('\n');
}

/**
 * The text without the valid C# that the grammar refuses, and with every offset as it was: an empty collection
 * expression, `params` before a type that is no array, and an `#if` in the middle of a declaration or an expression.
 */
export function simplifications(text: string): string[] {
  const plain = text
    .replace(/(?<=(?:[=(,:]|=>|\?\?|\s\?|\breturn)\s{0,80})\[\]/g, '__')
    .replace(/\bparams(?= +[\w.]+<[^()[\]]{1,200}>\?? +\w+\s*\))/g, blank);
  return [...new Set([text, plain, firstBranches(plain)])].slice(1);
}
