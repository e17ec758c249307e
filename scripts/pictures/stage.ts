/** The demo shop with real DevTools docked beside it, to take pictures of. */
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser } from "../../src/node/launch.ts";
import { packageRoot } from "../../src/node/package.ts";
import { fileAt, listenLocally, sendFile } from "../../src/node/static-server.ts";
import { openDevToolsPanel } from "../../test/support/devtools.ts";
import { userOf } from "../../test/support/panel-user.ts";

/** A store screenshot, less its caption. */
export const WINDOW = { width: 1280, height: 728 };

/** Pictures are taken at twice their size, for the README on a dense screen. */
export const SCALE = 2;

/** The page is given time to lay itself out again after DevTools moves. */
const SETTLE_MS = 700;

export async function openStage() {
  const server = await listenLocally(async (request, response) => {
    const file = await fileAt(path.join(packageRoot, "assets/demo"), (request.url ?? "").replace(/\?.*/, ""));
    return file ? sendFile(response, file) : response.writeHead(404).end();
  });
  const { browser, extensionId } = await launchBrowser({
    defaultViewport: null,
    // One wait lasts as long as a whole run.
    protocolTimeout: 0,
    args: [`--screen-info={3840x2400 devicePixelRatio=${SCALE}}`, "--disable-lcd-text"],
  });
  const page = await browser.newPage();
  await page.goto(`${server.origin.replace("127.0.0.1", "localhost")}/faulty/`);
  await page.resize({ contentWidth: WINDOW.width, contentHeight: WINDOW.height });
  const opened = await openDevToolsPanel(page, extensionId);

  /** As HTML. DevTools leaves a hole where the browser shows the page, so the two are captured apart. */
  async function capture(): Promise<string> {
    await opened.devtools.mouse.move(0, 0);
    await sleep(SETTLE_MS);
    const layers = [];
    for (const source of [opened.devtools, page]) {
      const png = await source.screenshot({ encoding: "base64", captureBeyondViewport: false });
      layers.push(`<img srcset="data:image/png;base64,${png} ${SCALE}x" style="position: absolute">`);
    }
    return `<div style="position: relative; width: ${WINDOW.width}px; height: ${WINDOW.height}px">${layers.join("")}</div>`;
  }

  return {
    browser,
    page,
    panel: { ...opened, ...userOf(opened.frame) },
    capture,
    async close(): Promise<void> {
      await browser.close();
      await server.close();
    },
  };
}
