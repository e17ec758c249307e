import browser from "webextension-polyfill";
import type { Drawing } from "../core/protocol/drawing.ts";

async function send(tabId: number, drawing: Drawing): Promise<unknown> {
  const [top] = await browser.scripting.executeScript({
    target: { tabId },
    injectImmediately: true,
    // As text, because Chrome drops null properties from arguments.
    func: (json: string) => globalThis.drawTabwitnessOverlay?.(JSON.parse(json)),
    args: [JSON.stringify(drawing)],
  });
  return top?.result;
}

/** Draws in a tab, injecting the overlay if its document has none. Tells whether the outlined element is on show. */
export async function draw(tabId: number, drawing: Drawing): Promise<boolean> {
  if (Object.keys(drawing).length === 0) return false;
  const shown = await send(tabId, drawing);
  if (typeof shown === "boolean" || !Object.values(drawing).some(Boolean)) return shown === true;
  await browser.scripting.executeScript({ target: { tabId }, injectImmediately: true, files: ["/overlay.js"] });
  return (await send(tabId, drawing)) === true;
}
