import { claimsAbout } from "../../support/claims.ts";
import { carousel, clock, inShadow, picture } from "../../support/page-parts.ts";

const { violated, holds, spares } = claimsAbout("activation-key-works");

const says = `onclick="out.textContent = 'Saved'"`;
const page = (html: string) => `<main>${html}<p id="out" role="status"></p></main>`;

violated(
  "a custom button answers to Enter and not to Space",
  "Tab Space",
  page(`<div role="button" tabindex="0" ${says} onkeydown="event.key === 'Enter' && this.click()">Save</div>`),
  /Space on button "Save" did nothing, though a click works/,
);

violated(
  "a switch in a shadow root ignores Space",
  "Tab Space",
  inShadow(
    "closed",
    `<div role="switch" tabindex="0" aria-checked="false" onclick="this.ariaChecked = this.ariaChecked !== 'true'">Wi-Fi</div>`,
  ),
  /Space on switch "Wi-Fi" left it as it was/,
);

violated(
  "a stop with no role and an icon inside ignores both keys",
  "Tab Enter",
  page(`<div tabindex="0" ${says}>${picture('alt="Disk"')} Save</div>`),
  /Enter and Space on/,
);

const dropDown = (onArrow: string) =>
  page(`<div tabindex="0" onclick="sizes.hidden = !sizes.hidden" onkeydown="if (event.key === 'ArrowDown') ${onArrow}">Size</div>
    <ul id="sizes" hidden><li>Small</li><li>Large</li></ul><button id="buy">Buy</button>`);

holds("a drop-down with no role opens by the down arrow, as a select does", "Tab Enter", dropDown("this.click()"));

violated("an arrow that only moves on does not work it", "Tab Enter", dropDown("buy.focus()"), /Enter and Space on/);

violated(
  "a carousel's turning is no effect of the key, and does not hide the click's",
  "Tab Enter",
  `<div role="button" tabindex="0" aria-pressed="false" onclick="this.ariaPressed = true">Bold</div>${carousel}`,
  /Enter on button "Bold" did nothing/,
);

const list = (onArrow: string) => `
  <ul role="listbox" aria-label="Size" id="sizes">
    <li role="option" tabindex="0" aria-selected="false">Small</li><li role="option" tabindex="-1" aria-selected="false" id="large">Large</li>
  </ul>
  <script>
    sizes.onclick = (event) => (event.target.ariaSelected = true);
    sizes.onkeydown = (event) => { if (event.key === "ArrowDown") { large.focus(); ${onArrow} } };
  </script>`;

violated("an option that arrows do not select ignores both keys", "Tab ArrowDown Enter", list(""), /option "Large"/);

spares(
  "an option whose selection follows focus needs no key",
  "Tab ArrowDown Enter",
  list("large.click();"),
  /aria-selected/,
);

holds(
  "a button that answers late has answered",
  "Tab Enter",
  page(`<div role="button" tabindex="0" ${says} onkeydown="setTimeout(() => this.click(), 300)">Save</div>`),
);

holds(
  "a button that does nothing for the pointer either is not at fault",
  "Tab Enter",
  `<button>Save</button>${clock()}`,
);

holds(
  "a state that a clock changes round the control, only by the time of the click, is no effect of the click",
  "Tab Enter",
  `<article id="post" aria-label="Ferns" aria-setsize="1"><button>Bookmark</button></article>
  <script>setInterval(() => post.matches(":hover") && post.ariaSetSize++, 4)</script>`,
);

holds(
  "a tooltip that the pointer brings and the click takes away is no effect",
  "Tab Enter",
  `<button onpointerenter="tip.hidden = false" onpointerdown="tip.hidden = true">Save</button>
  <div id="tip" role="tooltip" style="position:absolute" hidden>Keeps your work</div>`,
);

spares(
  "read-only, disabled and already selected controls promise nothing",
  "Tab Space Tab Enter Tab Enter",
  page(`<div role="checkbox" tabindex="0" aria-checked="false" aria-readonly="true" ${says}>Paid</div>
    <div role="button" tabindex="0" aria-disabled="true" ${says}>Send</div>
    <div role="tablist" aria-label="Plants"><div role="tab" tabindex="0" aria-selected="true" ${says}>Ferns</div></div>`),
  /read only.*unavailable.*Ferns, tab, selected/s,
);

spares(
  "a click that only dismisses another control's popover does no more than the key",
  "Tab Enter Tab Enter",
  `<button popovertarget="note">Help</button><button>Save</button><div id="note" popover>Ferns like shade</div>`,
  /click.*"open","from":"true","to":"false"/,
);

spares(
  "the key clicks a button that has nothing left to do, and the pointer only puts a note away",
  "Tab Enter",
  `<div role="button" tabindex="0" onkeydown="if (event.key === 'Enter') this.click()">Ascending</div><p id="note">Ferns like shade</p>
  <script>onmousedown = () => (note.hidden = true)</script>`,
  /click.*"shown","from":"true","to":"false"/,
);

