const THING =
  '(?:this|the|our) (?:whole |entire )?(?:repo(?:sitory)?|project|code ?base|app(?:lication)?|system|monorepo|library|code)';
const OF_IT = `(?: (?:of|in|for) ${THING})?`;
const SHAPE =
  '(?:(?:overall|high[- ]level|general|main|major|key|core|top[- ]level|project|repo|folder|directory) )*(?:architecture|structure|layout|overview|components|modules|parts|packages|purpose|tech(?:nology)? stack|entry points)';
const LEAD =
  "(?:(?:can you |please )?(?:what(?: is| are|'s)|give(?: me)?|show(?: me)?|explain|describe|summari[sz]e|tell me about|walk me through) )?";

/** Each fits a whole clause, since "how is the app's cache structured?" asks about one piece of code. */
const CLAUSES = [
  `${LEAD}(?:the |an? |its )?${SHAPE}(?:(?:,| and) (?:the )?${SHAPE})*${OF_IT}`,
  `${LEAD}${THING}(?: about| for|'s ${SHAPE})?`,
  `what does ${THING} do`,
  `how (?:is|does) ${THING} (?:organi[sz]ed|structured|laid out|architected|put together|work)`,
  `how (?:do i|to|do you) (?:build|test|run)(?:(?:,| and|, and) (?:build|test|run))* ${THING}`,
  `(?:what|which) (?:languages|frameworks|technologies)(?: and \\w+)? does ${THING} use`,
].map((clause) => new RegExp(`^${clause}$`));

/** Whether a question asks what the repository is as a whole, which `overview` answers. */
export function asksOfWhole(query: string): boolean {
  const text = query.slice(0, 300).toLowerCase().replace(/\s+/g, ' ');
  const [first = '', ...others] = text.split(/[?.!:] ?|,? and (?=how|what)/).map((clause) => clause.trim());
  const fits = (clause: string): boolean => CLAUSES.some((pattern) => pattern.test(clause));
  // A later clause may call the repository "it".
  const isAlike = (clause: string): boolean =>
    !clause ||
    fits(clause.replace(/\bit\b/, 'this repo')) ||
    /^how do (?:they|the \w+) (?:fit|relate|depend|interact)/.test(clause);
  // One word, such as `layout`, is likelier the name of a declaration.
  return first.includes(' ') && fits(first) && others.every(isAlike);
}
