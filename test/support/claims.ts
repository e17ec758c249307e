import { expect, test } from "vitest";
import { describeAction } from "../../src/core/trace/action.ts";
import { describe } from "../../src/core/trace/describe.ts";
import { traceSchema } from "../../src/core/trace/schema/step.ts";
import { judge } from "./judge.ts";
import { expectSameVerdicts } from "./metamorphic.ts";
import { type Page, traceOf } from "./traces.ts";

/**
 * Claims about one property, each on a page of its own under real keys. Silence proves nothing, so a passing page must
 * show that the property held, that an exception applied, or that the keys did what they were meant to.
 */
export function claimsAbout(property: string) {
  const own = <T extends { property: string }>(list: T[]) => list.filter((each) => each.property === property);

  const run = async (keys: string, page: Page) => {
    const { steps, findings, isLive } = await traceOf(keys, page);
    expect(traceSchema.parse(steps)).toEqual(steps);
    const judged = judge(steps);
    expect(judged.errors).toEqual([]);
    expectSameVerdicts(steps, property);
    // Only the browser can withdraw a finding by its own accessibility tree, so that is taken from the recording.
    const stands = ({ id, formula }) =>
      findings.some((each) => each.id === id) || !formula.some(({ text, failed }) => failed && /^named\(/.test(text));
    return { ...judged, steps, findings: isLive ? findings : judged.findings.filter(stands) };
  };

  const passing = (title: string, keys: string, page: Page, check: (result: Awaited<ReturnType<typeof run>>) => void) =>
    test(title, async () => {
      const result = await run(keys, page);
      expect(own(result.findings), result.story).toEqual([]);
      check(result);
    });

  const reported =
    (tier: string) =>
    (title: string, keys: string, page: Page, message: RegExp, more: string[] | { basis: string } = []) =>
      test(title, async () => {
        const { story, findings } = await run(keys, page);
        const [others, facts] = Array.isArray(more) ? [more, {}] : [[], more];
        expect(own(findings), story).toMatchObject([{ tier, message: expect.stringMatching(message), ...facts }]);
        // One cause, one finding.
        const rest = findings.filter((finding) => finding.tier === "violation" && finding.property !== property);
        expect(rest.map((finding) => finding.property).sort(), story).toEqual(others.toSorted());
      });

  return {
    /** Exactly one violation of the property, and no other violation but those named. Or name its basis. */
    violated: reported("violation"),
    forReview: reported("review"),
    /** Where the property meets several elements, `about` must match the one that the claim is about. */
    holds: (title: string, keys: string, page: Page, about?: RegExp) =>
      passing(title, keys, page, ({ story, verdicts, excepted }) => {
        const met = new Set(own([...verdicts, ...excepted]).map(({ target }) => describe(target)));
        if (!about) expect([...met], `Say which of ${[...met].join(" | ")} must hold.`).toHaveLength(1);
        const held = own(verdicts).flatMap(({ verdict, target }) => (verdict === "holds" ? describe(target) : []));
        expect(held, `${story}\n${JSON.stringify(own(excepted).map(({ exception }) => exception))}`).toContainEqual(
          expect.stringMatching(about ?? ""),
        );
      }),
    excepts: (title: string, keys: string, page: Page, name: string) =>
      passing(title, keys, page, ({ story, excepted }) =>
        expect(
          own(excepted).map(({ exception }) => exception),
          story,
        ).toContain(name),
      ),
    /** `happened` must match the run's actions, speech and changes, and not the actions alone. */
    spares: (title: string, keys: string, page: Page, happened: RegExp) =>
      passing(title, keys, page, ({ story, steps }) => {
        expect(story).toMatch(happened);
        const input = steps.map(({ action }) => JSON.stringify([describeAction(action)])).join("\n");
        expect(input, `${happened} must match something that the page did:\n${story}`).not.toMatch(happened);
      }),
  };
}
