/** What the guards cannot stop, as the user is told when a run sees it. */
export const WARNINGS = {
  "offline-queue":
    "The page changed its IndexedDB or asked for a background sync. That is not undone, and an offline queue may send it later.",
  "shared-worker": "The page uses a shared worker, whose requests are not held back.",
  "worker-socket": "A worker of the page has a socket of its own, whose messages are not held back.",
  "web-transport": "The page uses WebTransport, whose messages are not held back.",
  "embedded-pdf": "A PDF in the page was not loaded, because its viewer would have ended the run.",
  "download-began": "A download began that could not be cancelled.",
  "not-reloaded":
    "The page was not reloaded, so it may try again the writes that were held back. Reload it to discard them.",
  "reload-unfinished": "The page had not reloaded when the run let go of it. Reload or close the tab.",
} as const;

export const changingReadWarning = (endpoint: string): string =>
  `The page asked for ${endpoint} by GET, which is never held back, and may have changed data.`;
