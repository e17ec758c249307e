import { PAGE_GUARD_KEY, type PageGuard } from "../../core/guard/page-rules.ts";
import { notice } from "../hook/intercept.ts";
import { copyCaches } from "./copy/caches.ts";
import { copyCookies } from "./copy/cookies.ts";
import { copiedConnections } from "./copy/databases.ts";
import { copyFiles } from "./copy/files.ts";
import { copyIndexedDb } from "./copy/indexed-db.ts";
import { isolateFromOtherTabs } from "./copy/other-tabs.ts";
import { Places } from "./copy/places.ts";
import { copyWebStorage } from "./copy/web-storage.ts";
import { copyWindowName } from "./copy/window-name.ts";
import { FirstLoad } from "./first-load.ts";
import { followAnswers, followCallbacks } from "./follow-causes.ts";
import { GuardState } from "./guard-state.ts";
import { HeldRequests } from "./held-requests.ts";
import { followMessages, holdOlderFetch } from "./hold-after-run.ts";
import { holdMessages } from "./hold-messages.ts";
import { holdNavigation } from "./hold-navigation.ts";
import { holdRequests } from "./hold-requests.ts";
import { holdSystemCalls } from "./hold-system-calls.ts";
import { holdWindows } from "./hold-windows.ts";
import { Tokens } from "./tokens.ts";

function createGuard(isLate: boolean): PageGuard {
  const guard = new GuardState(isLate);
  const tokens = new Tokens();
  const held = new HeldRequests(guard);
  const firstLoad = new FirstLoad(guard, tokens);
  const places = new Places(guard);
  const storages = copyWebStorage(guard, tokens);
  followAnswers(guard);
  holdRequests({ guard, held, firstLoad });
  followMessages(guard);
  holdMessages(guard);
  isolateFromOtherTabs(guard);
  for (const copy of [copyIndexedDb, copyCaches, copyFiles]) copy(guard, places);
  followCallbacks(guard);
  let watchRoot: PageGuard["watchRoot"] | undefined;
  let holdsOlderFetch = false;
  if (typeof document !== "undefined") {
    copyCookies(guard, tokens);
    copyWindowName(guard);
    holdNavigation(guard);
    watchRoot = holdWindows(guard);
    holdSystemCalls(guard);
    // What asks "Are you sure?" may delete, whatever it is called.
    notice(globalThis, "confirm", () => guard.armed && guard.causes.enter({ ofRun: "direct", holdsReads: true }));
  }
  return {
    setRules(rules) {
      const isNewLoad = rules?.run !== guard.rules?.run || rules?.load !== guard.rules?.load;
      guard.follow(rules);
      guard.awaitsCopy &&= rules?.stores === "own";
      if (rules && isNewLoad) guard.overlay.sweep();
      if (isLate && guard.followsKeys && !guard.isOnCopy) for (const storage of storages) storage.remember();
    },
    reportTo(binding) {
      guard.send = binding;
    },
    watchRoot: (root) => watchRoot?.(root),
    closeFirstLoad: () => firstLoad.close(),
    answer: (id, answer) => held.answer(id, answer),
    beginTrial: (answers) => held.beginTrial(answers),
    endTrial: () => held.endTrial(),
    async discardCopy() {
      guard.overlay.discard(guard.isOnCopy);
      for (const connection of copiedConnections) connection.close();
      if (guard.rules && guard.isOnCopy && self.origin !== "null") await places.sweep(guard.rules, false);
    },
    lift(dropsTimers, wasOperated = true) {
      for (const storage of storages) storage.restore();
      guard.overlay.discard(false);
      if (isLate && guard.followsKeys && !holdsOlderFetch) {
        holdsOlderFetch = true;
        holdOlderFetch(guard);
      }
      if (guard.rules) guard.lift(wasOperated);
      guard.causes.dropsTimers = dropsTimers;
    },
  };
}

/** Runs in the main world of each frame, and in each dedicated worker. `isLate`: the page's scripts have run already. */
export function installPageGuard(binding: (payload: string) => void, isLate: boolean): void {
  if (!Object.hasOwn(globalThis, PAGE_GUARD_KEY))
    Object.defineProperty(globalThis, PAGE_GUARD_KEY, { value: Object.freeze(createGuard(isLate)) });
  (Reflect.get(globalThis, PAGE_GUARD_KEY) as PageGuard).reportTo(binding);
}
