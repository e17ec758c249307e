import type { BrowserContext, BrowserType, LaunchOptions, Page, Worker } from "@playwright/test";
import { NODE_BINDING } from "../core/protocol/commands.ts";
import { connectClient, type NodeClient, type WorkerLink } from "./client.ts";
import { findBrowser } from "./find-browser.ts";
import { BROWSER_FLAGS } from "./launch.ts";
import { extensionFolder } from "./package.ts";
import { createProfile } from "./profiles.ts";
import type { OpenTab } from "./tab-runs.ts";

export interface ExtensionContext {
  context: BrowserContext;
  client: NodeClient;
  /** Closes the browser, and removes its profile. */
  close(): Promise<void>;
}

/** Playwright has no bindings in workers, so events queue there and are fetched by a call that waits for the next. */
function linkByPolling(worker: Worker): WorkerLink {
  const lost = new AbortController();
  worker.once("close", () => lost.abort(new Error("The browser closed, or the extension's service worker stopped.")));
  return {
    lost: lost.signal,
    evaluate: (expression) => worker.evaluate(expression),
    async listen(listener): Promise<void> {
      const queue = await worker.evaluateHandle((binding) => {
        const inbox: { payloads: string[]; wake?(): void } = { payloads: [] };
        Reflect.set(globalThis, binding, (payload: string) => {
          inbox.payloads.push(payload);
          inbox.wake?.();
        });
        return inbox;
      }, NODE_BINDING);
      const poll = async (): Promise<void> => {
        for (;;) {
          const payloads = await queue.evaluate(async (inbox) => {
            if (inbox.payloads.length === 0) await new Promise<void>((wake) => Object.assign(inbox, { wake }));
            return inbox.payloads.splice(0);
          });
          for (const payload of payloads) listener(payload);
        }
      };
      poll().catch((error) => lost.abort(error));
    },
  };
}

/** Extensions run only in a persistent context, and not in the headless shell that Playwright starts by default. */
export async function launchExtensionContext(chromium: BrowserType, options: LaunchOptions): Promise<ExtensionContext> {
  const executablePath = options.executablePath ?? (options.channel ? undefined : await findBrowser());
  const ignored = Array.isArray(options.ignoreDefaultArgs) ? options.ignoreDefaultArgs : [];
  const profile = createProfile();
  const context = await chromium.launchPersistentContext(profile.folder, {
    ...(executablePath ? { executablePath } : { channel: options.channel ?? "chromium" }),
    ignoreDefaultArgs: [...ignored, "--disable-extensions"],
    // Chrome itself no longer takes --load-extension.
    args: [...BROWSER_FLAGS, "--enable-unsafe-extension-debugging", ...(options.args ?? [])],
  });
  profile.started();
  const close = (): Promise<void> => context.close().finally(profile.remove);
  try {
    const session = await context.browser()?.newBrowserCDPSession();
    if (!session) throw new Error("tabwitness/playwright needs Playwright 1.59 or later.");
    const { id } = await session.send("Extensions.loadUnpacked", { path: extensionFolder });
    const isOurs = (worker: Worker): boolean => worker.url().startsWith(`chrome-extension://${id}/`);
    const worker = context.serviceWorkers().find(isOurs) ?? (await context.waitForEvent("serviceworker", isOurs));
    return { context, close, client: await connectClient(linkByPolling(worker)) };
  } catch (error) {
    await close();
    throw error;
  }
}

export async function tabOf({ context, client }: ExtensionContext, page: Page): Promise<OpenTab> {
  const session = await context.newCDPSession(page);
  const { targetInfo } = await session.send("Target.getTargetInfo");
  await session.detach();
  return { client, tabId: await client.tabIdOf(targetInfo.targetId), url: page.url() };
}
