import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import path from "node:path";

/** A new empty folder, removed when the test run ends. Its name has a space, as users' folders do. */
export const scratchFolder = () => mkdtempSync(path.join(process.env.TABWITNESS_TEST_SCRATCH, "my files "));

/** A scratch folder with these files in it, by relative path. */
export function folderWith(files: Record<string, string | Uint8Array>) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}
