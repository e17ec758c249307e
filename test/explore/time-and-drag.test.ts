import { expect, test } from "vitest";
import { describeWitness } from "../../src/core/report/wording.ts";
import { explore, run } from "../support/browser.ts";
import { onHtml } from "../support/server.ts";
import { watch } from "../support/watch.ts";

const main = (body: string) => onHtml(`<main><h1>Desk</h1>${body}</main>`);
const witnesses = ({ findings }) =>
  Object.fromEntries(
    findings.map(({ property, confirmation, witness }) => [property, `${confirmation}: ${describeWitness(witness)}`]),
  );

const hosts = (start: string) => `<a href="/home">Home</a><nav id="list"></nav><script>
  const draw = () => (list.innerHTML = '<a id="web" href="/web">Web</a>');
  draw();
  ${start}</script>`;

test("a refresh and a toast are found without waiting for them, and a replay sees the repair", async () => {
  const toast = `<button onclick="said.innerHTML = '<p>Filed. <a href=/filed>View</a></p>'; setTimeout(() => said.replaceChildren(), 8000)">File</button>
    <div id="said" role="status"></div>`;
  const result = await explore(main(hosts("setInterval(draw, 55000)") + toast));
  expect(witnesses(result)).toMatchObject({
    "focus-survives-refresh": "replayed: Tab ×2, wait up to 60 s",
    "timed-control-stays": "replayed: Tab ×3, Enter, wait up to 15 s",
  });
  const findings = result.findings.filter(({ tier }) => tier === "violation");
  const { replays } = await run(main(hosts("setInterval(() => { draw(); web.focus() }, 55000)")), {
    kind: "replay",
    findings,
  });
  expect(replays).toMatchObject([{ status: "fixed" }]);
});

test("a refresh that a message sets off is waited for in real time", async () => {
  const worker =
    "new Worker(URL.createObjectURL(new Blob(['setInterval(() => postMessage(1), 800)']))).onmessage = draw";
  // However fast the machine, the first lap of Tab lasts until a message has come.
  const slow = `<button onfocus="for (const end = Date.now() + 1000; Date.now() < end; );">Print</button>`;
  const result = await explore(main(hosts(worker) + slow));
  expect(witnesses(result)["focus-survives-refresh"]).toMatch(/^replayed: .*wait/);
});

test("the explorer types shortcuts, presses End, drags, and tries a bare stop", async () => {
  const result = await explore(
    main(`<a href="/home">Home</a><textarea aria-label="Reply"></textarea>
      <div role="slider" tabindex="0" aria-label="Shade" aria-valuenow="4"
        onkeydown="this.ariaValueNow -= { ArrowLeft: 1, ArrowRight: -1 }[event.key] ?? 0">Shade</div>
      <div tabindex="0">Open daily</div><div id="pane" style="cursor: col-resize; width: 90px">Notes</div>
      <script>
        addEventListener("pointermove", (event) => event.buttons && (pane.style.width = event.x + "px"));
        addEventListener("keydown", (event) => event.key === "g" && document.links[0].focus());
        document.links[0].addEventListener("keydown", (event) => event.key === "g" && event.preventDefault());
      </script>`),
    { disabled: [] },
  );
  expect(witnesses(result)).toMatchObject({
    "typing-reaches-field": "replayed: Tab ×2, g",
    "composite-ends": expect.stringMatching(/^replayed: .*End$/),
    "tab-stop-has-purpose": expect.stringMatching(/^replayed: .*Enter, Space, ArrowDown, ArrowRight$/),
    "drag-has-keyboard-alternative": "replayed: drag",
  });
});

test("Watch sees a refresh take focus from a person who presses nothing", async () => {
  const { findings } = await watch(main(hosts("")), async ({ page, press, committed }) => {
    await press("Tab Tab");
    await committed("Tab", 2);
    await page.evaluate("draw()");
    await committed("wait");
  });
  expect(findings).toMatchObject([{ property: "focus-survives-refresh", target: { name: "Web" } }]);
});

test("the explorer types Space in a field, and clicks what only the pointer paints", async () => {
  const result = await explore(
    main(`<style>li:not(:hover) > span { opacity: 0 }</style><textarea aria-label="Notes"></textarea>
      <ul><li>Fern <span onclick="this.parentNode.append('Renaming')">Rename</span></li></ul><h2>Episode</h2>
      <button id="play">Play</button><script>addEventListener("keydown", (event) => {
        if (event.key !== " " || event.target === play) return;
        event.preventDefault();
        play.textContent = play.textContent === "Play" ? "Pause" : "Play";
      })</script>`),
  );
  expect(witnesses(result)).toMatchObject({
    "typing-reaches-field": "replayed: Tab, Space, a, Space",
    "pointer-only-control": "replayed: click",
  });
});
