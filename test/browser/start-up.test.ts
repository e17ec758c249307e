import { describe, expect, test } from "vitest";
import { WebSocketServer } from "ws";
import { type KnownLoad, type Progress, patienceFor } from "../../src/engine/session/start-up.ts";
import { explore, press } from "../support/browser.ts";
import { onHtml, otherOrigin, startServer } from "../support/server.ts";

const FAULT = `<button onclick="this.remove()">Remove</button><button>Pay</button>`;

const violations = ({ findings }) =>
  findings.filter(({ tier }) => tier === "violation").map(({ property }) => property);

describe("how long a rendered page is waited for", () => {
  const QUIET = { readiness: "ready", rested: true, controls: 5, requests: 0, polls: 0, failures: [] };
  const KNOWN = { controls: 5, durationMs: 900, endlessRequests: 0 };
  const waits = (now: Partial<Progress>, known?: Partial<KnownLoad>) =>
    patienceFor({ ...QUIET, ...now } as Progress, known && ({ ...KNOWN, ...known } as KnownLoad));

  test("not at all for the timers and sockets of a page that looks finished", () => {
    expect(waits({ connected: true, scheduled: true, fetching: true })).toBe(0);
  });

  test("longer, the plainer it is that content is missing", () => {
    const rising = [{ isEmpty: true, scheduled: true }, { requests: 1 }, { requests: 1, isEmpty: true }].map((now) =>
      waits(now),
    );
    expect(rising[0]).toBeGreaterThan(0);
    expect(rising[1]).toBeGreaterThan(rising[0]);
    expect(rising[2]).toBeGreaterThan(rising[1]);
  });

  test("less for a poll than for a first request, unless the page is empty", () => {
    expect(waits({ requests: 1, polls: 1 })).toBeLessThan(waits({ requests: 2, polls: 1 }));
    expect(waits({ requests: 1, polls: 1, isEmpty: true })).toBe(waits({ requests: 1, isEmpty: true }));
  });

  test("not again for what outlasted the first load's wait", () => {
    expect(waits({ requests: 1 }, { endlessRequests: 1 })).toBe(0);
    expect(waits({ requests: 2 }, { endlessRequests: 1 })).toBeGreaterThan(0);
    expect(waits({ showsLoading: true, connected: true }, { looksUnfinished: true })).toBe(0);
    expect(waits({ importing: true, fetching: true }, { endlessImport: true })).toBe(0);
  });

  test("for controls that the first load had", () => {
    expect(waits({ controls: 4, connected: true }, {})).toBeGreaterThan(KNOWN.durationMs);
  });
});

test("content is waited for on each load, through a slow request, a socket and an event stream in turn", async () => {
  const later = (ms: number, send: () => unknown) => void setTimeout(send, ms);
  const server = await startServer({
    "/": `<nav><a href="#home">Home</a></nav><main id="app"><h1>Orders</h1></main><script>
      fetch("/slow").then(() => {
        app.innerHTML = "<button>Filter</button><p>Wird geladen …</p>";
        new WebSocket("ws://" + location.host).onmessage = () => {
          app.innerHTML = '<button>Filter</button><div role="progressbar" aria-label="Orders">_</div>';
          new EventSource("/events").onmessage = () => (app.innerHTML = ${JSON.stringify(FAULT)});
        };
      })</script>`,
    "/slow": (_, response) => later(300, () => response.end()),
    "/events": (_, response) => {
      response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
      later(600, () => response.write("data: ready\n\n"));
    },
  });
  const sockets = new WebSocketServer({ server: server.server });
  sockets.on("connection", (socket) => later(1_200, () => socket.send("ready")));
  const result = await explore(server.url("/"));
  for (const socket of sockets.clients) socket.terminate();
  expect(result.stats.stoppedBecause, result.stats.cause).toBe("complete");
  expect(result.findings.filter(({ tier }) => tier === "violation")).toMatchObject([
    { property: "focus-survives-activation", confirmation: "replayed" },
  ]);
});

test("a page that renders in tasks of its own, with no timer or request, is waited for on each load", async () => {
  const result = await explore(
    onHtml(`<main id="app"><p>Loading…</p></main><script>
      const { port1, port2 } = new MessageChannel();
      const end = performance.now() + 350;
      port1.onmessage = () => (performance.now() < end ? port2.postMessage(0) : (app.innerHTML = ${JSON.stringify(FAULT)}));
      port2.postMessage(0)</script>`),
  );
  expect(result.stats.stoppedBecause, result.stats.cause).toBe("complete");
  expect(violations(result)).toEqual(["focus-survives-activation"]);
});

