import { expect, test } from "vitest";
import { pressInKeptTab } from "./browser.ts";
import { onHtml } from "./server.ts";

type Page = string | (() => string);

/**
 * Claims about one property, each on a page of its own under real keys. Silence proves nothing, so a passing page must
 * show that the property was triggered and held, or that the keys did what they were meant to and it did not apply.
 */
export function claimsAbout(property: string) {
  const run = async (keys: string, page: Page) => {
    const result = await pressInKeptTab(keys, typeof page === "string" ? onHtml(page) : page());
    expect(result.stats.stoppedBecause, result.stats.cause).toBe("complete");
    expect(result.warnings).toEqual([]);
    const timeline = result.events.flatMap((event) => (event.type === "step" ? [event.entry] : []));
    const story = timeline.map((entry) => JSON.stringify([entry.action, entry.speech, entry.changes])).join("\n");
    const findings = result.findings.filter((finding) => finding.property === property);
    return { result, story, findings, tally: result.properties[property] };
  };

  const reported =
    (tier: string) =>
    (title: string, keys: string, page: Page, message: RegExp, more: string[] | { basis: string } = []) =>
      test(title, async () => {
        const { result, story, findings } = await run(keys, page);
        const [others, facts] = Array.isArray(more) ? [more, {}] : [[], more];
        expect(findings, story).toMatchObject([{ tier, message: expect.stringMatching(message), ...facts }]);
        // One cause, one finding.
        const rest = result.findings.filter((finding) => finding.tier === "violation" && finding.property !== property);
        expect(rest.map((finding) => finding.property).sort(), story).toEqual(others.toSorted());
      });

  return {
    /** Exactly one violation of the property, and no other violation but those named. Or name its basis. */
    violated: reported("violation"),
    forReview: reported("review"),
    holds: (title: string, keys: string, page: Page) =>
      test(title, async () => {
        const { story, findings, tally } = await run(keys, page);
        expect(findings, story).toEqual([]);
        expect(tally.held, story).toBeGreaterThan(0);
      }),
    /** `happened` must match the run's actions, speech and changes: it shows that the page was put to the test. */
    spares: (title: string, keys: string, page: Page, happened: RegExp) =>
      test(title, async () => {
        const { story, findings } = await run(keys, page);
        expect(findings, story).toEqual([]);
        expect(story).toMatch(happened);
      }),
  };
}
