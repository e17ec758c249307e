/** A desktop of our own, with Orca on it: Xvfb, a D-Bus session, and keys sent through X as a keyboard sends them. */
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import { becomesTrue } from "../../src/engine/driver/waiting.ts";

const START_MS = 60_000;
const PACKAGES = "apt-get install orca at-spi2-core xvfb dbus xdotool";

/** Orca's debug log has all that it would speak, so it needs no voice. It reads no page aloud, and echoes no keys. */
const customizations = (log: string): string => `
import orca.debug, orca.settings as settings
orca.debug.debugLevel = orca.debug.LEVEL_INFO
orca.debug.debugFile = open(${JSON.stringify(log)}, "w", buffering=1)
settings.speechServerFactory = None
settings.speechFactoryModules = []
settings.sayAllOnLoad = False
settings.enableKeyEcho = False
settings.enableBraille = False
`;

export class Desktop {
  readonly #folder = mkdtempSync(path.join(os.tmpdir(), "tabwitness-orca-"));
  readonly #log = path.join(this.#folder, "orca.log");
  readonly #children: ChildProcess[] = [];
  #read = 0;
  /** For the browser too. */
  readonly env: Record<string, string | undefined> = {
    PATH: process.env.PATH,
    HOME: this.#folder,
    XDG_RUNTIME_DIR: this.#folder,
    LANG: "C.UTF-8",
    GSETTINGS_BACKEND: "memory",
    ACCESSIBILITY_ENABLED: "1",
  };

  async start(): Promise<void> {
    this.env.DISPLAY = `:${await this.#announced("Xvfb", "-displayfd 1 -nolisten tcp -screen 0 1400x1000x24")}`;
    this.env.DBUS_SESSION_BUS_ADDRESS = await this.#announced("dbus-daemon", "--session --nofork --print-address");
    writeFileSync(path.join(this.#folder, "orca-customizations.py"), customizations(this.#log));
    const orca = await this.#spawn("orca", ["--user-prefs", this.#folder]);
    const speaks = (): boolean => existsSync(this.#log) && this.takeSpeech().length > 0;
    if (!(await becomesTrue(() => orca.exitCode !== null || speaks(), START_MS)) || orca.exitCode !== null)
      throw new Error("Orca did not start. It refuses to while this user runs another.");
  }

  /** What Orca has said since the last call. */
  takeSpeech(): string[] {
    const log = readFileSync(this.#log);
    const end = log.lastIndexOf("\n") + 1;
    const news = log.toString("utf8", this.#read, end);
    this.#read = end;
    return [...news.matchAll(/SPEECH OUTPUT: '(.*?)' ?(?:voice=\w+|\{|None|$)/gm)].flatMap(
      ([, words]) => words?.trim() || [],
    );
  }

  async xdotool(...args: string[]): Promise<void> {
    await promisify(execFile)("xdotool", args, { env: this.env });
  }

  /** The accessibility bus ends with the session's. */
  async stop(): Promise<void> {
    for (const child of this.#children.reverse()) {
      if (child.exitCode === null && child.kill(child.spawnfile === "orca" ? "SIGKILL" : "SIGTERM"))
        await once(child, "exit");
    }
    rmSync(this.#folder, { recursive: true, force: true, maxRetries: 5 });
  }

  async #spawn(program: string, args: string[]): Promise<ChildProcess> {
    const child = spawn(program, args, { env: this.env, stdio: ["ignore", "pipe", "ignore"] });
    await once(child, "spawn").catch((cause) => {
      throw new Error(`${program} could not be started. On Debian: ${PACKAGES}`, { cause });
    });
    this.#children.push(child);
    return child;
  }

  /** Resolves to the first line that the program prints. */
  async #announced(program: string, args: string): Promise<string> {
    const { stdout } = await this.#spawn(program, args.split(" "));
    for await (const line of createInterface(stdout as Readable)) return line;
    throw new Error(`${program} ended as it started.`);
  }
}
