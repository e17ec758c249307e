import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { explore, press } from "../support/browser.ts";
import { onPage } from "../support/server.ts";

const planted = [...readFileSync("assets/demo/README.md", "utf8").matchAll(/^\| `([a-z-]+)` +\|.*`(.+)` +\|$/gm)].map(
  ([, property, keys]) => ({ property, keys }),
);

const propertiesOf = ({ findings }) => [...new Set(findings.map(({ property }) => property))].sort();

test.each(planted)(
  "the keys that the demo's README gives show $property, and nothing else",
  async ({ property, keys }) => {
    expect(propertiesOf(await press(keys, onPage(`demo/repaired/?faults=${property}`)))).toEqual([property]);
  },
);

/** The whole shop is about a thousand steps, which takes minutes on a busy machine. */
const WHOLE_SHOP_MS = 300_000;
const patiently = { timeout: WHOLE_SHOP_MS + 60_000 };

test("exploring the faulty shop finds all twelve faults", patiently, async () => {
  expect(planted).toHaveLength(12);
  expect(propertiesOf(await explore(onPage("demo/faulty/"), { budgetMs: WHOLE_SHOP_MS }))).toEqual(
    planted.map(({ property }) => property).sort(),
  );
});

test("nothing at all is reported on the repaired shop", patiently, async () => {
  const { findings, stats } = await explore(onPage("demo/repaired/"), { axe: true, budgetMs: WHOLE_SHOP_MS });
  expect(findings.map(({ property, message }) => `${property}: ${message}`)).toEqual([]);
  expect(stats.stoppedBecause).toBe("complete");
});