spares(
  "an open popup takes Enter, and a click on its button only closes it",
  "Tab Enter Enter",
  `<button id="actions" aria-haspopup="menu" onclick="menu.hidden = !menu.hidden"
    onkeydown="if (!menu.hidden && event.key === 'Enter') event.preventDefault()">Actions</button>
  <div id="menu" role="menu" aria-label="Actions" hidden style="position: absolute; background: white"><div role="menuitem">Rename</div></div>`,
  /Rename|menu/,
);

const BUBBLE = "position: absolute; top: 60px; left: 300px; background: black; color: white";
const UNSEEN = "position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0, 0, 0, 0)";
const withTooltip = (tooltip: string, attributes = "", more = "") =>
  page(`<div role="button" tabindex="0" ${attributes} onfocus="tip(this, true)" onpointerdown="tip(this, false)">Ferns</div>
    <div id="bubble" hidden style="${BUBBLE}">${tooltip}</div>
    <script>const tip = (control, isOpen) => { bubble.hidden = !isOpen; ${more} }</script>`);

for (const [kind, tooltip, more] of [
  ["whose role is on an unseen copy", `Pick a plant<span role="tooltip" style="${UNSEEN}">Pick a plant</span>`],
  ["that its control calls expanded", `<div role="tooltip">Pick a plant</div>`, "control.ariaExpanded = isOpen"],
]) {
  spares(
    `a click only closes a tooltip ${kind}`,
    "Tab Enter",
    withTooltip(tooltip, "", more),
    /click.*"from":"true","to":"false"/,
  );
  violated(
    `a click closes a tooltip ${kind}, and works too`,
    "Tab Enter",
    withTooltip(tooltip, says, more),
    /Enter on button "Ferns" did nothing/,
  );
}

const tooltipWithin = (attributes = "") =>
  page(`<div role="button" tabindex="0" aria-label="Ferns" ${attributes} onpointerup="bubble.hidden = false">Ferns
    <div id="bubble" role="tooltip" hidden style="${BUBBLE}">Pick a plant</div></div>`);

spares("a click only opens a tooltip inside the control", "Tab Enter", tooltipWithin(), /click.*Pick a plant/);
violated("a click opens a tooltip inside the control, and works too", "Tab Enter", tooltipWithin(says), /did nothing/);

holds(
  "Enter only scrolls a strip, and the next click would reach its end",
  "Tab Enter",
  `<button onclick="shelf.scrollLeft += 200; if (shelf.scrollLeft === 400) this.ariaDisabled = true">Further</button>
  <div id="shelf" style="width: 200px; overflow: hidden"><div style="width: 600px">Ferns</div></div>`,
);

const DEAF = `<div role="button" tabindex="0" ${says}>Save</div>`;
const TICKER = `<div id="ticker" style="width: 200px; overflow: hidden"><div style="width: 90000px">News</div></div>
  <script>(function move() { ticker.scrollLeft += 1; requestAnimationFrame(move); })()</script>`;

violated("a ticker scrolls while a button ignores Enter", "Tab Enter", page(TICKER + DEAF), /Enter on button "Save"/);
violated(
  "Tab's smooth scroll goes on while a button ignores Enter",
  "Tab Enter",
  page(`<style>html { scroll-behavior: smooth }</style><div style="height: 6000px"></div>${DEAF}`),
  /Enter on button "Save"/,
);
violated(
  "Tab's smooth scroll from an earlier stop goes on while a button ignores Enter",
  "Tab Tab Enter",
  page(
    `<style>html { scroll-behavior: smooth }</style><a href="/help">Help</a><div style="height: 6000px"></div>${DEAF}`,
  ),
  /Enter on button "Save"/,
);

const further = (attributes: string) => `<div role="button" tabindex="0" ${attributes}>Further</div>`;

holds(
  "Enter scrolls a strip that was at rest, beside a ticker",
  "Tab Enter",
  page(`${TICKER}${further(`${says} onkeydown="if (event.key === 'Enter') shelf.scrollLeft += 200"`)}
    <div id="shelf" style="width: 200px; overflow: hidden"><div style="width: 600px">Ferns</div></div>`),
);
holds(
  "a button takes Enter, and moves on a strip that was moving",
  "Tab Enter",
  page(TICKER + further(`${says} onkeydown="if (event.key === 'Enter') { ticker.scrollLeft += 200; return false; }"`)),
);

holds(
  "a link empties a list only on a second press, and the first changes no more than its icon",
  "Tab Enter",
  page(`<a href="#" id="bin" aria-label="Empty the list"><i></i></a>
    <style>i { display: inline-block; width: 16px; height: 16px; background: gray } .armed { background: red }</style>
    <script>bin.onclick = () => {
      const isArmed = bin.querySelector(".armed");
      if (isArmed) out.textContent = "Emptied";
      bin.innerHTML = isArmed ? "<i></i>" : "<i class=armed></i>";
      return false;
    }</script>`),
);
