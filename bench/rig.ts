/** A browser with the extension, and a server with the pages that are measured. */
import path from "node:path";
import type { CDPSession, Page } from "puppeteer-core";
import { type FinishedRun, type FollowOptions, followRun, type StartCommand } from "../src/node/follow-run.ts";
import { type ExtensionBrowser, launchBrowser, tabIdOf } from "../src/node/launch.ts";
import { packageRoot } from "../src/node/package.ts";
import { fileAt, listenLocally, sendFile } from "../src/node/static-server.ts";
import { APPLICATION } from "./application.ts";

/** Twenty buttons, spread through sections of fifty elements each. */
function quietPage(elements: number): string {
  const sections = Math.max(Math.round(elements / 50), 0);
  const section = `<section>${"<p>Some <b>words</b> and <i>more</i> <span>words</span></p>".repeat(12)}</section>`;
  const buttons = Array.from({ length: 20 }, (_, i) => `<button>Button ${String.fromCharCode(65 + i)}</button>`);
  const body = `<h1>Quiet</h1><div>${buttons.join(" ")}</div><div>${section.repeat(sections)}</div>`;
  return `<!doctype html><html lang="en"><title>Quiet</title><main>${body}</main>`;
}

export interface Rig extends ExtensionBrowser {
  worker: CDPSession;
  /** Twenty buttons among this many other elements. */
  quiet(elements: number): string;
  demo: string;
  application: string;
  inTab<R>(work: (page: Page, tabId: number) => Promise<R>): Promise<R>;
  run(
    url: string,
    task: StartCommand["task"],
    settings: StartCommand["settings"],
    options?: FollowOptions,
  ): Promise<FinishedRun>;
  close(): Promise<void>;
}

export async function setUp(): Promise<Rig> {
  const server = await listenLocally(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "/", "http://localhost");
    if (pathname === "/quiet") {
      return response
        .writeHead(200, { "content-type": "text/html" })
        .end(quietPage(Number(searchParams.get("elements"))));
    }
    if (pathname === "/application") return response.writeHead(200, { "content-type": "text/html" }).end(APPLICATION);
    const file = await fileAt(path.join(packageRoot, "assets"), pathname);
    return file ? sendFile(response, file) : response.writeHead(404).end();
  });
  const launched = await launchBrowser({ protocolTimeout: 0 });
  const { browser, client } = launched;
  const worker = await (await browser.waitForTarget((target) => target.type() === "service_worker")).createCDPSession();
  const inTab: Rig["inTab"] = async (work) => {
    const page = await browser.newPage();
    try {
      return await work(page, await tabIdOf(client, page));
    } finally {
      await page.close();
    }
  };
  return {
    ...launched,
    worker,
    inTab,
    quiet: (elements) => `${server.origin}/quiet?elements=${elements}`,
    demo: `${server.origin}/demo/faulty/index.html`,
    application: `${server.origin}/application`,
    run: (url, task, settings, options) =>
      inTab((_, tabId) => followRun(client, { tabId, url, task, settings }, options)),
    close: () => browser.close().then(server.close),
  };
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
