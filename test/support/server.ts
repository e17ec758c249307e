import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { packageRoot } from "../../src/node/package.ts";
import { fileAt, listenLocally, sendFile } from "../../src/node/static-server.ts";

/** HTML, or a handler. The request's body has been read by then, and is in `requests`. */
type Route = string | ((request: IncomingMessage, response: ServerResponse) => unknown);

/** A fragment gets a document round it. A whole one, with or without a doctype, is left alone. */
const asDocument = (html: string) =>
  /^\s*<(!doctype|html)/i.test(html)
    ? html
    : `<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title><body>${html}`;

async function createTestServer(routes: Record<string, Route>) {
  const requests: { method: string; url: string; headers: IncomingHttpHeaders; body: string }[] = [];
  const local = await listenLocally(async (request, response) => {
    const { method, url, headers } = request;
    const record = { method, url, headers, body: "" };
    requests.push(record);
    record.body = await text(request).catch(() => "(aborted)");
    const urlPath = decodeURIComponent(new URL(url, local.origin).pathname);
    const route = routes[urlPath];
    if (typeof route === "function") return route(request, response);
    if (route !== undefined) {
      return response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(asDocument(route));
    }
    if (method !== "GET") return response.writeHead(200, { "content-type": "application/json" }).end("{}");
    const file = fileAt(path.join(packageRoot, urlPath.startsWith("/demo/") ? "assets" : "test/pages"), urlPath);
    return file ? sendFile(response, file) : response.writeHead(404).end("Not found");
  });
  let inlinePages = 0;
  return {
    ...local,
    /** The same server as another site, so that its frames are in another process. */
    otherOrigin: local.origin.replace("127.0.0.1", "localhost"),
    routes,
    requests,
    writes: () => requests.filter(({ method }) => !["GET", "HEAD", "OPTIONS"].includes(method)),
    /** A route, a file under test/pages, or `demo/…` from assets. */
    url: (urlPath: string) => new URL(urlPath, local.origin).href,
    /** Serves this HTML, and gives its URL. */
    html(html: string, origin = local.origin) {
      const urlPath = `/inline-${++inlinePages}.html`;
      routes[urlPath] = html;
      return origin + urlPath;
    },
  };
}

/** A server of the current test's own, for routes and for what it records. It closes when the test ends. */
export async function startServer(routes: Record<string, Route> = {}) {
  const own = await createTestServer(routes);
  onTestFinished(own.close);
  return own;
}

/** Shared by all the tests of a worker. */
export const sharedServer = await createTestServer({});
sharedServer.server.unref();

export const { url: onPage, html: onHtml, otherOrigin } = sharedServer;
