/** Asks plain Chromium, with no code of ours in it, which keys a case takes and which of the page's texts could be said. */
import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "puppeteer-core";
import type { Phrase } from "./facts.ts";
import type { Case } from "./recordings.ts";

export interface Reference {
  keys: string[];
  phrases: Phrase[];
}

const MOST_TABS = 60;
/** The pages fill their live regions within this time of the key. */
const ANNOUNCING_MS = 1_500;

/** Runs in the page. A test of a live region names the region, and its button comes next. */
function isAtTarget(selector: string, mayFollow: boolean): boolean {
  const focused = document.activeElement;
  if (!focused || !CSS.supports(`selector(${selector})`)) return false;
  return [...document.querySelectorAll(selector)].some(
    (target) =>
      target.contains(focused) ||
      (target as HTMLLabelElement).control === focused ||
      (mayFollow && target.matches("[aria-live]") && target.nextElementSibling === focused),
  );
}

/** Runs in the page. The recordings do not quote the two regions that only show which message interrupts which. */
function textsOfLiveRegions(): string[] {
  const regions = "[aria-live]:not([id$=announcement-text]),[role=alert],[role=status],[role=log]";
  return [...document.querySelectorAll(regions)].flatMap((region) => [
    region.ariaLabel ?? "",
    ...[region, ...region.querySelectorAll("*")]
      .flatMap((element) => [...element.childNodes])
      .map((node) => (node instanceof Text ? node.data : "")),
  ]);
}

/** The names of the focused element and of what it is in, and its description. */
async function phrasesAtFocus(page: Page): Promise<Phrase[]> {
  const session = await page.createCDPSession();
  const { result } = await session.send("Runtime.evaluate", { expression: "document.activeElement" });
  const { nodes } = await session.send("Accessibility.getPartialAXTree", { objectId: result.objectId });
  await session.detach();
  const lineage = [];
  for (let node = nodes[0]; node?.parentId; node = nodes.find(({ nodeId }) => nodeId === node?.parentId))
    lineage.push(node);
  const placeholder = await page.$eval(":focus", (field) => field.getAttribute("placeholder") ?? field.ariaPlaceholder);
  return [
    ...lineage.map(({ name }): Phrase => ({ kind: "name", text: name?.value ?? "" })),
    ...[nodes[0]?.description?.value, placeholder].map((text): Phrase => ({ kind: "description", text: text ?? "" })),
  ];
}

/** Resolves to nothing if Tab does not reach the case's element. */
export async function referenceFor(page: Page, url: string, test: Case): Promise<Reference | undefined> {
  await page.goto(url);
  const keys: string[] = [];
  do {
    if (keys.push("Tab") > MOST_TABS) return undefined;
    await page.keyboard.press("Tab");
  } while (!(await page.evaluate(isAtTarget, test.selector, test.activates)));
  if (!test.activates) return { keys, phrases: await phrasesAtFocus(page) };

  const key = (await page.$("input:focus")) ? "Space" : "Enter";
  const before = await page.evaluate(textsOfLiveRegions);
  await page.keyboard.press(key);
  await pause(ANNOUNCING_MS);
  const texts = [...before, ...(await page.evaluate(textsOfLiveRegions))];
  const announcements = texts.map((text): Phrase => ({ kind: "announcement", text }));
  return { keys: [...keys, key], phrases: [...announcements, ...(await phrasesAtFocus(page))] };
}
