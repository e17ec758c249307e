import { expect, test } from "vitest";
import { compareRuns } from "../../src/core/findings/gate/absence.ts";
import { violations } from "../explore/pages.ts";
import { explore, press, run } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { dialog, icon, main } from "./pages.ts";

const FAULTY = main(dialog("Latest order", { title: "Order 17", deaf: true }), `<p id="tools">${icon("print")}</p>`);
const MENDED = main(
  dialog("Latest order", { title: "Order 17" }),
  '<p id="tools"><button id="print">Print</button></p>',
);
const RENAMED = FAULTY.replace("Order 17", "Returned parcel");

const propertiesOf = (findings) => findings.map(({ property }) => property).sort();

async function replayed(url: string, findings, settings = {}) {
  const result = await run(url, { kind: "replay", findings, pace: "fast", shrink: false }, settings);
  return { ...result, statuses: result.replays.map(({ status }) => status) };
}

test("only a check that ran on the same element, and held, makes a finding fixed", async () => {
  const { routes, url: urlOf } = await startServer({ "/": FAULTY });
  const url = urlOf("/");
  const first = await explore(url);
  const findings = violations(first).sort((a, b) => a.property.localeCompare(b.property));
  const BOTH = ["dialog-closes-on-escape", "has-name"];
  expect(propertiesOf(findings)).toEqual(BOTH);
  const fixedIn = (result, now = {}) =>
    propertiesOf(compareRuns({ ...first, findings }, result, { before: {}, now }).fixed);

  // What is out of scope was not tested.
  expect(fixedIn(await explore(url, { include: ["h1"] }), { include: "h1" })).toEqual([]);
  expect((await replayed(url, findings.slice(1), { exclude: ["#tools"] })).statuses).toEqual(["unreachable"]);

  routes["/"] = RENAMED;
  const again = await replayed(url, findings);
  expect(again.statuses).toEqual(["still-fails", "still-fails"]);
  const renamed = again.findings.find(({ target }) => target.name === "Returned parcel");
  expect(renamed.formerIds).toEqual([findings[0].id]);
  expect(again.evidence.map(({ findingId }) => findingId)).toContain(renamed.id);
  const comparison = compareRuns({ ...first, findings }, await explore(url), { before: {}, now: {} });
  expect(propertiesOf(comparison.remaining)).toEqual(BOTH);

  // A run that is not a whole search is evidence for as far as it got.
  routes["/"] = MENDED;
  expect(fixedIn(await press("Tab Enter", url))).toEqual(["has-name"]);
  expect(fixedIn(await press("Tab Enter Escape", url))).toEqual(BOTH);
  expect((await replayed(url, findings)).statuses).toEqual(["fixed", "fixed"]);

  routes["/"] = main('<nav><a href="#top">Top</a></nav>');
  expect(fixedIn(await explore(url))).toEqual([]);
});

test("a replay checks a script as it now is, and not as the browser has cached it", async () => {
  let script = "tip.onclick = () => tip.remove()";
  const server = await startServer({
    "/": main('<button id="tip">Hide tip</button><button id="next">Next</button><script src="/app.js"></script>'),
    "/app.js": (_, response) =>
      response.writeHead(200, { "content-type": "text/javascript", "cache-control": "max-age=3600" }).end(script),
  });
  const findings = violations(await press("Tab Enter", server.url("/")));
  expect(propertiesOf(findings)).toEqual(["focus-survives-activation"]);
  script = "tip.onclick = () => { tip.remove(); next.focus(); }";
  expect((await replayed(server.url("/"), findings)).statuses).toEqual(["fixed"]);
});
