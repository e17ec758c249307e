import { checkedSource, type Source, sourceInPage } from "../../core/findings/component-source.ts";
import { noteGone } from "../driver/waiting.ts";

/** Frameworks leave their marks in the page's own world, which the observer cannot see. */
export async function findSource(tabId: number, selector: string): Promise<Source | undefined> {
  const results = await chrome.scripting
    .executeScript({ target: { tabId }, world: "MAIN", injectImmediately: true, func: sourceInPage, args: [selector] })
    .catch(noteGone);
  return checkedSource(results?.[0]?.result);
}
