import { isUtf8 } from "node:buffer";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type RequestListener, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { lookup } from "mrmime";
import { isWithin } from "./files.ts";

export interface LocalServer {
  server: Server;
  origin: string;
  close(): Promise<void>;
}

export async function listenLocally(listener: RequestListener): Promise<LocalServer> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    server,
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

/** The file that a decoded URL path names in a folder. It never leaves the folder. */
export function fileAt(folder: string, urlPath: string): string | undefined {
  const named = path.join(folder, path.normalize(`/${urlPath}`));
  return [named, path.join(named, "index.html"), `${named}.html`].find(
    (candidate) => existsSync(candidate) && statSync(candidate).isFile() && isWithin(folder, candidate),
  );
}

export async function sendFile(response: ServerResponse, file: string): Promise<void> {
  const body = await readFile(file);
  const type = lookup(file) ?? "application/octet-stream";
  // With no charset, a browser reads a page as Windows-1252. A file in another encoding is left to name its own.
  const charset = type.startsWith("text/") && isUtf8(body) ? "; charset=utf-8" : "";
  response.writeHead(200, { "content-type": type + charset }).end(body);
}
