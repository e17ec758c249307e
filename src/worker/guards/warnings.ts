import { MAX_COPIED_MB } from "../../core/guard/page-rules.ts";

/** What the user is told when a run meets a limit of the guards. */
export const WARNINGS = {
  "service-worker":
    "The page's service worker stayed in use. It was handed no write, but its own stores are real, so it may have cached what the run read.",
  "embedded-pdf": "A PDF in the page was not loaded, because its viewer would have ended the run.",
  "download-began": "A download began that could not be cancelled.",
  "not-reloaded":
    "The page was not reloaded, so it still shows changes that were held back, and may save them with your next edit. Reload it to discard them.",
  "reload-unfinished": "The page had not reloaded when the run let go of it. Reload or close the tab.",
} as const;

const STORE_NAMES: Record<string, string> = { indexedDB: "IndexedDB", caches: "caches", fileSystem: "private files" };

export const uncopiedWarning = (store: string): string =>
  `The page's ${STORE_NAMES[store] ?? "store"} could not be copied (the limit is ${MAX_COPIED_MB} MB), so changes there were held back.`;
