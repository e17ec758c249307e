/** Pictures of a person's session. They move on when they like, so a page is pictured as soon as it rests, or not at all. */

import type { State } from "../../core/trace/state.ts";
import type { RunContext } from "../driver/context.ts";
import { becomesTrue, noteGone } from "../driver/waiting.ts";
import { Camera } from "../session/camera.ts";
import type { PageLink } from "../session/page-link.ts";

/** Browsers allow an extension two captures a second. */
const CAPTURE_EVERY_MS = 550;

let capturedAt = -Infinity;

async function capture(tabId: number, hasMovedOn: () => boolean): Promise<string | undefined> {
  await becomesTrue(() => hasMovedOn() || performance.now() - capturedAt >= CAPTURE_EVERY_MS, CAPTURE_EVERY_MS);
  // Only the tab that is on show can be captured, and a capture of another would show the wrong page.
  const { active, windowId } = await chrome.tabs.get(tabId);
  if (!active || hasMovedOn()) return undefined;
  capturedAt = performance.now();
  const picture = await chrome.tabs.captureVisibleTab(windowId, { format: "jpeg", quality: 60 }).catch(noteGone);
  return hasMovedOn() ? undefined : picture;
}

export class WatchCamera extends Camera {
  #latest: string | undefined;

  /** `hasMovedOn`: the page has told of a step that is not yet in the state. Without it, no picture is taken. */
  constructor(link: PageLink, { tabId, secrets }: RunContext, hasMovedOn?: () => boolean) {
    super(link, secrets, hasMovedOn && (() => capture(tabId, hasMovedOn)));
  }

  /** The page no longer looks as it did. */
  discard(): void {
    this.#latest = undefined;
  }

  async takeIfNone(state: State): Promise<void> {
    this.#latest ??= await super.picture(state);
  }

  protected override async picture(): Promise<string | undefined> {
    return this.#latest;
  }
}
