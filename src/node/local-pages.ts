/** Files are served over HTTP, because a `file:` page can load no modules and fetch nothing. */
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { isWithin } from "./files.ts";
import { fileAt, type LocalServer, listenLocally, sendFile } from "./static-server.ts";

export interface LocalSite extends LocalServer {
  root: string;
  /** The folder of the page that was named. */
  home: string;
  /** The paths that pages asked for and did not get. */
  missing: Set<string>;
}

/** What a page may load: a folder that was named, else the page's project, the working folder or the page's own. */
export function rootOf(file: string): string {
  if (statSync(file).isDirectory()) return file;
  for (let folder = path.dirname(file); folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (folder === process.cwd() || existsSync(path.join(folder, "package.json"))) return folder;
  }
  return path.dirname(file);
}

export const urlPathOf = (root: string, file: string): string =>
  `/${path.relative(root, file).split(path.sep).map(encodeURIComponent).join("/")}`;

export const homeOf = (file: string): string => (statSync(file).isDirectory() ? file : path.dirname(file));

/** A built site asks for `/assets/…` of its own folder, so the folders from `root` down to `home` are tried in turn. */
function foldersToTry(root: string, home: string): string[] {
  const folders: string[] = [];
  for (let folder = home; folder !== root && isWithin(root, folder); folder = path.dirname(folder))
    folders.unshift(folder);
  return [root, ...folders];
}

/** The folder that a decoded URL path is served from, or `root` if none has it. */
export const folderThatHas = (root: string, home: string, urlPath: string): string =>
  foldersToTry(root, home).find((folder) => fileAt(folder, urlPath)) ?? root;

export async function serveFolder(root: string, home: string): Promise<LocalSite> {
  const missing = new Set<string>();

  function find(urlPath: string): string | undefined {
    // `.env` and `.git` are in most projects, and are no part of any page. The page itself may be in `.output`.
    const asked = path.join(root, urlPath);
    if (/(^|[\\/])\./.test(isWithin(home, asked) ? path.relative(home, asked) : urlPath)) return undefined;
    return fileAt(folderThatHas(root, home, urlPath), urlPath);
  }

  const local = await listenLocally(async (request, response) => {
    // Any other name for this address is a web page's attempt at DNS rebinding.
    if (`http://${request.headers.host}` !== local.origin) return response.writeHead(403).end();
    try {
      const { pathname, search } = new URL(local.origin + request.url);
      const file = find(decodeURIComponent(pathname));
      if (!file) {
        if (request.method === "GET" && pathname !== "/favicon.ico") missing.add(pathname);
        return response.writeHead(404).end("Not found");
      }
      const isFolder = path.basename(file) === "index.html" && !/\/(index(\.html)?)?$/.test(pathname);
      if (isFolder) return response.writeHead(302, { location: `${local.origin}${pathname}/${search}` }).end();
      return await sendFile(response, file);
    } catch (error) {
      return response.writeHead(400).end(String(error));
    }
  });
  return { ...local, root, home, missing };
}
