import path from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { fixOf } from "../../src/core/report/cause-wording.ts";
import { calleesOf } from "../../src/worker/driver/listeners.ts";
import { explore, press } from "../support/browser.ts";
import { folderWith } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";

const lineOf = (text: string, mark: string) => text.split("\n").findIndex((line) => line.includes(mark)) + 1;
const script = (text: string) => (_, response) =>
  response.writeHead(200, { "content-type": "text/javascript" }).end(text);
const findingOf = ({ findings }, property: string) => findings.find((finding) => finding.property === property);

/** For each finding with a cause: its file, its kind, and the comment on its line. */
const causesIn = ({ findings }, source: string) =>
  Object.fromEntries(
    findings.map(({ property, target, cause }) => [
      `${property} ${target.shortSelector ?? target.selector}`,
      cause && `${cause.file} ${cause.kind} ${source.split("\n")[cause.line - 1]?.split("// ")[1]}`,
    ]),
  );

const SHOP = `<h1>Shop</h1>
<button id="save" class="btn btn-save active" data-user="ann@example.test" style="color: navy">Save</button>
<button id="remove">Remove</button>
<span id="star" role="button" tabindex="0">Star</span>
<button id="edit">Edit</button>
<div id="box" role="dialog" aria-modal="true" aria-label="Address" hidden
  style="position: fixed; inset: 0; background: white"><button id="done">Done</button></div>
<p id="voice" role="status"></p>
<script>
  save.onclick = () => { voice.textContent = "Saved"; };
  document.addEventListener("keydown", function guard(event) {
    if (event.key === "Enter" && event.target === save) event.preventDefault(); // cancels
  });
  document.getElementById("remove").onclick = ({ target }) => {
    target.remove(); // removes
  };
  edit.onclick = () => {
    done.focus(); // too early
    box.hidden = false;
  };
  star.addEventListener("click", () => { // listens
    voice.textContent = "Starred";
  });
</script>`;

test("a cancelled key, a removal, an early focus() and a click that a key lacks are traced to their lines", async () => {
  const server = await startServer({ "/shop.html": SHOP });
  const run = await press("Tab Enter Tab Enter Tab Enter Tab Enter", server.url("/shop.html"));
  expect(causesIn(run, SHOP)).toMatchObject({
    "activation-key-works #save": "shop.html cancelled-key cancels",
    "focus-survives-activation #remove": "shop.html removed-focused removes",
    "activation-key-works #star": "shop.html listener listens",
    "dialog-takes-focus #box": "shop.html failed-focus too early",
  });
  const finding = findingOf(run, "activation-key-works");
  const rule = run.rules.find(({ id }) => id === finding.property);
  expect(finding.cause).toMatchObject({ event: "keydown", listensOn: "document", function: "guard" });
  expect(fixOf(finding, rule)).toMatch(/^Have that listener call preventDefault/);
  expect(finding.target.html).toBe('<button id="save" class="btn btn-save active" data-user="…">');
});

const WIDGETS = `<h1>Widgets</h1><all-box></all-box>
<div id="volume" role="slider" tabindex="0" aria-label="Volume" aria-valuenow="3" style="height: 20px">3</div>
<div id="tabs" role="tablist" aria-label="Goods">
  <button role="tab" class="tab" aria-selected="true">Bread</button><button role="tab" class="tab" tabindex="-1">Cakes</button></div>
<button id="more" aria-haspopup="menu" aria-expanded="false">More</button>
<div id="menu" role="menu" aria-label="More" class="closed"><button role="menuitem">Print</button></div>
<style>#menu { position: absolute; background: white } .closed { display: none }</style>
<script>
  function on(element, type, callback) {
    element.addEventListener(type, (event) => callback(event));
  }
  function delegate(selector, callback) {
    document.addEventListener("click", (event) => event.target.closest(selector) && callback(event));
  }
  customElements.define("all-box", class extends HTMLElement {
    connectedCallback() { this.render(); }
    render() { // renders
      this.attachShadow({ mode: "open" }).innerHTML = '<label><input id="all" type="checkbox" checked aria-checked="false"> All</label>';
    }
  });
  on(volume, "mousedown", () => { volume.textContent = volume.ariaValueNow = 4; }); // drags
  delegate(".other", () => {});
  delegate(".tab", ({ target }) => { target.ariaSelected = true; }); // selects
  more.onclick = () => { menu.classList.remove("closed"); more.ariaExpanded = true; menu.firstChild.focus(); };
  menu.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    menu.style.left = "";
    menu.classList.add("closed"); // hides
    more.ariaExpanded = false;
  };
</script>`;

