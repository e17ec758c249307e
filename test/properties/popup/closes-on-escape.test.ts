import { claimsAbout } from "../../support/claims.ts";
import { repeat } from "../../support/page-parts.ts";
import { FLOATING, menuPage, SELECT_ALL } from "./pages.ts";

const { violated, forReview, holds, spares } = claimsAbout("popup-closes-on-escape");

violated(
  "a menu ignores Escape",
  "Tab Enter Escape",
  menuPage({ onEscape: "" }),
  /Menu "File" of button "Actions" stayed open/,
  {
    basis: "apg",
  },
);

violated(
  "a panel with no role, in a portal of no size, ignores Escape",
  "Tab Enter Escape",
  `<button aria-expanded="false" onclick="portal.hidden = false; this.ariaExpanded = true">Share</button>
  <div id="portal" hidden style="position: absolute; top: 400px; left: 0; width: 100%">
    <div style="${FLOATING}; top: -365px"><a href="/mail">Mail</a> <a href="/print">Print</a></div></div>`,
  /of button "Share" stayed open/,
);

violated("Escape opens a closed menu", "Tab Escape", menuPage({ onEscape: "show();" }), /Escape opened menu "File"/);

const tooltipPage = (below: string, attributes = "") => `
  <input aria-label="Code" aria-describedby="tip" ${attributes} onfocus="tip.hidden = false">${below}
  <div id="tip" role="tooltip" hidden style="${FLOATING}">Four digits</div>`;
const TEXT = "<p>It is on the back of the card.</p>";

violated("a tooltip over text cannot be dismissed", "Tab Escape", tooltipPage(TEXT), /Tooltip.*stayed open/, {
  basis: "wcag",
});

spares("a tooltip that covers nothing may stay", "Tab Escape", tooltipPage(""), /tooltip.*"open"/);

spares("an error message may stay", "Tab Escape", tooltipPage(TEXT, `aria-invalid="true"`), /tooltip.*"open"/);

holds(
  "a menu closes after an animation",
  "Tab Enter Escape",
  menuPage({ onEscape: "actions.focus(); portal.firstChild.animate({ opacity: [1, 0] }, 200).finished.then(hide);" }),
);

holds(
  "a native popover closes by itself",
  "Tab Enter Escape",
  `<button popovertarget="help">Help</button><div id="help" popover><a href="/help">Manual</a></div>`,
);

spares(
  "a clear button that appears on a field is no popup",
  'Tab "a" Escape',
  `<div style="position: relative"><input aria-label="Name" style="width: 200px; height: 30px" oninput="wipe.hidden = false">
    <span id="wipe" hidden style="position: absolute; left: 150px; top: 6px"><button>Clear</button></span></div>`,
  /Clear.*"shown"/,
);

spares(
  "a slide that is laid over the last one is no popup",
  "Tab Enter Escape",
  `<button aria-controls="slides" onclick="one.hidden = true; two.hidden = false">Next</button>
  <div id="slides" style="position: relative; height: 100px">
    <div id="one" style="position: absolute; inset: 0"><a href="/ferns">Ferns</a></div>
    <div id="two" hidden style="position: absolute; inset: 0"><a href="/palms">Palms</a></div></div>`,
  /Palms.*"shown"/,
);

spares(
  "a side bar that is shown again is no popup",
  "Tab Enter Escape",
  `<button aria-controls="side" aria-expanded="false" onclick="side.hidden = false; this.ariaExpanded = true">Contents</button>
  <aside id="side" hidden style="position: fixed; inset: 0 0 0 auto; background: white"><a href="/start">Start</a></aside>`,
  /Start.*"shown"/,
);

spares(
  "a docked panel is no popup, though one of its parts is a tree",
  "Tab Enter Escape",
  `<button style="margin-left: 320px" onclick="side.hidden = false">Sessions</button>
  <div id="side" hidden style="position: absolute; inset: 0 auto 0 0; width: 300px; background: white">
    <button>Refresh</button><div role="tree" aria-label="Open files"><div role="treeitem" tabindex="0">Notes</div></div></div>`,
  /Refresh.*"shown"/,
);

