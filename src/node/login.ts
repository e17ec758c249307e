/** How the CLI reaches logged-in pages: stored cookies and local storage, and request headers. */

import type { Browser } from "puppeteer-core";
import { z } from "zod";
import { decodeText } from "../core/files/stored.ts";
import { messageOf } from "../core/trace/message-of.ts";
import { readInput } from "./files.ts";

const storageStateSchema = z.object({
  cookies: z.array(
    z.object({
      name: z.string(),
      value: z.string(),
      domain: z.string().min(1),
      path: z.string().default("/"),
      /** Unix time in seconds; -1 lasts for the session. */
      expires: z.number().default(-1),
      httpOnly: z.boolean().optional(),
      secure: z.boolean().optional(),
      sameSite: z.enum(["Strict", "Lax", "None"]).optional(),
    }),
  ),
  origins: z
    .array(
      z.object({
        origin: z.url({ protocol: /^https?$/ }),
        localStorage: z.array(z.object({ name: z.string(), value: z.string() })).default([]),
      }),
    )
    .default([]),
});

export type StorageState = z.infer<typeof storageStateSchema>;

/** Its errors never quote the file, which holds secrets. */
export async function readStorageState(file: string): Promise<StorageState> {
  const text = decodeText(await readInput(file), file);
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw new Error(`${file} is not valid JSON.`);
  }
  const parsed = storageStateSchema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new Error(
    `${file} is not a Playwright storage state. ${issue?.path.join(".") || "The file"}: ${issue?.message}.`,
  );
}

export async function applyStorageState(browser: Browser, { cookies, origins }: StorageState): Promise<void> {
  await browser.setCookie(
    ...cookies.map(({ expires, sameSite, ...cookie }) => ({
      ...cookie,
      expires: expires < 0 ? undefined : expires,
      // Firefox and WebKit store "None" for a cookie with no SameSite, which Chromium drops unless it is secure.
      sameSite: sameSite === "None" && !cookie.secure ? undefined : sameSite,
    })),
  );
  if (origins.length === 0) return;
  // Local storage can be written only from a document of its origin. This one is made up, so no request is sent.
  const page = await browser.newPage();
  await page.setRequestInterception(true);
  page.on("request", (request) =>
    request.respond({ contentType: "text/html", body: `<link rel="icon" href="data:,">` }),
  );
  for (const { origin, localStorage: items } of origins) {
    await page.goto(origin);
    await page.evaluate((all) => {
      for (const { name, value } of all) localStorage.setItem(name, value);
    }, items);
  }
  await page.close();
}

/** Throws on a name or value that HTTP does not allow, without quoting the value. */
export function checkHeaders(headers: Record<string, string>): void {
  for (const [name, value] of Object.entries(headers)) {
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[\0\r\n]/.test(value))
      throw new Error(`The header "${name}" is not valid.`);
    if (/^cookie$/i.test(name))
      throw new Error("Cookies cannot be sent as a header. Put them in a storage state file.");
  }
}

/**
 * Adds headers to each request for `origin`, from frames and workers too. They do not follow a redirect elsewhere, as
 * they would with `Network.setExtraHTTPHeaders`. Resolves to the function that ends this.
 */
export async function sendHeaders(
  browser: Browser,
  origin: string,
  headers: Record<string, string>,
): Promise<() => Promise<void>> {
  const session = await browser.target().createCDPSession();
  session.on("Fetch.requestPaused", ({ requestId, request }) => {
    const added = new URL(request.url).origin === origin ? headers : {};
    const merged = [...Object.entries(request.headers), ...Object.entries(added)];
    const byName = new Map(merged.map(([name, value]) => [name.toLowerCase(), { name, value }]));
    session.send("Fetch.continueRequest", { requestId, headers: [...byName.values()] }).catch((error) => {
      // The page may cancel a request, or be closed, while the request is paused.
      if (!/Invalid InterceptionId|closed|detached/i.test(messageOf(error))) console.error(messageOf(error));
    });
  });
  // The second is for addresses with a user and password. It can also match the path of another origin.
  const patterns = [`${origin}/*`, `${origin.replace("://", "://*@")}/*`].map((urlPattern) => ({ urlPattern }));
  await session.send("Fetch.enable", { patterns });
  return () => session.detach();
}