test("causes are found behind wrappers, in delegated listeners, in components, at load and in another site's frame", async () => {
  const server = await startServer({ "/widgets.html": WIDGETS });
  const frame = `<iframe id="in" title="Widgets" width="600" height="400" src="${server.otherOrigin}/widgets.html"></iframe>`;
  const keys = "Tab Tab ArrowRight Tab ArrowRight Tab Enter Escape";
  for (const [url, within] of [
    [server.url("/widgets.html"), ""],
    [server.html(frame), "#in >>> "],
  ]) {
    expect(causesIn(await press(keys, url), WIDGETS)).toMatchObject({
      [`checked-matches-native ${within}all-box >>> #all`]: "widgets.html component renders",
      [`range-arrows ${within}#volume`]: "widgets.html listener drags",
      [`composite-arrows ${within}#tabs`]: "widgets.html listener selects",
      [`popup-returns-focus ${within}#more`]: "widgets.html hid-focused hides",
    });
  }
});

test.each([
  ["function (e) { return fn.call(context, e); }", ["fn"]],
  ["n=>{let r=find(n.target,s);r&&done(r,n)}", ["find", "done"]],
  ["async (event) => { close(); this.save(event); }", []],
])("%s may be a wrapper round %j", (source, callees) => {
  expect(calleesOf(source)).toEqual(callees);
});

test("an exploration names causes and elements, and pictures the page with its Tab path and findings", async () => {
  const html = `<h1>Tools</h1><div class="row"><button class="btn">Copy</button></div>
    <div class="row toolbar"><button class="btn is-new" onclick="this.disabled = true">Send</button></div>
    <a href="#end" style="display: block; margin-top: 3000px">End</a><p id="end">The end</p>`;
  const server = await startServer({ "/": html });
  const run = await explore(server.url("/"), { screenshots: true });
  const { id, cause, target, severity } = findingOf(run, "focus-survives-activation");
  expect(cause).toMatchObject({ kind: "disabled-focused", file: "index.html", line: 2 });
  expect([target.shortSelector, severity]).toEqual(["div.row.toolbar button.btn", "serious"]);
  const { screenshot, stops, marks } = run.pageMap;
  expect(screenshot).toMatch(/^data:image\/jpeg/);
  expect(stops.map(({ name, rect }) => [name, Boolean(rect)])).toEqual([
    ["Copy", true],
    ["Send", true],
    ["End", false],
  ]);
  expect(marks).toContainEqual({ findingId: id, rect: stops[1].rect });
});

test("a source map leads past a dependency's frames, and is fetched from the page's own origin only", async () => {
  const app = `import { swallow } from "keys";
    document.querySelector("button").onclick = () => { document.querySelector("p").textContent = "Saved"; };
    document.addEventListener("keydown", (event) => {
      if (event.key === "Enter") swallow(event); // own
    });`;
  const root = folderWith({
    "src/app.js": app,
    "node_modules/keys/index.js": "export function swallow(event) {\n  event.preventDefault();\n}",
  });
  const options = { bundle: true, minify: true, sourcemap: "external", write: false } as const;
  const { outputFiles } = buildSync({ ...options, entryPoints: [path.join(root, "src/app.js")], outdir: root });
  const [map, code] = outputFiles.map(({ text }) => text);
  const page = (src: string) => `<button>Save</button><p role="status"></p><script src="${src}"></script>`;
  const server = await startServer({ "/own": page("/own.js"), "/other": page("/other.js") });
  Object.assign(server.routes, {
    "/own.js": script(`${code}//# sourceMappingURL=own.js.map`),
    "/own.js.map": script(map),
    "/other.js": script(`${code}//# sourceMappingURL=${server.otherOrigin}/other.js.map`),
    "/other.js.map": script(map),
  });
  const causeOn = async (page: string) =>
    findingOf(await press("Tab Enter", server.url(page)), "activation-key-works").cause;
  expect(await causeOn("/own")).toMatchObject({ file: "src/app.js", line: lineOf(app, "// own") });
  expect(await causeOn("/other")).toMatchObject({ file: "other.js", line: 1 });
  expect(server.requests.map(({ url }) => url).filter((url) => url.endsWith(".map"))).toEqual(["/own.js.map"]);
});
