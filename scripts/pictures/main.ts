/** Makes store-listing/pictures and docs/panel.png by using the built extension on the demo shop. */
import { mkdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { logo, marqueeTile, screenshot, smallTile } from "./layouts.ts";
import { openStage, SCALE, WINDOW } from "./stage.ts";

/** A person's pace. */
const BETWEEN_KEYS_MS = 400;
/** Enough to finish the demo on a busy machine. */
const BUDGET_S = 900;
const TABS_TO_FILTERS = 8;

const { browser, page, panel, capture, close } = await openStage();

const choose = (title: string): Promise<void> =>
  panel.frame.locator(`[aria-label^='Violations'][aria-label*=': ${title}'] [role=option]`).click();

async function captureScenes() {
  await panel.setTheme("light");
  await panel.dock("right", 440);
  await panel.open("Settings");
  await panel.fill("Budget, in seconds", String(BUDGET_S));
  await panel.press("Explore");
  await panel.press("Start exploring");
  await panel.frame.waitForSelector(".status-bar ::-p-text(Explore complete)", { timeout: BUDGET_S * 1000 });
  await panel.dock("right", 860);
  await choose("Dialog drops focus");
  await panel.open("Evidence");
  while (!(await panel.text(".stepper")).includes("The fault shows here")) await panel.press("Next key");
  const evidence = await capture();

  await panel.press("Export");
  await panel.sees("Cancel", "dialog");
  const sharing = await capture();
  await panel.press("Cancel");

  await panel.open("Coverage");
  const coverage = await capture();

  await panel.setTheme("dark");
  await panel.dock("bottom", 420);
  await panel.open("Findings");
  await choose("Control drops focus");
  await panel.press("Highlight in the page");
  const overview = await capture();

  await page.reload();
  await panel.dock("right", 440);
  await panel.press("Watch", "switch");
  await panel.sees(/Watching [1-9]/);
  await page.bringToFront();
  for (const key of [...Array<"Tab">(TABS_TO_FILTERS).fill("Tab"), "Enter"] as const) {
    await sleep(BETWEEN_KEYS_MS);
    await page.keyboard.press(key);
  }
  await choose("aria-expanded");
  return { evidence, overview, coverage, sharing, watch: await capture() };
}

try {
  const { evidence, overview, coverage, sharing, watch } = await captureScenes();
  const easel = await browser.newPage();
  async function save(path: `${string}.png`, html: string, width: number, height: number, deviceScaleFactor = 1) {
    await easel.setViewport({ width, height, deviceScaleFactor });
    await easel.setContent(`<body style="margin: 0">${html}`);
    await easel.screenshot({ path });
    console.log(path);
  }
  const folder = "store-listing/pictures";
  mkdirSync(folder, { recursive: true });
  const screenshots = [
    screenshot("Press Explore, and see each keyboard fault before and after", evidence),
    screenshot("Watch flags faults as you use the page yourself", watch),
    screenshot("Get the keys that cause it. Fix it, then press Re-check", overview),
    screenshot("Know what was tested, and what was not", coverage),
    screenshot("Share one file that a teammate can view offline and replay", sharing),
  ];
  for (const [index, html] of screenshots.entries())
    await save(`${folder}/screenshot-${index + 1}.png`, html, 1280, 800);
  await save(`${folder}/tile-small.png`, smallTile(), 440, 280);
  await save(`${folder}/tile-marquee.png`, marqueeTile(evidence), 1400, 560);
  await save(`${folder}/logo.png`, logo(), 300, 300);
  await save("docs/panel.png", evidence, WINDOW.width, WINDOW.height, SCALE);
} finally {
  await close();
}
