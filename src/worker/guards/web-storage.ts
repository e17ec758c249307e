import type { StorageSnapshot } from "../../core/guard/page-rules.ts";
import { noteGone } from "../../engine/driver/waiting.ts";

/** Once the server may have replaced a token, putting the old one back would log the user out. */
const CREDENTIAL_KEY = "token|auth|session|jwt|credential|oidc|msal";

export interface StorageUndo {
  /** As each origin's storage was when the run first saw it. */
  snapshots: StorageSnapshot[];
  keepCredentials: boolean;
}

/** Another tab's change is not ours to undo. */
export function adoptChange(snapshot: StorageSnapshot, key: string | null, value: string | null): void {
  snapshot.local = snapshot.local.filter(([kept]) => key !== null && kept !== key);
  if (key !== null && value !== null) snapshot.local.push([key, value]);
}

/** Runs in the page, so it can use nothing from outside itself. */
function restoreInPage(snapshots: StorageSnapshot[], keptKeys: string, isLeaving: boolean): void {
  const snapshot = snapshots.find(({ origin }) => origin === location.origin);
  if (!snapshot) return;
  const restoreArea = (area: Storage, entries: [string, string][]): void => {
    const wanted = new Map(entries);
    const isKept = (key: string): boolean => keptKeys !== "" && new RegExp(keptKeys, "i").test(key);
    const present = Array.from({ length: area.length }, (_, index) => area.key(index) ?? "");
    for (const key of present) if (!wanted.has(key) && !isKept(key)) area.removeItem(key);
    for (const [key, value] of wanted) {
      const now = area.getItem(key);
      if (now !== value && (now === null || !isKept(key))) area.setItem(key, value);
    }
  };
  const restore = (): void => {
    restoreArea(localStorage, snapshot.local);
    restoreArea(sessionStorage, snapshot.session);
  };
  restore();
  // Pages save their state as they unload. These listeners come after theirs.
  if (isLeaving) for (const type of ["pagehide", "visibilitychange", "unload"]) addEventListener(type, restore);
}

const argumentsFor = (undo: StorageUndo, isLeaving: boolean): Parameters<typeof restoreInPage> => [
  undo.snapshots,
  undo.keepCredentials ? CREDENTIAL_KEY : "",
  isLeaving,
];

/** For the start of the next document, when the last one could run no script. */
export const restoringScript = (undo: StorageUndo): string =>
  `if (window === top) (${restoreInPage})(...${JSON.stringify(argumentsFor(undo, false))})`;

/** Puts the top document's local and session storage back. Cookies are never restored. Needs no debugger. */
export async function restoreStorage(tabId: number, undo: StorageUndo, isLeaving: boolean): Promise<void> {
  if (undo.snapshots.length === 0) return;
  await chrome.scripting
    .executeScript({
      target: { tabId },
      injectImmediately: true,
      func: restoreInPage,
      args: argumentsFor(undo, isLeaving),
    })
    .catch(noteGone);
}
