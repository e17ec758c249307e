import { expect, test } from "vitest";
import { explore, run } from "../support/browser.ts";
import { onHtml, otherOrigin, sharedServer } from "../support/server.ts";
import { actionsOf, keysOf, MENU_WITH_DIALOG, onlyViolation, vanishing, violations } from "./pages.ts";

test("reaches a dialog behind a menu item, with a witness that check reproduces", async () => {
  const url = onHtml(MENU_WITH_DIALOG);
  const finding = onlyViolation(await explore(url));
  expect(finding).toMatchObject({ property: "dialog-named", confirmation: "replayed" });
  expect(keysOf(finding)).toBe("Tab Tab Enter ArrowDown Enter");
  const checked = await run(url, { kind: "check", witness: finding.witness });
  expect(violations(checked).map(({ id }) => id)).toEqual([finding.id]);
});

test("the same page gives the same run on any host, and a run cut short is a prefix of it", async () => {
  const whole = await explore(onHtml(MENU_WITH_DIALOG));
  const again = await explore(sharedServer.html(MENU_WITH_DIALOG, otherOrigin), { seed: 2 });
  const short = await explore(onHtml(MENU_WITH_DIALOG), { maxSteps: 12 });
  expect(actionsOf(again)).toEqual(actionsOf(whole));
  expect(again.findings.map(({ id }) => id)).toEqual(whole.findings.map(({ id }) => id));
  expect(short.stats.stoppedBecause).toBe("budget");
  expect(actionsOf(short)).toEqual(actionsOf(whole).slice(0, 12));
});

test("an id does not depend on generated ids or class names", async () => {
  const page = `<main></main><script>
    const mark = "x" + Math.random().toString(36).slice(2);
    document.querySelector("main").innerHTML = '<div class=' + mark + '><button id=' + mark + '></button></div>';
  </script>`;
  const [first, second] = [onlyViolation(await explore(onHtml(page))), onlyViolation(await explore(onHtml(page)))];
  expect(first).toMatchObject({ property: "has-name", confirmation: "loaded", witness: [], id: second.id });
});

test("fills a wizard's fields to get to its third step", async () => {
  const finding = onlyViolation(
    await explore(
      onHtml(`<main><h1>Join</h1><div id="step"></div></main><script>
        const steps = [
          '<form><h2 tabindex="-1">Your address</h2><label>Email <input type="email" required></label><button>Next</button></form>',
          '<form><h2 tabindex="-1">The terms</h2><label><input type="checkbox" required> I agree</label><button>Go on</button></form>',
          '<h2 tabindex="-1">Done</h2><button></button>',
        ];
        step.innerHTML = steps.shift();
        step.onsubmit = (event) => { event.preventDefault(); step.innerHTML = steps.shift(); step.querySelector("h2").focus(); };
      </script>`),
    ),
  );
  expect(finding.property).toBe("has-name");
  expect(keysOf(finding)).toMatch(/^Tab test@example.com (Tab )?Enter Tab Space Tab Enter$/);
});

test("samples two hundred like cards, reports them once, and says what it skipped", async () => {
  const cards = Array.from({ length: 200 }, (_, i) => `<li>Item ${i} ${vanishing("Pin")}</li>`).join("");
  const result = await explore(
    onHtml(
      `<main><h1>Items</h1><button disabled>Export</button><a href="https://example.com/">Maker</a><ul>${cards}</ul></main>`,
    ),
  );
  expect(onlyViolation(result).property).toBe("focus-survives-activation");
  expect(result.coverage).toMatchObject({ seen: 202, exercised: 2, sampled: 198 });
  expect(result.coverage.skipped).toEqual([
    { role: "button", name: "Export", reason: "disabled" },
    { role: "link", name: "Maker", reason: "it leads to another site" },
  ]);
});

