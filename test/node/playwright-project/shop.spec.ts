import { expect, test } from "tabwitness/playwright";

test.use({ tabwitnessOptions: { axe: false, screenshots: false, conditions: [], budgetMs: 120_000 } });

test.describe(() => {
  const cookie = { name: "session", value: "s1", domain: "127.0.0.1", path: "/", expires: -1 };
  test.use({
    viewport: { width: 900, height: 700 },
    storageState: { cookies: [{ ...cookie, httpOnly: false, secure: false, sameSite: "Lax" }], origins: [] },
  });

  test("honours the project's options", async ({ page, tabwitness }) => {
    await page.goto("/demo/repaired/");
    expect(await page.evaluate("[innerWidth, document.cookie]")).toEqual([900, "session=s1"]);
    expect(await tabwitness.check("Tab Tab")).toHaveNoViolations();
    await expect(page.getByRole("button", { name: "Dismiss offer" })).toBeFocused();
  });
});

test("does not pass keys that were never pressed", async ({ page, tabwitness }) => {
  await page.goto("/sound");
  const { report, ...rest } = await tabwitness.check("Tab");
  const runs = report.runs.map((run) => ({ ...run, stats: { ...run.stats, stoppedBecause: "budget" } }));
  expect({ ...rest, report: { ...report, runs } }).toHaveNoViolations();
});

test("explores from where the test got to", async ({ page, tabwitness }) => {
  await page.goto("/behind-a-click");
  await page.getByRole("button", { name: "Start" }).click();
  expect(await tabwitness.explore()).toHaveNoViolations();
});

test.describe(() => {
  test.use({ tabwitnessWatch: true });

  for (const twin of ["faulty", "repaired"]) {
    test(`watches the ${twin} shop`, async ({ page }) => {
      await page.goto(`/demo/${twin}/`);
      for (const key of "Tab Tab Tab Tab Tab Enter Escape Tab".split(" ")) await page.keyboard.press(key);
    });
  }
});

test.describe(() => {
  test.use({ tabwitnessExplore: true });

  for (const title of ["ends in a sound state", "ends in that state again"]) {
    test(title, ({ page }) => page.goto("/sound"));
  }

  test("ends in a state that cannot be explored", async ({ page }) => {
    await page.goto("data:text/html,<button></button>");
  });

  test("ends in a faulty state", async ({ page }) => {
    await page.goto("/behind-a-click");
    await page.getByRole("button", { name: "Start" }).click();
  });
});

test("matches a keyboard snapshot until the page changes", async ({ page }) => {
  await page.goto("/behind-a-click");
  await expect(page).toMatchKeyboardSnapshot({ name: "wizard.txt" });
  await page.goto("/behind-a-click");
  await page.getByRole("button", { name: "Start" }).evaluate((button) => button.replaceChildren("Begin"));
  await expect(page).toMatchKeyboardSnapshot({ name: "wizard.txt" });
});
