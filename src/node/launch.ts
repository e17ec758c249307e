import { existsSync } from "node:fs";
import path from "node:path";
import type { Browser, LaunchOptions, Page, Target } from "puppeteer-core";
import { messageOf } from "../core/trace/message-of.ts";
import { connectClient, linkBySession, type NodeClient } from "./client.ts";
import { findBrowser } from "./find-browser.ts";
import { explainLaunchFailure } from "./launch-failure.ts";
import { extensionFolder } from "./package.ts";
import { createProfile } from "./profiles.ts";

/** A running browser with the extension in it. */
export interface ExtensionBrowser {
  browser: Browser;
  extensionId: string;
  client: NodeClient;
  /** Ends a browser that does not answer. Its runs end with this cause. */
  kill(cause: Error): void;
}

export const DEFAULT_VIEWPORT = { width: 1280, height: 800 };

/**
 * The debugging banner would take its height out of the viewport in mid-run. A new profile lets no sound play by itself,
 * where that of a site's regular visitor does.
 */
export const BROWSER_FLAGS = [
  "--autoplay-policy=no-user-gesture-required",
  "--silent-debugger-extension-api",
  "--disable-component-update",
  "--disable-quic",
];

/** Parts of the browser's window that are web pages themselves. With no window they only take processor time. */
const HEADLESS_FLAGS = ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI"];

/** Chromium refuses to start its sandbox as root. */
export const sandboxFlags = (): string[] => (process.getuid?.() === 0 ? ["--no-sandbox"] : []);

/** A start on a busy CI machine can take far longer than puppeteer's 30 s. */
const LAUNCH_TIMEOUT_MS = 90_000;

export async function requireBrowser(named: string | undefined): Promise<string> {
  const found = await findBrowser(named);
  if (found) return found;
  throw new Error(
    "No Chrome, Chromium or Edge was found. Run `tabwitness install-browser`, or name one with --browser or TABWITNESS_BROWSER.",
  );
}

async function attachToWorker(browser: Browser, extensionId: string, lost: AbortController): Promise<NodeClient> {
  const isWorker = (target: Target): boolean =>
    target.type() === "service_worker" && target.url().startsWith(`chrome-extension://${extensionId}/`);
  const session = await (await browser.waitForTarget(isWorker, { timeout: LAUNCH_TIMEOUT_MS })).createCDPSession();
  browser.once("disconnected", () => lost.abort(new Error("The browser closed or crashed.")));
  session.once("Inspector.targetCrashed", () => lost.abort(new Error("The extension's service worker stopped.")));
  return connectClient(linkBySession(session, lost.signal));
}

/** Takes puppeteer's launch options. The browser hangs on a pipe, so it never outlives this process. */
export async function launchBrowser(options: LaunchOptions = {}): Promise<ExtensionBrowser> {
  if (!existsSync(path.join(extensionFolder, "manifest.json"))) {
    throw new Error("The extension is not built. Run `npm run build`.");
  }
  const executablePath = await requireBrowser(options.executablePath);
  // Commands that need no browser should not wait for puppeteer to load.
  const { launch } = await import("puppeteer-core");
  const hasProfile = options.userDataDir ?? options.args?.some((argument) => argument.startsWith("--user-data-dir"));
  const profile = hasProfile ? undefined : createProfile();
  let browser: Browser | undefined;
  try {
    browser = await launch({
      defaultViewport: DEFAULT_VIEWPORT,
      timeout: LAUNCH_TIMEOUT_MS,
      issuesEnabled: false,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      ...options,
      userDataDir: options.userDataDir ?? profile?.folder,
      executablePath,
      pipe: true,
      enableExtensions: true,
      args: [
        ...BROWSER_FLAGS,
        ...(options.headless === false ? [] : HEADLESS_FLAGS),
        ...sandboxFlags(),
        ...(options.args ?? []),
      ],
    });
    const extensionId = await browser.installExtension(extensionFolder);
    const lost = new AbortController();
    const child = browser.process();
    profile?.started();
    child?.once("exit", () => profile?.remove());
    const kill = (cause: Error): void => {
      lost.abort(cause);
      child?.kill("SIGKILL");
    };
    return { browser, extensionId, kill, client: await attachToWorker(browser, extensionId, lost) };
  } catch (cause) {
    await browser?.close();
    profile?.remove();
    const args = [...(options.headless === false ? [] : ["--headless"]), ...sandboxFlags(), ...(options.args ?? [])];
    const reason = (await explainLaunchFailure(executablePath, args)) ?? messageOf(cause);
    throw new Error(`${executablePath} could not be started with the extension: ${reason}`, { cause });
  }
}

export async function tabIdOf(client: NodeClient, page: Page): Promise<number> {
  const session = await page.createCDPSession();
  const { targetInfo } = await session.send("Target.getTargetInfo");
  await session.detach();
  return client.tabIdOf(targetInfo.targetId);
}