spares(
  "a line that an editor positions is no popup",
  'Tab "a" Escape',
  `<input aria-label="Source" oninput="line.hidden = false">
  <div id="line" hidden style="position: absolute"><span>let</span> <span>total</span></div>`,
  /let total.*"shown"/,
);

violated(
  "a tooltip's role is on a container that lets the pointer through",
  "Tab Escape",
  `<button onfocus="tip.hidden = false">Code</button>${TEXT}
  <div id="tip" role="tooltip" hidden style="position: absolute; inset: 0; pointer-events: none">
    <div style="${FLOATING}">Four digits</div></div>`,
  /Tooltip.*stayed open/,
);

violated(
  "a calendar with no role opens on focus",
  "Tab Escape",
  `<input aria-label="Date" onfocus="days.hidden = false">
  <div id="days" hidden style="${FLOATING}; width: 400px">${repeat(28, (day) => `<button>${day}</button>`)}</div>`,
  /of text field "Date" stayed open/,
);

violated(
  "a panel with no role or class opens beside a tooltip and a banner that have no class either",
  "Tab Enter Escape",
  `<button aria-expanded="false" onclick="share.hidden = false; this.ariaExpanded = true">Share</button>
  <div id="share" hidden style="${FLOATING}"><a href="/mail">Mail</a> <a href="/print">Print</a></div>
  <div role="tooltip" style="position: absolute; top: 300px">New: folders</div>
  <div style="position: fixed; bottom: 0">We use cookies.</div>`,
  /of button "Share" stayed open/,
);

violated(
  "a list is put away by clipping",
  "Tab Enter Escape",
  `<button aria-expanded="false" onclick="drop.style.clip = 'auto'; this.ariaExpanded = true">Size</button>
  <div id="drop" style="${FLOATING}; clip: rect(0, 0, 0, 0)"><a href="/s">Small</a> <a href="/l">Large</a></div>`,
  /of button "Size" stayed open/,
);

spares(
  "a floating box that came with the page is no popup when it is written anew",
  "Tab Enter Escape",
  `<button onclick="place.innerHTML = '<a href=#two>2 of 5</a>'">Next</button>
  <div id="place" style="${FLOATING}"><a href="#one">1 of 5</a></div>`,
  /"shown"/,
);

spares(
  "a slide's number is no popup",
  "Tab Enter Escape",
  `<button aria-controls="slides" onclick="one.hidden = true; two.hidden = false">Next</button>
  <div id="slides"><div id="one" style="height: 99px"></div><div id="two" hidden style="position: relative; height: 99px">
    <div style="position: absolute; background: silver"><span>2</span> / <span>5</span></div></div></div>`,
  /"shown"/,
);

spares(
  "the rules that a field shows as one types are no popup",
  'Tab "a" Escape',
  `<input aria-label="User name" oninput="rules.hidden = false">
  <div id="rules" hidden style="${FLOATING}"><ul><li>Six letters or more</li><li>No spaces</li></ul></div>`,
  /Six letters.*"shown"/,
);

spares(
  "a section of a side bar has the markup of a menu",
  "Tab Enter Escape",
  `<nav aria-label="Site"><button aria-haspopup="true" aria-expanded="false"
    onclick="this.ariaExpanded = true; pages.hidden = false; pages.firstChild.focus()">Reports</button>
  <div id="pages" role="menu" aria-label="Reports" hidden><a role="menuitem" href="#sales">Sales</a></div></nav>`,
  /Sales, menu item/,
);

const rowsUnderField = (style: string) => `<input aria-label="User name" oninput="rows.hidden = false">
  <div id="rows" hidden style="${FLOATING}; ${style}"><div>Six letters or more</div><div>No spaces</div></div>`;

forReview("rows that take no click may be a field's rules", 'Tab "a" Escape', rowsUnderField(""), /stayed open/);

violated("rows that invite a click ignore Escape", 'Tab "a" Escape', rowsUnderField("cursor: pointer"), /stayed open/, [
  "disclosure-exposes-state",
]);

spares("a bar of actions belongs to the selection that brought it", "Tab Enter Escape", SELECT_ALL, /Archive/);
