/** What real pages have round the widget under test. */
import { onHtml } from "./server.ts";

export const inShadow = (mode: "open" | "closed", html: string) =>
  `<x-part><template shadowrootmode="${mode}">${html}</template></x-part>`;

export const inFrame = (html: string, origin?: string) => () =>
  onHtml(`<iframe title="Embedded" src="${onHtml(html, origin)}"></iframe>`);

export const clock = (attributes = "") => `
  <p id="clock" ${attributes}>Tick 0</p>
  <script>let ticks = 0; setInterval(() => (clock.textContent = "Tick " + ++ticks), 150);</script>`;

/** So many that the patient wait does not end on the slide at which it began. */
const SALES = ["Spring", "Summer", "Autumn", "Winter", "Easter", "Harvest", "Holiday"];

/** Turns by itself, and moves aria-current along its dots. */
export const carousel = `
  <div id="slides">${SALES.map((name, i) => `<p ${i ? "hidden" : ""}>${name} sale</p>`).join("")}</div>
  <div id="dots">${SALES.map((name, i) => `<span role="img" aria-label="${name}" aria-current="${i === 0}">o</span>`).join("")}</div>
  <script>
    let turns = 0;
    setInterval(() => {
      turns++;
      [...slides.children].forEach((slide, i) => {
        slide.hidden = i !== turns % slides.children.length;
        dots.children[i].ariaCurrent = String(!slide.hidden);
      });
    }, 200);
  </script>`;

export const prose = `<p>${"Ferns like shade, damp soil and a quiet corner of the garden. ".repeat(4)}</p>`;

export const picture = (attributes: string) =>
  `<img ${attributes} width="40" height="40" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">`;

export const VISUALLY_HIDDEN =
  "position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0);padding:0;border:0";

export const repeat = (count: number, item: (number: number) => string) =>
  Array.from({ length: count }, (_, i) => item(i + 1)).join("");

/**
 * Defines custom elements, each with what its `ElementInternals` state at first. They keep them as `own`, or with
 * `secretly` where only `internalsOf(element)` finds them.
 */
export const defineWithInternals = (elements: Record<string, Record<string, string>>, secretly = false) => `<script>
  const kept = new WeakMap();
  const internalsOf = (element) => kept.get(element);
  for (const [tag, stated] of Object.entries(${JSON.stringify(elements)})) {
    customElements.define(tag, class extends HTMLElement {
      static formAssociated = true;
      constructor() {
        super();
        kept.set(this, Object.assign(this.attachInternals(), stated));
        ${secretly ? "" : "this.own = kept.get(this);"}
      }
    });
  }
</script>`;

/** Content that is rendered again after each key, with focus put back where it was. */
export const renderedOnEachKey = (content: string) => `<main id="view">${content}</main><script>
  addEventListener("keyup", () => {
    const at = [...view.querySelectorAll("*")].indexOf(document.activeElement);
    view.innerHTML = view.innerHTML;
    view.querySelectorAll("*")[at]?.focus();
  });</script>`;

/** Keeps the page's state in its query, which is new after each click. */
export const keepsQuery = (method: "replaceState" | "pushState") =>
  `<script>addEventListener("click", () => history.${method}(null, "", "?at=" + performance.now()))</script>`;

/** One second of a tone, as an 8-bit WAV file. */
export function tone() {
  const rate = 8000;
  const header = Buffer.from(
    "RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\0\0\0\0\0\0\0\0\x01\0\x08\0data\0\0\0\0",
    "latin1",
  );
  for (const [offset, value] of [
    [4, 36 + rate],
    [24, rate],
    [28, rate],
    [40, rate],
  ])
    header.writeUInt32LE(value, offset);
  const samples = Buffer.from(Array.from({ length: rate }, (_, i) => (i % 20 < 10 ? 126 : 130)));
  return `data:audio/wav;base64,${Buffer.concat([header, samples]).toString("base64")}`;
}
