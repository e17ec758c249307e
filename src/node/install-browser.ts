import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { messageOf } from "../core/trace/message-of.ts";
import { cacheFolder, findBrowser } from "./find-browser.ts";
import { ARM_LINUX_ADVICE } from "./launch-failure.ts";

/** Root on Debian is a container or a CI job, which also lacks the libraries that a downloaded browser needs. */
const canUseApt = (): boolean => process.getuid?.() === 0 && existsSync("/usr/bin/apt-get");

/** Liberation has the metrics of Arial and Times. In a wider fallback, boxes overflow that do not for the page's users. */
const APT_PACKAGES: readonly string[] = ["chromium", "fonts-liberation"];

function installByApt(): void {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  for (const command of [["update"], ["install", "--yes", "--no-install-recommends", ...APT_PACKAGES]]) {
    execFileSync("/usr/bin/apt-get", ["-qq", ...command], { env, stdio: ["ignore", 2, 2] });
  }
}

async function download(): Promise<void> {
  const { Browser, BrowserPlatform, detectBrowserPlatform, install, resolveBuildId } = await import(
    "@puppeteer/browsers"
  );
  const buildId = await resolveBuildId(Browser.CHROME, detectBrowserPlatform() ?? BrowserPlatform.LINUX, "stable");
  await install({ browser: Browser.CHROME, buildId, cacheDir: cacheFolder(), installDeps: canUseApt() });
}

/** Finds a browser, or installs one and says so on stderr. */
export async function ensureBrowser(named?: string): Promise<string> {
  const present = await findBrowser(named);
  if (present) return present;
  // Ubuntu's package only points to a snap, which no container can run.
  const byApt = canUseApt() && !existsSync("/etc/lsb-release");
  if (!byApt && process.platform === "linux" && process.arch !== "x64")
    throw new Error(`No Chrome, Chromium or Edge was found. ${ARM_LINUX_ADVICE}`);
  console.error(
    `No Chrome, Chromium or Edge was found. ${byApt ? "Installing Chromium with apt-get" : `Downloading Chrome for Testing to ${cacheFolder()}`}…`,
  );
  try {
    await (byApt ? installByApt() : download());
    const installed = await findBrowser();
    if (!installed) throw new Error("it is not on the PATH");
    return installed;
  } catch (cause) {
    throw new Error(
      `The browser could not be installed (${messageOf(cause)}). Install Chrome, Chromium or Edge, or set TABWITNESS_BROWSER to its path.`,
      { cause },
    );
  }
}
