const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|__mocks__|e2e|testdata)\//;

/** Whether a file lies in a folder that holds tests in any language. Each language adds its own file names. */
export const inTestFolder = (path: string): boolean => TEST_FOLDER.test(path);
