import { existsSync, statSync } from "node:fs";
import os from "node:os";
import path from "node:path";

type Environment = Record<string, string | undefined>;

/** Where Tabwitness keeps a browser that it downloaded, and runs that can be resumed. */
export const cacheFolder = (): string =>
  process.env.TABWITNESS_CACHE || path.join(os.homedir(), ".cache", "tabwitness");

const COMMANDS = ["google-chrome-stable", "google-chrome", "chromium", "chromium-browser", "microsoft-edge"];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_PROGRAMS = [
  "Google\\Chrome\\Application\\chrome.exe",
  "Chromium\\Application\\chrome.exe",
  "Microsoft\\Edge\\Application\\msedge.exe",
];

/** Where Chrome, Chromium and Edge install themselves, in that order of preference. */
export function usualBrowserPaths(platform: NodeJS.Platform, env: Environment): string[] {
  if (platform === "win32") {
    const roots = [env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA].filter((root) => root !== undefined);
    return WINDOWS_PROGRAMS.flatMap((program) => roots.map((root) => path.win32.join(root, program)));
  }
  const folders = (env.PATH ?? "").split(":").filter(Boolean);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => path.posix.join(folder, command)));
  if (platform !== "darwin") return onPath;
  const roots = ["/Applications", `${env.HOME}/Applications`];
  return [...MAC_APPS.flatMap((app) => roots.map((root) => `${root}/${app}.app/Contents/MacOS/${app}`)), ...onPath];
}

/** The browser that the user named, else one that is on this machine. */
export async function findBrowser(named = process.env.TABWITNESS_BROWSER): Promise<string | undefined> {
  if (named) {
    if (statSync(named, { throwIfNoEntry: false })?.isFile()) return path.resolve(named);
    throw new Error(`There is no browser at ${named}. Give the path of the Chrome, Chromium or Edge executable.`);
  }
  const usual = usualBrowserPaths(process.platform, process.env).find(existsSync);
  if (usual) return usual;
  const { getInstalledBrowsers } = await import("@puppeteer/browsers");
  return (await getInstalledBrowsers({ cacheDir: cacheFolder() })).at(-1)?.executablePath;
}
