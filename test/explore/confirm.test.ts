import type { ServerResponse } from "node:http";
import { expect, test } from "vitest";
import { describeSteps } from "../../src/core/report/steps.ts";
import { plansFor } from "../../src/engine/explore/fault-plans.ts";
import { explore, openPage, press, run, runIn } from "../support/browser.ts";
import { judge } from "../support/judge.ts";
import { onHtml, startServer } from "../support/server.ts";
import { traceOf } from "../support/traces.ts";
import { actionsOf, keysOf, onlyViolation, vanishing } from "./pages.ts";

test("what does not recur from a fresh load is seen once, for review", async () => {
  let loads = 0;
  const server = await startServer({
    "/": (_, response) =>
      response
        .writeHead(200, { "content-type": "text/html" })
        .end(`<main>${loads++ === 0 ? vanishing("Go") : "<button>Go</button>"}</main>`),
  });
  const { findings } = await explore(server.url("/"));
  expect(findings).toMatchObject([
    { property: "focus-survives-activation", tier: "review", confirmation: "seen-once" },
  ]);
});

test("feedback that a server sends within the patient wait clears the suspicion", async () => {
  const server = await startServer({
    "/": `<main><button id="save">Save</button><p id="note"></p><p id="live" role="status"></p></main><script>
      save.onclick = async () => { note.textContent = "Saved"; await fetch("/slow"); live.textContent = "Saved"; };
    </script>`,
    "/slow": (_, response) => setTimeout(() => response.end(), 1_700),
  });
  const result = await explore(server.url("/"));
  expect(result.findings).toEqual([]);
  expect(result.properties["change-announced"].held).toBeGreaterThan(0);
});

test.each([
  ["a picture has loaded", `Object.assign(new Image(), { src: "/slow", onerror: done })`],
  ["a scheduled task has run", "scheduler.postTask(done, { delay: 700 })"],
])("the patient wait lasts until %s", async (_, later) => {
  const server = await startServer({
    "/": `<main><button id="go">Go</button><button id="next">Next</button></main><script>
      const done = () => next.focus();
      go.onclick = () => { go.hidden = true; ${later} };
    </script>`,
    "/slow": (_, response) => setTimeout(() => response.end(), 700),
  });
  const result = await press("Tab Enter", server.url("/"));
  expect(result.findings).toEqual([]);
  expect(result.properties["focus-survives-activation"].held).toBeGreaterThan(0);
});

test("a fault that needs an earlier key keeps that key, and sheds the others", async () => {
  const finding = onlyViolation(
    await explore(
      onHtml(`<main><h1>Lab</h1><button>Idle</button><button onclick="window.armed = true">Arm</button><button>Wait</button>
        <button onclick="this.hidden = window.armed">Fire</button></main>`),
    ),
  );
  expect(keysOf(finding)).toBe("Tab Tab Enter Tab Tab Enter");
});

const idleButtons = [..."ABCDEF"]
  .map((name) => `<button onclick="this.dataset.used = 1">Idle ${name}</button>`)
  .join("");

test("shorter witnesses are sought without tabbing to each control", async () => {
  const links = [..."abcdefghijklmnopqrst"].map((name) => `<a href="/${name}">Page ${name}</a>`).join(" ");
  const result = await explore(
    onHtml(`<main><h1>Lab</h1>${links}<button onclick="window.armed = true">Arm</button>${idleButtons}
      <button onclick="this.hidden = window.armed">Fire</button></main>`),
  );
  const finding = onlyViolation(result);
  expect(describeSteps(finding)).toBe('Tab to button "Arm", Enter, Tab to button "Fire", Enter');
  expect(finding.confirmation).toBe("replayed");
  const proof = result.events.findIndex((event) => event.finding?.id === finding.id);
  const fromFirstProof = actionsOf({ events: result.events.slice(proof) });
  expect(fromFirstProof.filter((action) => action.startsWith("load")).length).toBeGreaterThan(4);
  expect(fromFirstProof.filter((action) => /Tab Page t$/.test(action)).length).toBeLessThan(4);
});

test("a witness is shortened though its fault needs a real Tab", async () => {
  const finding = onlyViolation(
    await explore(
      onHtml(`<main onkeydown="window.tabbed ||= event.key === 'Tab'"><h1>Lab</h1><button onclick="window.armed = true">Arm</button>
        ${idleButtons}<button onclick="this.hidden = window.armed && window.tabbed">Fire</button></main>`),
    ),
  );
  expect(describeSteps(finding)).toBe('Tab to button "Arm", Enter, Tab to button "Fire", Enter');
});

