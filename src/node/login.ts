/** How the CLI reaches logged-in pages: stored cookies, local storage and IndexedDB, and request headers. */

import { unescape as unescapeQuery } from "node:querystring";
import type { Browser } from "puppeteer-core";
import { z } from "zod";
import { decodeText } from "../core/files/stored.ts";
import { hasSecretName } from "../core/privacy/url-secrets.ts";
import { messageOf } from "../core/trace/message-of.ts";
import { readInput } from "./files.ts";
import { databaseSchema, restoreDatabases } from "./indexed-db.ts";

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
        indexedDB: z.array(databaseSchema).default([]),
      }),
    )
    .default([]),
});

export type StorageState = z.infer<typeof storageStateSchema>;

const PERSONAL_NAME = /user.?(name)?$|login|(full|display|first|last).?name|phone|iban/i;
/** Shorter values are flags, such as "true". */
const SHORTEST_CREDENTIAL = 6;
/** An email address, or one long word with letters and digits. */
const CREDENTIAL = /^[^\s@]+@[^\s@]+\.\w+$|^(?=.*\d)(?=.*[a-z])\S{12,}$/i;

function parsedOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Its errors never quote the file, which holds secrets. */
export async function readStorageState(file: string): Promise<StorageState> {
  const data = parsedOrNothing(decodeText(await readInput(file), file));
  if (data === undefined) throw new Error(`${file} is not valid JSON.`);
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
  // Storage can be written only from a document of its origin. This one is made up, so no request is sent.
  const page = await browser.newPage();
  await page.setRequestInterception(true);
  page.on("request", (request) =>
    request.respond({ contentType: "text/html", body: `<link rel="icon" href="data:,">` }),
  );
  for (const { origin, localStorage: items, indexedDB: databases } of origins) {
    await page.goto(origin);
    await page.evaluate((all) => {
      for (const { name, value } of all) localStorage.setItem(name, value);
    }, items);
    await page.evaluate(restoreDatabases, databases);
  }
  await page.close();
}

/** Settings and cached content are stored beside a login. These are the values that could identify or admit a user. */
function credentialsIn(name: string, value: unknown): string[] {
  if (typeof value === "object" && value !== null)
    return Object.entries(value).flatMap(([key, inner]) => credentialsIn(Array.isArray(value) ? name : key, inner));
  if (typeof value !== "string" || /^https?:/.test(value)) return [];
  const text = unescapeQuery(value);
  const data = /^[[{"]/.test(text) ? parsedOrNothing(text) : undefined;
  if (data !== undefined) return credentialsIn(name, data);
  const isNamedSo = (hasSecretName(name) || PERSONAL_NAME.test(name)) && text.length >= SHORTEST_CREDENTIAL;
  return isNamedSo || CREDENTIAL.test(text) ? [value, text] : [];
}

/** The texts of a login that no output may hold. */
export function secretsOfLogin(state: StorageState | undefined, headers: Record<string, string> = {}): string[] {
  const origins = state?.origins ?? [];
  const stores = origins.flatMap(({ indexedDB }) => indexedDB).flatMap((database) => database.stores);
  const stored = [
    ...(state?.cookies ?? []),
    ...origins.flatMap(({ localStorage }) => localStorage),
    ...stores.flatMap(({ records }) =>
      records.map(({ key, value, valueEncoded }) => ({ name: String(key ?? ""), value: value ?? valueEncoded })),
    ),
  ];
  // "Bearer" and "Basic" say how to read the credential, and are no part of it.
  const sent = Object.entries(headers).map(([name, value]) => ({ name, value: value.replace(/^[A-Z][a-z]+ /, "") }));
  return [...stored, ...sent].flatMap(({ name, value }) => credentialsIn(name, value));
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