test.each([
  ["Engine.IO", "/live/?EIO=4&transport=polling"],
  ["SignalR", "/live/negotiate?negotiateVersion=1"],
])("a page that connects by %s starts on each load, and no key's message gets through", async (_, address) => {
  const tickets = new Set<string>();
  const server = await startServer({
    [address.split("?")[0]]: (_, response) => {
      const ticket = crypto.randomUUID();
      tickets.add(ticket);
      response.end(ticket);
    },
    // A ticket serves one connection.
    "/content": ({ url }, response) => response.end(tickets.delete(url.split("?")[1]) ? FAULT : ""),
    "/": `<main id="app"></main><script type="module">
      const send = (body) => fetch("${address}", { method: "POST", body }).then((response) => response.text());
      app.innerHTML = await (await fetch("/content?" + (await send("connect")))).text();
      app.lastChild.onclick = () => { send("edit"); };
    </script>`,
  });
  expect(violations(await explore(server.url("/")))).toEqual(["focus-survives-activation"]);
  expect(new Set(server.writes().map(({ body }) => body))).toEqual(new Set(["connect"]));
});

test("a click target whose label trails off is no sign of loading", async () => {
  const result = await explore(
    onHtml(`<span style="cursor: pointer" onclick="this.after('No projects')">Jump to a project...</span>`),
  );
  expect([result.stats.stoppedBecause, violations(result)]).toEqual(["complete", ["pointer-only-control"]]);
});

test("a later load that the server turns away is tried again", async () => {
  let loads = 0;
  const server = await startServer({
    "/": (_, response) =>
      response.writeHead(++loads === 2 ? 429 : 200, { "content-type": "text/html" }).end(`<main>${FAULT}</main>`),
  });
  const result = await explore(server.url("/"));
  expect([result.stats.stoppedBecause, violations(result)]).toEqual(["complete", ["focus-survives-activation"]]);
});

async function pressWhileSocketPushes(keys: string, html: string) {
  const server = await startServer({ "/": html });
  const sockets = new WebSocketServer({ server: server.server });
  let price = 0;
  const ticker = setInterval(() => sockets.clients.forEach((socket) => void socket.send(String(price++))), 200);
  const result = await press(keys, server.url("/")).finally(() => clearInterval(ticker));
  for (const socket of sockets.clients) socket.terminate();
  return result;
}

test("what a socket pushes by itself is not taken for the effect of a key", async () => {
  const result = await pressWhileSocketPushes(
    "Tab Enter",
    `<div role="button" tabindex="0" onclick="this.ariaPressed = this.ariaPressed !== 'true'">Bold</div><p id="price">0</p>
      <script>new WebSocket("ws://" + location.host).onmessage = ({ data }) => (price.textContent = "Price " + data)</script>`,
  );
  expect(violations(result)).toEqual(["activation-key-works"]);
});

test("nor for the answer to what the key told a worker", async () => {
  const result = await pressWhileSocketPushes(
    "Tab Enter",
    `<button onclick="worker.postMessage('count'); window.isOn = true">Count</button><p id="price">0</p><script>
      const worker = new Worker(URL.createObjectURL(new Blob([""])));
      new WebSocket("ws://" + location.host).onmessage = ({ data }) => window.isOn && (price.textContent = "Price " + data);
    </script>`,
  );
  expect(result.findings.map(({ property }) => property)).not.toContain("change-announced");
});

test("frames are entered with a fragment and in a shadow root, and one that cannot be is named", async () => {
  const closed = onHtml("<button>One</button><button>Two</button>", otherOrigin);
  const result = await explore(
    onHtml(`<iframe title="Letter" srcdoc="<button></button><a href='about:srcdoc#end'>End</a><script>location.hash = 'page=1'</script>"></iframe>
      <div><template shadowrootmode="open">
        <iframe title="Inner" src="${onHtml(FAULT)}"></iframe><iframe title="Foreign" src="${closed}"></iframe>
      </template></div><a href="#end">Last</a>`),
  );
  expect(result.stats.stoppedBecause, result.stats.cause).toBe("complete");
  expect(violations(result).sort()).toEqual(["focus-survives-activation", "has-name"]);
  expect(result.warnings).toEqual(['The frame "Foreign" could not be entered, so its content was not tested.']);
});

test("a frame that is entered on a later load is not named as skipped", async () => {
  let loads = 0;
  const server = await startServer({
    "/": `${FAULT}<iframe title="Preview" src="/preview"></iframe>`,
    "/preview": (_, response) => {
      const policy = loads++ === 0 ? { "x-frame-options": "deny" } : {};
      response.writeHead(200, { "content-type": "text/html", ...policy }).end("<button>Reply</button>");
    },
  });
  const result = await explore(server.url("/"));
  expect(loads).toBeGreaterThan(1);
  expect(result.warnings).toEqual([]);
});

test("a development server's overlay takes no Tab and covers nothing", async () => {
  const html = `${FAULT}<script>
    const holder = document.body.appendChild(document.createElement("script"));
    holder.dataset.nextjsDevOverlay = true;
    holder.style.display = "block";
    for (const overlay of [holder.appendChild(document.createElement("nextjs-portal")), document.body.appendChild(document.createElement("astro-dev-toolbar"))])
      overlay.attachShadow({ mode: "open" }).innerHTML = '<button style="position: fixed; top: 0; left: 0; width: 300px; height: 90px"></button>';
  </script>`;
  const result = await press("Tab Tab Tab Tab Tab", onHtml(html));
  expect([result.stats.stoppedBecause, violations(result)]).toEqual(["complete", []]);
  expect(JSON.stringify(result.events)).toContain("Pay");
});
