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

test("a button that shows its list's choice is not a new control for each choice", async () => {
  const stepsFor = async (letters: string) => {
    const { stats } = await explore(
      onHtml(`<main><h1>Parcel</h1><button id="chosen">Bay A</button>
        <div id="list" hidden style="position: absolute">
          <input id="filter" role="combobox" aria-label="Bay" aria-expanded="true" aria-controls="bays">
          <div id="bays" role="listbox" aria-label="Bays"></div></div></main><script>
        const names = [..."${letters}"];
        bays.innerHTML = names.map((name) => '<div role="option" id=' + name + '>Bay ' + name + '</div>').join("");
        let at = 0;
        const move = (to) => filter.setAttribute("aria-activedescendant", names[(at = Math.max(0, Math.min(to, names.length - 1)))]);
        const show = (open) => { list.hidden = !open; (open ? filter : chosen).focus(); };
        chosen.onclick = () => { show(true); move(names.indexOf(chosen.textContent.at(-1))); };
        filter.onkeydown = (event) => {
          event.preventDefault();
          if (event.key === "Enter") chosen.textContent = "Bay " + names[at];
          if (event.key.startsWith("Arrow")) move(at + (event.key === "ArrowDown" ? 1 : -1));
          else if (event.key.length > 1) show(false);
        };
      </script>`),
    );
    expect(stats.stoppedBecause).toBe("complete");
    return stats.steps;
  };
  expect(await stepsFor("ABCDEFGHIJKLMNOP")).toBe(await stepsFor("ABCDEFGH"));
});

test("tries a select whose box for the value is transparent while it is empty", async () => {
  const { coverage } = await explore(
    onHtml(`<main><h1>Fruit</h1><div style="border: solid">
      <span role="combobox" aria-label="Kind" aria-expanded="false" tabindex="0" style="opacity: 0">None</span>▾</div></main>`),
  );
  expect(coverage).toMatchObject({ seen: 1, exercised: 1 });
});

test("a click waits for the scrolling that an ignored Space began, so that it lands on its button", async () => {
  const result = await explore(
    onHtml(`<main style="height: 4000px"><h1 style="height: 700px">Notes</h1>
      <span id="pin" role="button" tabindex="0" aria-pressed="false">Pin</span></main><script>
      pin.onclick = () => { pin.ariaPressed = pin.ariaPressed !== "true"; };
      pin.onkeydown = ({ key }) => { if (key === "Enter") pin.click(); };
    </script>`),
  );
  expect(onlyViolation(result).message).toMatch(/Space on button "Pin" did nothing/);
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

test("days that arrows move among are within reach, in a dialog and with no grid role", async () => {
  const days = Array.from(
    { length: 14 },
    (_, i) => `<td><button tabindex="${i === 3 ? 0 : -1}">${i + 1} May</button></td>`,
  );
  const { findings, properties } = await explore(
    onHtml(`<main><h1>Book</h1><button onclick="picker.showModal()">Choose a day</button>
      <dialog id="picker" aria-label="Day"><table><tr>${days.join("")}</tr></table></dialog></main><script>
        picker.onkeydown = ({ key, target }) => {
          const next = target.parentElement[{ ArrowRight: "nextSibling", ArrowLeft: "previousSibling" }[key]]?.firstChild;
          if (next) { target.tabIndex = -1; next.tabIndex = 0; next.focus(); }
        };
      </script>`),
  );
  expect(properties["control-reachable"].triggered).toBeGreaterThan(0);
  expect(findings.filter(({ property }) => property === "control-reachable")).toEqual([]);
});

test("opens a tooltip again by its key, to try Escape on it", async () => {
  const finding = onlyViolation(
    await explore(
      onHtml(`<main><h1>Fees</h1><button id="why" aria-expanded="false">Why</button>
        <div id="tip" role="tooltip" hidden style="position: absolute; height: 60px; background: white">Postage is extra</div>
        <p>Each order has a fee.</p></main>
        <script>why.onclick = () => { tip.hidden = !tip.hidden; why.ariaExpanded = !tip.hidden; };
          why.onblur = () => { tip.hidden = true; why.ariaExpanded = false; };</script>`),
    ),
  );
  expect(finding.property).toBe("popup-closes-on-escape");
});
