/** Why a browser did not start. Over a pipe puppeteer only learns that the connection closed. */

import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";

/** A browser that cannot start exits at once. One that is still running after this long did start. */
const SECOND_START_MS = 5_000;
const QUOTED_LINES = 4;
const LONGEST_LINE = 400;

export const ARM_LINUX_ADVICE =
  "The Chrome for Testing that Tabwitness downloads is for x86-64 only. On ARM Linux, install your distribution's Chromium, as with `apt-get install chromium`, and name it with --browser if it is not on the PATH.";

const ADVICE: readonly [RegExp, string][] = [
  [
    /No usable sandbox|Failed to move to new namespace|SUID sandbox helper/,
    "Ubuntu 23.10 and later deny Chrome's sandbox to a browser that has no AppArmor profile. Install Google Chrome from its .deb and name it with --browser, or allow it for this boot with `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`.",
  ],
  [/ENOEXEC|Exec format error|cannot execute binary|ld-linux-x86-64|ELF.*not found|Syntax error/, ARM_LINUX_ADVICE],
  [/error while loading shared libraries/, "Install that library, or your distribution's Chromium, which brings it."],
  [/Missing X server|\$DISPLAY/, "There is no display. Leave out --headed, or run under `xvfb-run`."],
];

/** Stack frames, registers and the missing desktop services that every container complains of. */
const NOISE = /^\s*(#\d+ |\[end of stack|\w{2,3}: [\da-f]{16})|dbus|crashpad/i;

/** The browser's own words, and the way out where one is known. */
export function explainOutput(output: string): string {
  const lines = stripVTControlCharacters(output)
    .split("\n")
    .filter((line) => line.trim() && !NOISE.test(line));
  const fatal = lines.filter((line) => line.includes(":FATAL:"));
  const quoted = (fatal.length > 0 ? fatal : lines)
    .slice(0, QUOTED_LINES)
    .map((line) => line.replace(/^\[[^\]]*\]\s*/, "").slice(0, LONGEST_LINE));
  return [...quoted, ...(ADVICE.find(([sign]) => sign.test(output))?.slice(1) ?? [])].join("\n");
}

/** Starts the browser once more to hear what it says. Resolves to nothing if it starts, or says nothing. */
export async function explainLaunchFailure(executable: string, args: string[]): Promise<string | undefined> {
  const profile = await mkdtemp(path.join(os.tmpdir(), "tabwitness-start-"));
  try {
    const output = await new Promise<string>((resolve) => {
      const all = [
        ...args.filter((flag) => !flag.startsWith("--user-data-dir")),
        `--user-data-dir=${profile}`,
        "--no-first-run",
        "--dump-dom",
        "about:blank",
      ];
      execFile(executable, all, { timeout: SECOND_START_MS }, (error, _, stderr) =>
        resolve(!error || error.killed ? "" : stderr || (typeof error.code === "string" ? error.message : "")),
      );
    }).catch(String);
    return explainOutput(output) || undefined;
  } finally {
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
