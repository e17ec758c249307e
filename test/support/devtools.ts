/** Opens the real DevTools on a page. All that depends on the internals of DevTools is in this file. */
import type { Page } from "puppeteer-core";

/** Runs in the DevTools front end, which is on its own scheme and imports its own modules. */
const inFrontEnd = (devtools: Page, body: string) =>
  devtools.evaluate(`(async () => {
    const UI = await import("./ui/legacy/legacy.js");
    const inspector = UI.InspectorView.InspectorView.instance();
    ${body}
  })()`);

/** The browser must have been launched with `defaultViewport: null`. */
export async function openDevToolsPanel(page: Page, extensionId: string) {
  const devtools = await page.openDevTools();
  const origin = `chrome-extension://${extensionId}`;
  await devtools.waitForFrame((frame) => frame.url() === `${origin}/devtools.html`);
  const panelId = JSON.stringify(`${origin}Tabwitness`);
  const showPanel = () =>
    inFrontEnd(
      devtools,
      `while (!inspector.hasPanel(${panelId})) await new Promise((resolve) => setTimeout(resolve, 50));
       await inspector.showPanel(${panelId});`,
    );
  await showPanel();
  const frame = await devtools.waitForFrame((frame) => frame.url() === `${origin}/panel.html`);
  await frame.waitForSelector("main");
  return {
    devtools,
    frame,
    showPanel,
    /** Shows the panel as it is when it is first opened. */
    async reload() {
      await showPanel();
      await Promise.all([frame.waitForNavigation(), frame.evaluate("setTimeout(() => location.reload())")]);
      await frame.waitForSelector("main");
    },
    /** The id of the panel that DevTools shows, such as "elements". */
    shownPanel: () => inFrontEnd(devtools, "return inspector.tabbedPane.selectedTabId"),
    /** `size` is the width or height of DevTools, in pixels. */
    dock: (side: "right" | "bottom", size: number) =>
      inFrontEnd(
        devtools,
        `UI.DockController.DockController.instance().setDockSide("${side}");
         while (inspector.ownerSplit().isVertical() !== ${side === "right"}) await new Promise(requestAnimationFrame);
         inspector.ownerSplit().setSidebarSize(${size});`,
      ),
    /** As the Theme setting of DevTools does. */
    async setTheme(theme: "light" | "dark") {
      await devtools.emulateMediaFeatures([{ name: "prefers-color-scheme", value: theme }]);
      await frame.waitForSelector(`:root[data-theme=${theme}]`);
    },
  };
}
