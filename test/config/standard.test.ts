import { expect, test } from "vitest";
import { setupOf } from "../../src/core/findings/gate/setup.ts";
import { renderWorksheet } from "../../src/core/report/vpat/worksheet.ts";
import { settingsSchema } from "../../src/core/settings/settings.ts";
import { aReport, aRun } from "../findings/builders.ts";
import { press } from "../support/browser.ts";
import { onHtml } from "../support/server.ts";

test.each([
  ["wcag21aa", 50, "4.1.1 Parsing"],
  ["wcag22aa", 55, "2.5.8 Target Size"],
  ["wcag22aaa", 86, "1.4.6 Contrast (Enhanced)"],
])("the worksheet for %s has its %i criteria", (standard, count, row) => {
  const setup = setupOf(settingsSchema.parse({ standard }), {});
  const sheet = renderWorksheet({ ...aReport(aRun([])), setup });
  expect(sheet.match(/<th scope="row">/g)).toHaveLength(count);
  expect(sheet).toContain(row);
});

test("the standard chooses among our properties and axe-core's rules", async () => {
  const url = onHtml(`<style>button { width: 12px; height: 12px; padding: 0 }</style>
    <main><h1>Photos</h1><p style="color: #707070">Grey enough for AA only.</p>
    <button aria-label="Previous"></button><button aria-label="Next"></button></main>`);
  const rulesUnder = async (standard) => {
    const { rules } = await press("", url, { axe: true, standard });
    return rules.map(({ id }) => id).filter((id) => /^axe|not-obscured/.test(id));
  };
  expect(await rulesUnder("wcag21aa")).toEqual([]);
  expect(await rulesUnder(undefined)).toEqual(["focus-not-obscured", "axe/target-size"]);
  expect(await rulesUnder("wcag22aaa")).toContain("axe/color-contrast-enhanced");
});