test("a witness does not type in a filter that only rendered its link again, under another name", async () => {
  const { findings } = await explore(
    onHtml(`<main><h1>Lab</h1><input type="search" aria-label="Filter" oninput="render()"><ul id="rows"></ul></main><script>
      const render = () => (rows.innerHTML = '<li><a href="#" title="Drop" onfocus="removeAttribute(&quot;title&quot;)" onclick="hidden = true; return false" style="padding: 9px"></a>');
      render()</script>`),
  );
  expect(findings.filter(({ property }) => property === "focus-survives-activation").map(keysOf)).toEqual([
    "Tab Tab Enter",
  ]);
});

test("a witness does not fold and unfold what the page shows as it loads", async () => {
  const { findings } = await explore(
    onHtml(`<main><h1>Lab</h1><details open><summary>Tools</summary>${vanishing("Go")}</details></main>`),
  );
  expect(findings.map(keysOf)).toEqual(["Tab Tab Enter"]);
});

test("a banner that a key dismissed with a cookie comes back for the replay, and is there afterwards", async () => {
  const server = await startServer({
    "/": `<main><h1>News</h1><div id="banner" hidden><button onclick="document.cookie = 'seen=1; path=/; max-age=999'; banner.hidden = true">Agree</button></div></main>
      <script>document.cookie = "visits=1"; banner.hidden = document.cookie.includes("seen")</script>`,
  });
  const tab = await openPage(server.url("/"));
  expect(onlyViolation(await runIn(tab, { kind: "explore" })).confirmation).toBe("replayed");
  expect(await tab.page.evaluate("document.cookie")).toMatch(/^(?!.*seen).*visits=1/);
});

test("from here keeps the page as the user left it, types nothing, and confirms in place", async () => {
  const tab = await openPage(
    onHtml(`<main><label>Note <input id="note"></label><div id="late" hidden>${vanishing("Pin")}</div></main>`),
  );
  await tab.page.type("#note", "my draft");
  await tab.page.evaluate("late.hidden = false");
  const result = await runIn(tab, { kind: "explore" }, { fromHere: true });
  expect(onlyViolation(result)).toMatchObject({
    confirmation: "in-place",
    prerequisites: [expect.stringMatching(/state/)],
  });
  expect(await tab.page.evaluate("note.value")).toBe("my draft");
  expect(JSON.stringify(result)).not.toContain("my draft");
});

test("a replay tells a repair from keys that went astray", async () => {
  const page = (button: string) => onHtml(`<main><h1>List</h1>${button}</main>`);
  const { findings } = await explore(page(vanishing("Pin")));
  const status = async (button: string) => (await run(page(button), { kind: "replay", findings })).replays[0];
  expect(await status(`<a href="#x">New link</a>${vanishing("Pin")}`)).toMatchObject({ status: "still-fails" });
  expect(
    await status(`<button onclick="this.hidden = true; rest.focus()">Pin</button><button id="rest">Rest</button>`),
  ).toMatchObject({ status: "fixed" });
  expect(await status("<button>Something else</button>")).toMatchObject({ status: "unreachable", step: 2 });
});

test("a fault that yields to another finding does not count as the confirmed instance of its cause", async () => {
  const { events } = await explore(
    onHtml(`<main><h1>Shop</h1>
      <button aria-expanded="false" aria-controls="box" onclick="box.hidden = !box.hidden">Filters</button>
      <p id="box" hidden>In stock only</p>
      <button onclick="note.textContent = 'Added'">Add</button><p id="note"></p><a href="/help">Help</a></main>`),
  );
  const order = events.flatMap(({ type, finding, progress }) => {
    if (type === "finding") return `${finding.property} ${finding.target.name}`;
    return progress?.activity.includes("backwards") ? "second keys" : [];
  });
  expect([...new Set(order)]).toEqual(["expanded-matches-region Filters", "change-announced Add", "second keys"]);
});

test("a witness takes the first way to a control that was shown, put away and shown again", async () => {
  const { findings } = await explore(
    onHtml(`<main><h1>Lab</h1><button onclick="tools.hidden = false; tools.focus()">Open</button>
      <button onclick="tools.hidden = true">Shut</button><button onclick="tools.hidden = false; tools.focus()">Reopen</button>
      <section id="tools" tabindex="-1" aria-label="Tools" hidden>
        <a href="/go" onclick="this.hidden = true; return false">Go</a></section></main>`),
  );
  const finding = findings.find(({ property }) => property === "focus-survives-activation");
  expect(keysOf(finding)).toBe("Tab Enter Tab Enter");
});

