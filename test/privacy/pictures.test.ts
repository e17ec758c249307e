import { expect, test } from "vitest";
import { press } from "../support/browser.ts";
import { onHtml, otherOrigin } from "../support/server.ts";
import { coloursIn } from "./colours.ts";

/** Values that we did not type are magenta. Borders are green, the focus ring is red, and what we type is blue. */
const STYLE = `<style>
  input, textarea, select, [contenteditable] { color: #f0f; font: bold 32px sans-serif; width: 200px; border: 8px solid #0f0 }
  :focus { outline: 8px solid #f00 }
</style>`;

test("a picture masks every value that we did not type, and keeps borders, the focus ring and our own text", async () => {
  const framed = `${STYLE}<input aria-label="Inner" value="sesame-framed">`;
  const page = onHtml(`${STYLE}<main>
    <input aria-label="Ours" style="color: #00f">
    <input aria-label="Edited" value="sesame-edited">
    <button onclick="password.type = 'text'; late.value = 'sesame-late'">Show</button>
    <input value="sesame-unnamed">
    <input aria-label="Password" id="password" type="password" value="sesame-revealed">
    <input aria-label="Late" id="late">
    <input aria-label="Born" type="date" value="1988-08-08" disabled>
    <textarea aria-label="Notes" style="padding: 20px; height: 30px">sesame one two three four five</textarea>
    <select aria-label="Account"><option>MMMM 8888</select>
    <div aria-label="Letter" role="textbox" contenteditable><p>Dear <b>sesame</b></p></div>
    <div><template shadowrootmode="closed">${STYLE}<input aria-label="Shadowed" value="sesame-shadow"></template></div>
    <iframe title="Other site" src="${onHtml(framed, otherOrigin)}" style="padding: 30px; transform: scale(0.8)"></iframe>
    <div><template shadowrootmode="open"><iframe title="Shadowed" src="${onHtml(framed)}"></iframe></template></div>
    <div role="dialog" id="last" hidden><input aria-label="Last"></div>
  </main><script>document.querySelector("button").addEventListener("click", () => { last.hidden = false; last.firstChild.focus(); })</script>`);

  const { evidence } = await press('Tab "MMM" Tab End "x" Tab Enter', page, { screenshots: true });

  const pictures = evidence.flatMap(({ before, after }) => [before?.screenshot ?? [], after.screenshot ?? []].flat());
  expect(await coloursIn(pictures)).toEqual(["blue", "green", "red"]);
  expect(JSON.stringify(evidence.map(({ trace, steps }) => [trace, steps]))).not.toMatch(/sesame/);
});

test("a picture masks a redacted option that our key has chosen", async () => {
  const page =
    onHtml(`${STYLE}<main><select aria-label="Owner" onchange="note.textContent = 'Changed'; document.activeElement.blur()">
    <option><option class="private">MMMM 8888</select><p id="note"></p></main>`);

  const { evidence } = await press("Tab ArrowDown", page, { screenshots: true, redact: [".private"] });

  expect(await coloursIn(evidence.flatMap(({ after }) => after.screenshot ?? []))).toEqual(["green"]);
});
