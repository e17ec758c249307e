import { writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "puppeteer-core";
import { openPage } from "../support/browser.ts";
import { scratchFolder } from "../support/scratch.ts";

/** Opens this HTML as a lone file with no network. `trouble` collects its errors and requests. */
export async function openOffline(html: string | Uint8Array, { hash = "", scripts = true } = {}) {
  const file = path.join(scratchFolder(), "index.html");
  writeFileSync(file, html);
  const url = pathToFileURL(file).href;
  const { page } = await openPage();
  const trouble: string[] = [];
  page.on("pageerror", (error) => trouble.push(String(error)));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("request", (request) => /^(data|file):/.test(request.url()) || trouble.push(request.url()));
  await page.setOfflineMode(true);
  await page.setJavaScriptEnabled(scripts);
  await page.goto(url + hash);
  return { page, trouble };
}

// biome-ignore lint/performance/useDomNodeTextContent: only what is on show counts.
export const textOf = (page: Page, selector = "body") => page.$eval(selector, (element) => element.innerText);

/** By role and name. */
export const activate = (page: Page, role: string, name: string) =>
  page.locator(`::-p-aria([name="${name}"][role="${role}"])`).click();

/** Steps through the selected finding's witness, and gives what each step is called. */
export async function stepThrough(page: Page) {
  await activate(page, "tab", "Evidence");
  await page.waitForSelector(".stepper");
  const steps = [await textOf(page, ".stepper [role=status]")];
  while (!/^Step (\d+) of \1:/.test(steps.at(-1))) {
    await activate(page, "button", "Next key");
    await page.waitForSelector(`::-p-text(Step ${steps.length + 1} of)`);
    steps.push(await textOf(page, ".stepper [role=status]"));
  }
  return steps;
}
