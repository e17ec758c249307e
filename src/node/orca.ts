/** Orca on a desktop of its own: Xvfb and a D-Bus session, which a browser joins through `launchOptions`. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { setTimeout as pause } from "node:timers/promises";
import type { LaunchOptions, Page } from "puppeteer-core";
import { createProfile } from "./profiles.ts";

const INSTALL = "On Debian or Ubuntu: apt-get install orca at-spi2-core xvfb dbus";

/** Orca has finished once it has been quiet for this long. */
const QUIET_MS = 1_000;
/** Silence is given twice as long as the patient wait. */
const SILENCE_MS = 4_000;
/** On a busy machine, Orca may take this long to start, or to notice a new window. */
const START_MS = 30_000;
/** A live region may never stop talking. */
const LONGEST_SPEECH_MS = 15_000;
const POLL_MS = 100;

/**
 * Orca's debug log has all that it would speak, so it needs no voice. Each such entry comes to us as a line of JSON, and
 * none is written to disk.
 */
const CUSTOMIZATIONS = `
import json, orca.debug, orca.settings as settings

class SpeechLog:
    name = ""

    def writelines(self, parts):
        entry = "".join(parts)
        if "SPEECH OUTPUT" in entry:
            print(json.dumps(entry), flush=True)

orca.debug.debugLevel = orca.debug.LEVEL_INFO
orca.debug.debugFile = SpeechLog()
settings.speechServerFactory = None
settings.speechFactoryModules = []
settings.sayAllOnLoad = False
settings.enableKeyEcho = False
settings.enableBraille = False
`;

const LOG_ENTRY = /^[\d:.]+ - SPEECH OUTPUT: '(.*)' ?(?:voice=\w+)?(?:\{.*\}|None)?\n$/s;

/** What Orca says of itself, and not of the page. */
const OWN_WORDS = /^(Focus|Browse) mode$/;

/** The utterance in a line of Orca's output, if it has one. */
export function utteranceIn(line: string): string | undefined {
  const entry: string = line.startsWith('"') ? JSON.parse(line) : "";
  const words = LOG_ENTRY.exec(entry)?.[1]?.replace(/\s+/g, " ").trim();
  return words && !OWN_WORDS.test(words) ? words : undefined;
}

const hasEnded = ({ exitCode, signalCode }: ChildProcess): boolean => exitCode !== null || signalCode !== null;

export class Orca {
  readonly #home = createProfile();
  /** The last to be started comes first. */
  readonly #children: ChildProcess[] = [];
  readonly #said: string[] = [];
  #hasHeardPage = false;
  readonly #env: Record<string, string | undefined> = {
    PATH: process.env.PATH,
    HOME: this.#home.folder,
    XDG_RUNTIME_DIR: this.#home.folder,
    LANG: "C.UTF-8",
    GSETTINGS_BACKEND: "memory",
    ACCESSIBILITY_ENABLED: "1",
  };

  /** Whoever starts it must `stop` it. */
  static async start(): Promise<Orca> {
    if (process.platform !== "linux") throw new Error("Orca runs only on Linux. Replay in a container or in CI.");
    const orca = new Orca();
    process.prependOnceListener("exit", orca.#kill);
    await orca.#start().catch(async (error) => {
      await orca.stop();
      throw error;
    });
    return orca;
  }

  /** A window with no toolbar, and no bar about automation or flags: Tab would go there from the end of the page. */
  get launchOptions(): LaunchOptions {
    const args = ["--force-renderer-accessibility", "--kiosk", "--test-type"];
    return { env: this.#env, headless: false, args, ignoreDefaultArgs: ["--enable-automation"] };
  }

  /** Call it before each page. It forgets what was said of the browser's window and of a login. */
  async reset(): Promise<void> {
    await this.#takeSpeech(SILENCE_MS);
    this.#hasHeardPage = false;
  }

  /** What Orca has said since the last call, once it has finished. Rejects where silence would be a failure of Orca's. */
  async listen(tab: Page): Promise<string[]> {
    const said = await this.#takeSpeech(this.#hasHeardPage ? SILENCE_MS : START_MS);
    if (this.#children.some(hasEnded)) throw new Error("Orca stopped during the replay.");
    this.#hasHeardPage ||= said.length > 0;
    if (!this.#hasHeardPage) throw new Error(`Orca does not hear the browser. ${INSTALL}`);
    // Our keys reach the page wherever the browser's own focus is, but Orca hears only a page that has it.
    await tab.bringToFront();
    return said;
  }

  async stop(): Promise<void> {
    process.off("exit", this.#kill);
    const ends = this.#children.filter((child) => !hasEnded(child)).map((child) => once(child, "exit"));
    this.#kill();
    await Promise.all(ends);
    this.#home.remove();
  }

  /** Orca may hang as it says goodbye. The accessibility bus ends with the session's. */
  readonly #kill = (): void => {
    for (const child of this.#children) child.kill(child.spawnfile === "orca" ? "SIGKILL" : "SIGTERM");
  };

  async #start(): Promise<void> {
    this.#env.DISPLAY = `:${await this.#firstLineOf("Xvfb", "-displayfd 1 -nolisten tcp -screen 0 1920x1200x24")}`;
    this.#env.DBUS_SESSION_BUS_ADDRESS = await this.#firstLineOf("dbus-daemon", "--session --nofork --print-address");
    writeFileSync(path.join(this.#home.folder, "orca-customizations.py"), CUSTOMIZATIONS);
    createInterface(await this.#spawn("orca", ["--user-prefs", this.#home.folder])).on("line", (line) => {
      const words = utteranceIn(line);
      if (words) this.#said.push(words);
    });
    const greeting = await this.#takeSpeech(START_MS);
    if (greeting.length === 0) throw new Error("Orca did not start. It will not while this user runs another Orca.");
  }

  async #takeSpeech(silenceMs: number): Promise<string[]> {
    const began = performance.now();
    while (this.#said.length === 0 && performance.now() - began < silenceMs && !this.#children.some(hasEnded))
      await pause(POLL_MS);
    for (let count = 0, waited = 0; count < this.#said.length && waited < LONGEST_SPEECH_MS; waited += QUIET_MS) {
      count = this.#said.length;
      await pause(QUIET_MS);
    }
    return this.#said.splice(0);
  }

  /** Resolves to the program's output. */
  async #spawn(program: string, args: string[]): Promise<Readable> {
    const child = spawn(program, args, { env: this.#env, stdio: ["ignore", "pipe", "ignore"] });
    await once(child, "spawn").catch((cause) => {
      throw new Error(`A replay with Orca needs the program ${program}, which was not found. ${INSTALL}`, { cause });
    });
    this.#children.unshift(child);
    return child.stdout;
  }

  async #firstLineOf(program: string, args: string): Promise<string> {
    for await (const line of createInterface(await this.#spawn(program, args.split(" ")))) return line;
    throw new Error(`${program} ended as it started, so Orca has no desktop.`);
  }
}
