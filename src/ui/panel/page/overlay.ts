import browser from "webextension-polyfill";
import type { Drawing, DrawRequest } from "../../../core/protocol/drawing.ts";
import { tabId } from "../state/tab.ts";

/** Tells whether the outlined element is on show. */
export const drawInPage = async (drawing: Drawing): Promise<boolean> =>
  (await browser.runtime.sendMessage({ tabId: tabId.value, drawing } satisfies DrawRequest)) === true;
