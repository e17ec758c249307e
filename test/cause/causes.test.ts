import path from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { fixOf } from "../../src/core/report/cause-wording.ts";
import { explore, press } from "../support/browser.ts";
import { folderWith } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";

const lineOf = (text: string, mark: string) => text.split("\n").findIndex((line) => line.includes(mark)) + 1;
const script = (text: string) => (_, response) =>
  response.writeHead(200, { "content-type": "text/javascript" }).end(text);
const findingOf = ({ findings }, property: string) => findings.find((finding) => finding.property === property);

const SHOP = `<h1>Shop</h1>
<button id="save" class="btn btn-save active" data-user="ann@example.test" style="color: navy">Save</button>
<button id="remove">Remove</button>
<button id="edit">Edit</button>
<span id="star" role="button" tabindex="0">Star</span>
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

test.each([
  ["Tab Enter", "activation-key-works", "cancelled-key", "// cancels"],
  ["Tab Tab Enter", "focus-survives-activation", "removed-focused", "// removes"],
  ["Tab Tab Tab Enter", "dialog-takes-focus", "failed-focus", "// too early"],
  ["Tab Tab Tab Tab Enter", "activation-key-works", "listener", "// listens"],
])("%s: %s is traced to the line of its cause, %s", async (keys, property, kind, mark) => {
  const server = await startServer({ "/shop.html": SHOP });
  const run = await press(keys, server.url("/shop.html"));
  const finding = findingOf(run, property);
  expect(finding.cause).toMatchObject({ kind, file: "shop.html", line: lineOf(SHOP, mark) });
  if (kind !== "cancelled-key") return;
  expect(finding.cause).toMatchObject({ event: "keydown", listensOn: "document", function: "guard" });
  expect(
    fixOf(
      finding,
      run.rules.find(({ id }) => id === property),
    ),
  ).toMatch(/^Have that listener call preventDefault/);
  expect(finding.target.html).toBe('<button id="save" class="btn btn-save active" data-user="…">');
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
