import path from "node:path";
import { explore } from "../../explore.ts";
import { ensureBrowser } from "../../install-browser.ts";
import { launchBrowser } from "../../launch.ts";
import { serveFolder } from "../../local-pages.ts";
import { packageRoot } from "../../package.ts";
import { attend } from "../attend.ts";
import { conclude } from "../conclude.ts";
import { EXIT } from "../exit.ts";

const demoFolder = path.join(packageRoot, "assets", "demo");

const hasDisplay = ({ DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION }: NodeJS.ProcessEnv): boolean =>
  Boolean(DISPLAY || WAYLAND_DISPLAY) || (["darwin", "win32"].includes(process.platform) && !SSH_CONNECTION);

async function openDemo(executablePath: string): Promise<void> {
  const site = await serveFolder(demoFolder, demoFolder);
  try {
    const { browser } = await launchBrowser({
      executablePath,
      headless: false,
      defaultViewport: null,
      handleSIGINT: true,
      handleSIGTERM: true,
      handleSIGHUP: true,
      args: ["--start-maximized"],
    });
    const closed = new Promise((resolve) => browser.once("disconnected", resolve));
    const page = (await browser.pages())[0] ?? (await browser.newPage());
    await page.goto(`${site.origin}/faulty/`);
    await page.openDevTools();
    console.log(`The demo shop is open. In DevTools, choose the Tabwitness panel (it may be under ») and press Explore.
Its repaired twin is at ${site.origin}/repaired/. Close the browser, or press Ctrl+C, to end.`);
    await closed;
  } finally {
    await site.close();
  }
}

async function exploreDemo(browser: string): Promise<void> {
  const page = path.relative("", path.join(demoFolder, "faulty", "index.html"));
  console.error(`Exploring the demo shop with no window: tabwitness explore ${page}`);
  await conclude(await attend(false, (live) => explore(page, { browser, toTheEnd: true, ...live })), {});
  // The demo is meant to have faults.
  if (process.exitCode === EXIT.failed) process.exitCode = EXIT.passed;
}

export async function demoCommand(flags: { browser?: string; headless?: true }): Promise<void> {
  const browser = await ensureBrowser(flags.browser);
  await (hasDisplay(process.env) && !flags.headless ? openDemo(browser) : exploreDemo(browser));
}
