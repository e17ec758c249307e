import { mkdtempSync } from "node:fs";
import path from "node:path";

/** A new empty folder, removed when the test run ends. Its name has a space, as users' folders do. */
export const scratchFolder = () => mkdtempSync(path.join(process.env.TABWITNESS_TEST_SCRATCH, "my files "));
