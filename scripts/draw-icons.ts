/** Draws the extension's PNG icons from assets/icon.svg. Run it after changing that file. */
import { readFileSync } from "node:fs";
import { launch } from "puppeteer-core";
import { requireBrowser, sandboxFlags } from "../src/node/launch.ts";

/** The Chrome Web Store wants 96 px of artwork inside its 128 px icon. */
const PADDING_BY_SIZE = { 16: 0, 32: 0, 48: 0, 128: 13 };

const browser = await launch({ executablePath: await requireBrowser(undefined), args: sandboxFlags() });
const page = await browser.newPage();
for (const [size, padding] of Object.entries(PADDING_BY_SIZE)) {
  await page.setViewport({ width: Number(size), height: Number(size) });
  await page.setContent(`<body style="margin: ${padding}px">${readFileSync("assets/icon.svg", "utf8")}`);
  await page.screenshot({ path: `assets/public/icon/${size}.png`, omitBackground: true });
}
await browser.close();
