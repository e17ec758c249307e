import { claimsAbout } from "../../support/claims.ts";

const { forReview, holds, excepts } = claimsAbout("timed-control-stays");

const archive = (notice: string, { ms = 6000, region = 'role="status"', more = "" } = {}) => `
  <button id="archive">Archive</button>${more}<div id="notices" ${region} style="position: fixed; bottom: 0"></div>
  <script>archive.onclick = () => {
    notices.innerHTML = '<div style="position: fixed; bottom: 0">Archived. ${notice}</div>';
    const timer = setTimeout(() => notices.replaceChildren(), ${ms});
    notices.addEventListener("focusin", () => clearTimeout(timer));
  }</script>`;
const undo = "<button>Undo</button>";

forReview("a toast takes its button with it", "Tab Enter", archive(undo), /time to reach button "Undo"/);

const countdown = (ticks: number, tickMs: number, script = "") =>
  `<button id="send">Post</button><p role="status" id="sent"></p><script>${script} send.onclick = () => {
    sent.innerHTML = '<span>Posted. <a href="/post">View</a></span>';
    let left = ${ticks};
    const timer = setInterval(() => --left || (clearInterval(timer), sent.replaceChildren()), ${tickMs});
  }</script>`;

forReview("a link in the page counts down", "Tab Enter", countdown(8, 1000), /link "View"/);
forReview(
  "it counts down on a page that polls",
  "Tab Enter",
  countdown(8, 1000, "setInterval(() => {}, 3000);"),
  /"View"/,
);
forReview("it counts down in tenths of a second", "Tab Enter", countdown(40, 100), /link "View"/);
forReview(
  "a timer removes it, while a quick interval moves its bar",
  "Tab Enter",
  `${archive(undo, { ms: 14_000 })}<hr id="bar"><script>archive.addEventListener("click", () => {
    setInterval(() => (bar.style.width = bar.clientWidth - 1 + "px"), 50);
  })</script>`,
  /"Undo"/,
);
forReview("it goes just before the twentieth second", "Tab Enter", archive(undo, { ms: 17_500 }), /"Undo"/);
holds("it goes just after it", "Tab Enter", archive(undo, { ms: 23_000 }));
holds("it counts down for half a minute", "Tab Enter", countdown(30, 1000));
holds("the toast stays for half a minute", "Tab Enter", archive(undo, { ms: 30_000 }));
holds(
  "it has a stated shortcut and waits while it has focus",
  "Tab Enter",
  archive(undo, { region: 'role="region" aria-live="polite" aria-label="Notices (F8)"' }),
);
excepts("the page has an Undo of its own", "Tab Enter", archive(undo, { more: undo }), "elsewhere");
excepts(
  "an announced status can only be closed",
  "Tab Enter",
  archive('<button aria-label="Hide">×</button>'),
  "announced",
);

const withBar = (seconds: number, onEnd: string) => `<style>@keyframes shrink { to { width: 0 } }</style>
  <button id="archive">Archive</button><div id="notices" role="status"></div><script>archive.onclick = () => {
    notices.innerHTML = '<div>Archived. ${undo}<hr style="width: 90px; animation: shrink ${seconds}s"></div>';
    notices.onanimationend = () => { ${onEnd} };
  }</script>`;

forReview("a toast goes when its bar has run out", "Tab Enter", withBar(8, "notices.replaceChildren()"), /"Undo"/);
holds("the bar takes half a minute to run out", "Tab Enter", withBar(30, "notices.replaceChildren()"));
holds("the toast outlasts its animation", "Tab Enter", withBar(8, ""));