test("ends on a page whose states never do", async () => {
  const result = await explore(
    onHtml(`<main><h1>Pages</h1><p role="status" id="where">Page 1</p><div id="pager"></div></main><script>
      let page = 1;
      const draw = () => { pager.innerHTML = "<button>Go to page " + (page + 1) + "</button>"; where.textContent = "Page " + page; };
      pager.onclick = () => { page++; draw(); pager.firstChild.focus(); };
      draw();
    </script>`),
  );
  expect(result.stats.stoppedBecause).toBe("complete");
  expect(result.findings).toEqual([]);
});

test("include and exclude fence in the keys and the findings", async () => {
  const url = onHtml(
    `<main><div id="a">${vanishing("In")}<div id="b">${vanishing("Barred")}</div></div>${vanishing("Out")}</main>`,
  );
  const result = await explore(url, { include: ["#a"], exclude: ["#b"] });
  expect(onlyViolation(result).target.name).toBe("In");
  expect(result.coverage.skipped.map(({ name, reason }) => `${name}: ${reason}`)).toEqual([
    "Barred: outside the scope",
    "Out: outside the scope",
  ]);
});

test("finds faults in a closed shadow root and in a frame of another origin", async () => {
  const frame = sharedServer.html(vanishing("Framed"), otherOrigin);
  const result = await explore(
    onHtml(`<main><h1>Parts</h1><div id="host"></div><iframe title="Part" src="${frame}"></iframe></main>
      <script>host.attachShadow({ mode: "closed" }).innerHTML = '${vanishing("Shadowed")}'</script>`),
  );
  expect(violations(result).map(({ target }) => [target.name, target.selector])).toEqual([
    ["Shadowed", "#host >>> button"],
    ["Framed", "body > main > iframe >>> body > button"],
  ]);
});

test("a clock is never credited to a key, as effect or as feedback", async () => {
  const result = await explore(
    onHtml(`<main><h1>Desk</h1><p id="clock" role="status">0</p><p id="ticker">0</p><button>Idle</button>
      <button onclick="note.textContent = 'Saved'">Save</button><p id="note"></p></main>
      <script>setInterval(() => { clock.textContent++; ticker.textContent++; }, 200)</script>`),
  );
  expect(onlyViolation(result)).toMatchObject({ property: "change-announced", target: { name: "Save" } });
});

test("the random strategy is seeded, and confirms what it finds", async () => {
  const url = onHtml(`<main><h1>Dice</h1><button>One</button>${vanishing("Two")}<button>Three</button></main>`);
  const random = (seed: number) => explore(url, { strategy: "random", seed, maxSteps: 60 });
  const [first, again, other] = [await random(1), await random(1), await random(2)];
  expect(actionsOf(again).slice(0, 12)).toEqual(actionsOf(first).slice(0, 12));
  expect(actionsOf(other).slice(0, 12)).not.toEqual(actionsOf(first).slice(0, 12));
  expect([first, other].flatMap(violations)[0]).toMatchObject({
    property: "focus-survives-activation",
    confirmation: "replayed",
  });
});

test("tries single-key shortcuts, also where the only Tab stop is a field", async () => {
  const page = `<main><label>Item <input></label><p id="note"></p></main>
    <script>onkeydown = ({ key, target }) => { if (key === "n" && target === document.body) note.textContent = "New item"; }</script>`;
  const { findings } = await explore(onHtml(page), { disabled: [] });
  expect(findings).toMatchObject([
    { property: "shortcut-can-be-disabled", confirmation: "replayed", witness: [{ key: "n" }] },
  ]);
});

test("radio buttons that a dialog's Tab skips stay out of reach, though the explorer can focus them by script", async () => {
  const result = await explore(
    onHtml(`<main><button onclick="box.showModal()">Order</button><dialog id="box" aria-label="Order">
      <button id="a">Close</button><p><label><input type="radio" name="size"> Small</label><label><input type="radio" name="size"> Large</label></p>
      <button id="b">Save</button></dialog></main>
      <script>box.onkeydown = (event) => { if (event.key === "Tab") { event.preventDefault(); (event.target === a ? b : a).focus(); } }</script>`),
  );
  expect(violations(result).map(({ property, target }) => `${property} ${target.name}`)).toContain(
    "control-reachable Small",
  );
});
