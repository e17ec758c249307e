import { expect, test } from "vitest";
import { untestedResult } from "../../src/node/follow-run.ts";
import { withNavigationOrder } from "../../src/node/navigation-order.ts";

const run = (url: string, links: string, rest = {}) => ({
  ...untestedResult(url, ""),
  rules: [{ id: "navigation-consistent" }],
  navigation: [{ signature: "banner>navigation", name: "Main", links: links.split(" ") }],
  ...rest,
});

const flagged = (runs) => withNavigationOrder(runs).flatMap(({ url, findings }) => findings.map(() => url));

test("reports the page whose navigation is in another order, whichever ran first", () => {
  const runs = [run("a", "Home Shop Help"), run("b", "Home Help Shop")];
  expect(withNavigationOrder(runs)[1].findings).toMatchObject([
    { tier: "review", message: expect.stringMatching(/"Shop" before "Help".*Compare a\./) },
  ]);
  expect(flagged(runs.toReversed())).toEqual(["b"]);
  expect(flagged(withNavigationOrder(runs))).toEqual(["b"]);
});

test("spares an added link, another window size, and a run with the property off", () => {
  const first = run("a", "Home Shop Help");
  expect(flagged([first, run("b", "Home Shop Sale Help")])).toEqual([]);
  expect(flagged([first, run("b", "Help Shop Home", { viewport: { width: 375, height: 667 } })])).toEqual([]);
  expect(flagged([first, run("b", "Help Shop Home", { rules: [] })])).toEqual([]);
});
