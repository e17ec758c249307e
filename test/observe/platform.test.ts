import { expect, test } from "vitest";
import { explore, press, run } from "../support/browser.ts";
import { onHtml } from "../support/server.ts";

const PAGE = `<style>
    .slides { display: flex; overflow-x: auto; width: 200px; scroll-marker-group: after }
    .slides > p { flex: 0 0 200px }
    .slides > p::scroll-marker { content: "•" / "Slide" }
    .slides::scroll-marker-group { height: 20px }
    .slides::scroll-button(right) { content: "Next" }
  </style>
  <main><h1>Recent features</h1>
    <p style="display: flex; flex-direction: row-reverse; reading-flow: flex-visual"><a href="#3">Third</a><a href="#2">Second</a><a href="#1">First</a></p>
    <div class="slides" role="region" aria-label="Offers"><p>One</p><p>Two</p></div>
    <div style="interactivity: inert"><button></button><input></div>
    <div focusgroup="toolbar" aria-label="Format"><button>Bold</button><button>Italic</button></div>
    <div focusgroup="menu" aria-label="Actions"><button>Print</button><button>Share</button></div>
    <label for="host">Email</label><x-field id="host"><template shadowrootmode="open" shadowrootreferencetarget="i"><input id="i"></template></x-field>
    <x-label id="label"><template shadowrootmode="open" shadowrootreferencetarget="t"><span id="t">Phone</span> (optional)</template></x-label><input aria-labelledby="label">
    <button aria-label="Edit" onclick="editor.showModal()">▾</button>
    <div inert><dialog id="editor" aria-label="Editor"><button onclick="editor.close()">Close</button></dialog></div>
  </main>`;

test("a correct page on recent parts of the platform raises nothing", async () => {
  const { stats, findings } = await explore(onHtml(PAGE), { axe: true });
  expect(stats.stoppedBecause, stats.cause).toBe("complete");
  expect(
    findings
      .filter(({ property }) => !/^axe.(color-contrast|target-size)$/.test(property))
      .map(({ message }) => message),
  ).toEqual([]);
});

test("it is read as the browser exposes it", async () => {
  const { transcript } = await run(onHtml(PAGE), { kind: "transcript", order: "reading" });
  expect(transcript.lines.filter(({ role }) => role).map(({ role, name }) => `${role} ${name}`.trim())).toEqual([
    ...["main", "heading Recent features", "link First", "link Second", "link Third", "region Offers"],
    ...["toolbar Format", "button Bold", "button Italic", "menu Actions", "menuitem Print", "menuitem Share"],
    ...["textbox Email", "textbox Phone", "button Edit"],
  ]);
});

test("a modal dialog inside an inert ancestor is exposed, so its faults are found", async () => {
  const html = `<button onclick="box.showModal()">Open</button><div inert><dialog id="box" aria-label="Box"><button></button></dialog></div>`;
  const { findings } = await press("Tab Enter", onHtml(html));
  expect(findings.filter(({ tier }) => tier === "violation").map(({ property }) => property)).toEqual(["has-name"]);
});

test("an icon is no name, and nor is text that Chromium does not use", async () => {
  const html = `<style>.icon { font-family: "Shop Icons" } .narrow { display: inline-block; scale: 0.2 1 }</style>
    <button id="ligature"><i class="icon">more_vert</i></button> <button id="word"><i class="icon">search</i></button>
    <p><button id="measured"><i class="narrow">zoom_on</i></button> <a id="glyph" href="#a">&#xe872;</a></p>
    <a id="card" href="#b"><figure>Blue vase</figure></a>
    <label for="unlabelled" hidden>Town</label><input id="unlabelled"> <input id="box" type="checkbox" placeholder="Gift">
    <button>snake_case</button> <button><i class="icon">save</i> Save</button> <button>&#xe161; Print</button>
    <a href="#c">Vase <figure>Blue</figure></a> <input placeholder="Search">`;
  const { findings } = await press("Tab", onHtml(html));
  const unnamed = findings.filter(({ property }) => property === "has-name");
  expect(Object.fromEntries(unnamed.map(({ target, tier }) => [target.selector, tier]))).toEqual({
    ...{ "#ligature": "violation", "#word": "review", "#measured": "violation", "#glyph": "violation" },
    ...{ "#card": "violation", "#unlabelled": "violation", "#box": "violation" },
  });
});
