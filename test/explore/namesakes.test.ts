import { expect, test } from "vitest";
import { explore } from "../support/browser.ts";
import { onHtml } from "../support/server.ts";

const says = (text: string) => `onclick="out.textContent = '${text}'"`;
const discloses = `onclick="more.hidden = !more.hidden"`;

test("a namesake excuses a control only if it does the same, and the fault is confirmed by a replay", async () => {
  const { findings } = await explore(
    onHtml(`<main><h1>Orders</h1>
      <p><a href="#help">Export</a> <a href="#help">Add</a> <a href="#help">Print</a></p>
      <div role="button" ${says("Exported")}>Export</div>
      <div><button aria-hidden="true" tabindex="-1" ${says("Added")}>Add</button></div>
      <div ${says("Printed")}>Print</div>
      <p><button ${discloses}>Details</button></p><div role="button" ${discloses}>Details</div>
      <p id="more" hidden>Sent on Monday</p><p id="out" role="status"></p><h2 id="help">Help</h2></main>`),
  );
  const own = findings.filter(({ property }) => /reachable|control-exposed|pointer-only/.test(property));
  expect(own.map(({ property, tier, target }) => `${tier} ${property} ${target.name}`).sort()).toEqual([
    "violation control-reachable Export",
    "violation pointer-only-control Print",
    "violation visible-control-exposed Add",
  ]);
});

test("a link that runs a script is exercised beside a plain link of the same name", async () => {
  const { coverage } = await explore(
    onHtml(
      `<main><h1>Task</h1><p><a href="/parts/new">Add</a></p><p><a href="#" onclick="return false">Add</a></p></main>`,
    ),
  );
  expect(coverage).toMatchObject({ seen: 2, exercised: 2, skipped: [] });
});