test("what a key shows once its script has loaded is that key's doing", async () => {
  const server = await startServer({
    "/": `<main><h1>Notes</h1><button onclick="this.hidden = true; next.focus(); import('/editor.js')">Write</button>
      <button id="next">Help</button><div id="host"></div></main>`,
    "/editor.js": (_, response) =>
      setTimeout(
        () =>
          response
            .writeHead(200, { "content-type": "text/javascript" })
            .end(`host.innerHTML = ${JSON.stringify(vanishing("Bold"))}`),
        500,
      ),
  });
  const finding = onlyViolation(await explore(server.url("/")));
  expect([finding.target.name, keysOf(finding)]).toEqual(["Bold", "Tab Enter Tab Enter"]);
});

test("the patient wait minds a long poll once the key has asked the server for something", async () => {
  let poll: ServerResponse | undefined;
  const server = await startServer({
    "/": `<main><button id="go">Go</button><button id="next">Next</button></main><script>
      fetch("/poll").then(() => next.focus());
      go.onclick = () => { go.hidden = true; fetch("/start"); };</script>`,
    "/poll": (_, response) => {
      poll = response;
    },
    "/start": (_, response) => {
      response.end();
      setTimeout(() => poll.end(), 700);
    },
  });
  const result = await press("Tab Enter", server.url("/"));
  expect([result.findings, result.properties["focus-survives-activation"].held]).toEqual([[], 1]);
});

test("a replay waits for a slow second answer from one address, though a search takes it for a poll", async () => {
  const server = await startServer({
    "/": `<main><button id="go">Go</button><button id="next">Next</button></main><script>
      go.onclick = async () => { go.hidden = true; await fetch("/jobs?page=1"); await fetch("/jobs?page=2"); next.focus(); };
    </script>`,
    "/jobs": ({ url }, response) => setTimeout(() => response.end(), url.endsWith("1") ? 0 : 2_800),
  });
  expect((await explore(server.url("/"))).findings).toEqual([]);
});

test("a key whose effect comes with the page's next tick is not said to do nothing", async () => {
  const server = await startServer({
    "/": `<main><div role="button" tabindex="0" id="make">New file</div><p id="made"></p></main><script>
      let isAsked = false;
      const create = () => made.append("A file. ");
      setInterval(() => { if (isAsked) create(); isAsked = false; }, 900);
      make.onkeydown = ({ key }) => { isAsked ||= key === "Enter" || key === " "; };
      make.onclick = create;</script>`,
  });
  const { findings, coverage } = await explore(server.url("/"));
  expect(coverage.exercised).toBe(1);
  expect(findings.filter(({ property, tier }) => property === "activation-key-works" && tier === "violation")).toEqual(
    [],
  );
});

test("one plan has the key that left the element's state wrong, however long ago", async () => {
  const { steps } = await traceOf(
    "Tab Enter Tab Enter Tab Space ×30 Shift+Tab Enter",
    `<main><button id="reply">Reply</button>
    <div id="form" hidden><textarea id="text" aria-label="Comment"></textarea><button id="cancel">Cancel</button></div>
    <label><input type="checkbox"> Watch</label></main><script>
      reply.onclick = () => { form.hidden = false; text.focus(); };
      cancel.onclick = () => { form.hidden = true; reply.ariaExpanded = "false"; reply.focus(); };
    </script>`,
  );
  const { findings, trail } = judge(steps);
  const fault = findings.find(({ property }) => property === "expanded-matches-region");

  const plans = plansFor({ trail: trail.slice(0, fault.steps[0] + 1), fault }, { propertyOf: () => undefined });

  expect(plans.map((plan) => plan.map(({ at }) => at.name).join())).toContain("Reply,Cancel,Reply");
});

test("a dialog gets a second Escape after the first has closed a tooltip", async () => {
  const page = onHtml(`<main><button onclick="box.showModal()">Edit</button></main>
    <dialog id="box" aria-label="Edit" closedby="none" style="padding: 40px">
      <button aria-describedby="tip" onfocus="tip.hidden = false" onblur="tip.hidden = true" onclick="box.close()">Close</button>
      <div id="tip" role="tooltip" hidden style="position: absolute; top: 0; background: #fff">Discards your changes</div>
    </dialog><script>box.onkeydown = ({ key }) => { if (key === "Escape") tip.hidden = true; };</script>`);
  const finding = onlyViolation(await explore(page));
  expect(finding.property).toBe("dialog-closes-on-escape");
});
