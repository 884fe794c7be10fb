/** What is known of this process's future. A command that asks one question and exits says so before it opens a store. */
export const lifetime = { isShort: false };
