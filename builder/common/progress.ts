/** Called when a step of a digest or a publish begins, and again as it advances if it can count its work. */
export type Progress = (step: string, count?: { done: number; total: number }) => void;
