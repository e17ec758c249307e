import type { Page, TestInfo } from "@playwright/test";
import { summarize } from "../core/report/summary.ts";
import { oneLine } from "../core/report/wording.ts";
import { hash, withoutNumbers } from "../core/trace/hash.ts";
import { messageOf } from "../core/trace/message-of.ts";
import type { Outcome } from "./options.ts";

const READ_LIMIT_MS = 10_000;

/** The states that this worker process has explored. */
const explored = new Set<string>();

/** Two states are the same if their size, path and accessibility tree differ in numbers at most. */
async function stateOf(page: Page): Promise<string> {
  const tree = await page.locator(":root").ariaSnapshot({ timeout: READ_LIMIT_MS });
  return hash(JSON.stringify(page.viewportSize()) + withoutNumbers(`${new URL(page.url()).pathname} ${tree}`));
}

/** Explores the state in which a test has passed, unless it was explored before. A failure to do so is only noted. */
export async function exploreEndState(
  page: Page,
  testInfo: TestInfo,
  explore: () => Promise<Outcome>,
): Promise<Outcome | undefined> {
  const hasPassed = testInfo.status === "passed" && testInfo.expectedStatus === "passed";
  if (!hasPassed || page.isClosed() || page.url() === "about:blank") return undefined;
  const note = (description: string): number => testInfo.annotations.push({ type: "tabwitness", description });
  try {
    if (testInfo.timeout > 0) testInfo.setTimeout(testInfo.timeout + READ_LIMIT_MS);
    const state = await stateOf(page);
    if (explored.has(state)) return void note("An earlier test ended in the same state, which was explored then.");
    const outcome = await explore();
    explored.add(state);
    note(summarize(outcome.report).headline);
    return outcome;
  } catch (error) {
    const warning = `The state in which this test ended was not explored: ${messageOf(error)}`;
    console.warn(oneLine(warning));
    return void note(warning);
  }
}
