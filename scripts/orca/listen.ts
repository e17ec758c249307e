/** Presses a witness's keys in a browser with no extension in it, and notes what Orca says to each. */
import { type Browser, launch } from "puppeteer-core";
import { pause } from "../../src/engine/driver/waiting.ts";
import { requireBrowser, sandboxFlags } from "../../src/node/launch.ts";
import type { Desktop } from "./desktop.ts";

export type Keystroke = { key: string } | { text: string };

/** Orca has answered a key once it has been quiet for this long. Silence is given as long as our patient wait, twice. */
const QUIET_MS = 1_200;
const SILENCE_MS = 4_000;
const LONGEST_MS = 15_000;

/** What Orca says of itself, and not of the page. */
const OWN_WORDS = /^(Focus|Browse) mode$/;

const KEYSYMS = new Map(
  Object.entries({ Enter: "Return", Space: "space", Backspace: "BackSpace", PageUp: "Prior", PageDown: "Next" }),
);

const keysymOf = (key: string): string =>
  key.replace(/[A-Z]\w+/g, (name) => KEYSYMS.get(name) ?? name.replace("Arrow", ""));

export const openBrowser = async ({ env }: Desktop): Promise<Browser> =>
  launch({
    executablePath: await requireBrowser(undefined),
    env,
    headless: false,
    pipe: true,
    defaultViewport: { width: 1280, height: 800 },
    args: [...sandboxFlags(), "--force-renderer-accessibility", "--window-size=1400,1000", "--window-position=0,0"],
  });

async function heard(desktop: Desktop, quietMs: number): Promise<string[]> {
  const said: string[] = [];
  const began = Date.now();
  for (let last = began; Date.now() - last < (said.length > 0 ? quietMs : SILENCE_MS); await pause(100)) {
    const news = desktop.takeSpeech().filter((words) => !OWN_WORDS.test(words));
    if (news.length > 0) last = Date.now();
    said.push(...news);
    if (last - began > LONGEST_MS) break;
  }
  return said;
}

export async function listen(desktop: Desktop, browser: Browser, url: string, keys: Keystroke[]): Promise<string[][]> {
  const page = await browser.newPage();
  try {
    await page.setRequestInterception(true);
    page.on("request", (request) => (request.method() === "GET" ? request.continue() : request.abort("aborted")));
    await page.goto(url);
    await page.bringToFront();
    // No window manager is there to give the window the keyboard.
    await desktop.xdotool("search", "--sync", "--onlyvisible", "--pid", `${browser.process()?.pid}`, "windowfocus");
    if ((await heard(desktop, SILENCE_MS)).length === 0) throw new Error(`Orca said nothing of ${url} as it loaded.`);
    const speech: string[][] = [];
    for (const stroke of keys) {
      await desktop.xdotool(...("key" in stroke ? ["key", keysymOf(stroke.key)] : ["type", "--", stroke.text]));
      speech.push(await heard(desktop, QUIET_MS));
    }
    return speech;
  } finally {
    await page.close();
  }
}
