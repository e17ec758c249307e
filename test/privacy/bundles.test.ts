/** Plants each kind of secret in a real page, and searches the bundle for it. Every one has "sesame" in it. */
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { writeBundle } from "../../src/core/report/bundle/write.ts";
import { aReport } from "../findings/builders.ts";
import { filesWith, unzip } from "../report/zip.ts";
import { openPage, runIn } from "../support/browser.ts";
import { tabwitness } from "../support/cli.ts";
import { scratchFolder } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";
import { coloursIn } from "./colours.ts";

const ADDRESS = "/account?tab=orders&token=sesame-query#access_token=sesame-fragment";

/** What must be masked in pictures is magenta, and what must not is green. Removing the card drops focus. */
const PAGE = `<main>
  <h1 style="background: #0f0">Account</h1>
  <label>Note <input id="note" style="color: #f0f; font: bold 40px sans-serif"></label>
  <label>Password <input type="password" value="sesame-filled-in"></label>
  <input type="hidden" name="csrf" value="sesame-hidden">
  <button onclick="fetch('/cards?key=sesame-request', { method: 'POST' }); this.remove(); gone.hidden = false">Remove the card</button>
  <div role="status"><p id="gone" hidden>Removed <span class="balance">sesame-shown-later</span></p></div>
  <button>Pay <span class="balance" id="sum">sesame-in-a-name</span></button>
  <button aria-labelledby="sum" aria-describedby="sum">Pay</button>
  <div><template shadowrootmode="open"><p class="balance" style="background: #f0f">sesame-shadow</p></template></div>
  <p role="status" id="echo" style="font: bold 60px sans-serif"></p>
  <p id="code"></p>
  <p class="balance" style="background: #f0f"><a href="#">sesame-redacted</a></p>
  <label>New password <input type="password" autocomplete="new-password"></label>
  <a href="/share?signature=sesame-link">Share</a>
  <a href="http://ann:sesame-basic@localhost/files">Files</a>
</main>
<script>
  document.cookie = "own=sesame-script-cookie";
  localStorage.own = sessionStorage.own = "sesame-storage";
  code.textContent = "Signed in with " + new URLSearchParams(location.search).get("token");
  note.oninput = () => { document.title = echo.textContent = "Saved " + note.value; echo.style.color = "#f0f"; };
</script>`;

const coloursInBundle = (zip: Uint8Array) =>
  coloursIn(
    Object.entries(unzip(zip))
      .filter(([name]) => name.endsWith(".jpg"))
      .map(([, bytes]) => `data:image/jpeg;base64,${bytes.toString("base64")}`),
  );

function expectNoSecret(zip: Uint8Array) {
  expect(filesWith(zip, "Remove the card")).toEqual(expect.arrayContaining(["index.html", "findings/1/trace.json"]));
  const leaks = Object.entries(unzip(zip)).flatMap(([name, bytes]) =>
    (bytes.toString().match(/.{0,60}(?<!pres)sesa(?![\w+/]{20}).{0,30}/gi) ?? []).map((leak) => `${name}: ${leak}`),
  );
  expect(leaks).toEqual([]);
}

test("a bundle from the CLI holds no cookie, storage, header, password, redacted part or secret of an address", async () => {
  const server = await startServer({
    "/account": PAGE.replace("color: #f0f; ", "").replace('echo.style.color = "#f0f"', ""),
  });
  const cwd = scratchFolder();
  const cookie = { name: "sid", value: "sesame-cookie", domain: "127.0.0.1", path: "/", expires: -1, httpOnly: true };
  const origins = [{ origin: server.origin, localStorage: [{ name: "jwt", value: "sesame-login" }] }];
  writeFileSync(path.join(cwd, "login.json"), JSON.stringify({ cookies: [cookie], origins }));
  const url = server.url(ADDRESS);
  const login = ["--storage-state", "login.json", "--header", "X-Key: sesame-header"];
  const flags = ["--redact", ".balance", "--allow-request", "POST /cards*", "--no-axe", "--budget", "150s"];

  const { code, stderr } = await tabwitness(["explore", url, ...login, ...flags, "--bundle", "run.zip"], { cwd });

  expect(code, stderr).toBe(1);
  expect(server.requests.find((request) => request.url.startsWith("/account")).headers).toMatchObject({
    cookie: expect.stringContaining("sesame-cookie"),
    "x-key": "sesame-header",
  });
  const zip = readFileSync(path.join(cwd, "run.zip"));
  expectNoSecret(zip);
  expect(await coloursInBundle(zip)).toEqual(["green"]);
});

test("a bundle from Watch holds nothing that the person typed, even where the page repeats it", async () => {
  const server = await startServer({ "/account": PAGE });
  const tab = await openPage(server.url(ADDRESS));
  const stop = new AbortController();
  const heard = [];
  const options = { signal: stop.signal, onEvent: (event) => heard.push(event) };
  const watching = runIn(tab, { kind: "watch" }, { redact: [".balance"], screenshots: true }, options);
  const hears = (matches) => expect.poll(() => heard.some(matches), { timeout: 60_000 }).toBe(true);

  await hears(({ type }) => type === "step");
  const { keyboard } = tab.page;
  for (const text of ["sesame typed", "sesame-password"]) {
    await keyboard.press("Tab");
    await keyboard.type(text);
  }
  await keyboard.press("Tab");
  await hears(({ entry }) => entry?.focus?.name === "Remove the card");
  await keyboard.press("Enter");
  await hears(({ finding }) => finding?.property === "focus-survives-activation");
  stop.abort();
  const { events, evidence, runId, ...run } = await watching;

  const zip = await writeBundle({ report: aReport(run), evidence }, { loadViewer: async () => "" });
  expect(await tab.page.title()).toBe("Saved sesame typed");
  expectNoSecret(zip);
  expect(run.findings.flatMap(({ witness }) => witness).filter(({ key }) => key?.length === 1)).toEqual([]);
  expect(await coloursInBundle(zip)).toEqual(["green"]);
});
