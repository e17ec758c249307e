import { claimsAbout } from "../../support/claims.ts";
import { inFrame, inShadow, picture, VISUALLY_HIDDEN } from "../../support/page-parts.ts";

const { violated, holds } = claimsAbout("has-name");

violated("an icon button has no name", "Tab", `<button><svg width="16" height="16"></svg></button>`, /unnamed button/);

violated(
  "a field inside a closed shadow root has no name once its disclosure is open",
  "Tab Enter",
  `<details><summary>Filters</summary>${inShadow("closed", "<input>")}</details>`,
  /unnamed text field/,
);

violated("a picture in a frame has no alt text", "Tab", inFrame(`<p>Ferns</p>${picture("")}`), /unnamed image/);

holds(
  "decorative pictures need no name",
  "Tab",
  `${picture('alt=""')}${picture('role="presentation"')}<svg role="img" aria-hidden="true"></svg><button>Save</button>`,
);

holds(
  "a focus guard that passes focus on needs no name",
  "Tab",
  `<button style="${VISUALLY_HIDDEN}" onfocus="save.focus()"></button><button id="save">Save</button>`,
);

violated(
  "a tick that styles draw in a checkbox is no name",
  "",
  `<style>input { appearance: none } input::after { content: "✔" }</style><input type="checkbox">`,
  /unnamed checkbox/,
);

violated(
  "Tab stops on a handle that has no role and nothing in it",
  "Tab",
  `<p>Volume</p><div style="height: 8px; background: silver">
    <span tabindex="0" style="display: block; width: 16px; height: 16px; background: navy"></span></div>`,
  /Tab stops on an unnamed <span> with no role/,
);

holds(
  "a guard of no size, and a box of text that scrolls, need no name",
  "Tab Tab Tab",
  `<button>Save</button><div tabindex="0"></div><div tabindex="0" style="height: 20px; overflow: auto">Terms<br>Fees</div>`,
);

violated(
  "of a field in a combobox wrapper only the field needs a name",
  "",
  `<div role="combobox" aria-expanded="false"><input aria-label="Town"></div>
  <div role="combobox" aria-expanded="false"><input type="search"></div>`,
  /unnamed search/,
);

violated(
  "a link holds only an icon with a tooltip, which Chromium does not use",
  "Tab",
  `<a href="/date"><span title="Choose a date" style="display: inline-block; width: 16px; height: 16px"></span></a>`,
  /unnamed link/,
);

const iconLink = (content: string) =>
  `<style>i, b::before { font-family: "Shop Icons" } b::before { content: attr(data-icon) }</style><a href="/cart">${content}</a>`;

for (const [how, content] of Object.entries({
  "that a style writes": `<b data-icon="shopping_cart"></b>`,
  "with a badge": "<i>shopping_cart</i><span>3</span>",
  "beside another": "<i>shopping_cart</i><i>expand_more</i>",
}))
  violated(`a link is named by a ligature ${how}`, "Tab", iconLink(content), /only by the ligature/);

holds("a word follows the ligature and its badge", "Tab", iconLink("<i>shopping_cart</i> 3 items"));

violated("a private-use glyph has a variation selector", "Tab", iconLink("&#xf07a;&#xfe0e;"), /unnamed link/);
