import { claimsAbout } from "../../support/claims.ts";

const { violated, forReview, holds, excepts, spares } = claimsAbout("selection-exposed");

/** Arrows move focus. `choose` runs on a click, Enter and Space, and on an arrow too if the choice follows focus. */
const keys = (choose: string, follows = false) => `<script>
  const items = [...document.querySelectorAll(".item")];
  const mark = (item, value) => item.setAttribute(item.role === "radio" ? "aria-checked" : "aria-selected", value);
  const only = (item) => items.forEach((each) => mark(each, each === item));
  const show = (item) => items.forEach((each) => (document.getElementById(each.getAttribute("aria-controls")).hidden = each !== item));
  const choose = (item) => { ${choose} };
  items.forEach((item, at) => {
    item.tabIndex = at ? -1 : 0;
    item.onclick = () => choose(item);
    item.onkeydown = (event) => {
      const to = items[at + { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key]];
      if (to) { to.focus(); if (${follows}) choose(to); }
      else if (event.key === "Enter" || event.key === " ") choose(item);
      else return;
      event.preventDefault();
    };
  });
</script>`;

const tabs = ({ second = false, list = "", more = "" } = {}) => `<div role="tablist" aria-label="Plants" ${list}>
  <button class="item" role="tab" aria-selected="true" aria-controls="ferns">Ferns</button>
  <button class="item" role="tab" aria-selected="${second}" aria-controls="mosses">Mosses</button>${more}</div>
  <div id="ferns" role="tabpanel" aria-label="Ferns">Likes shade</div>
  <div id="mosses" role="tabpanel" aria-label="Mosses" hidden>Likes rain</div>`;

const radios = `<div role="radiogroup" aria-label="Size">
  <div class="item" role="radio" aria-checked="true">Small</div>
  <div class="item" role="radio" aria-checked="false">Large</div></div>`;

const option = (name: string, selected = false) =>
  `<div class="item" role="option" aria-selected="${selected}">${name}</div>`;
const list = (options = option("Apple", true) + option("Pear") + option("Plum")) =>
  `<div id="fruit" role="listbox" aria-label="Fruit">${options}</div>`;

const ADDS = "mark(item, true);";
const SWITCHES = "only(item); show(item);";
const TWO_TABS = /Tab list "Plants" exposes 2 items as selected after tab "Mosses"/;

violated("the old tab stays selected", "Tab ArrowRight Enter", tabs() + keys(`${ADDS} show(item)`), TWO_TABS);
violated("every tab is always selected", "Tab ArrowRight", tabs({ second: true }) + keys("show(item)", true), TWO_TABS);
violated("the old radio button stays checked", "Tab ArrowDown", radios + keys(ADDS, true), /2 items as checked/);
violated("the old option stays selected", "Tab ArrowDown Space", list() + keys(ADDS), /"Fruit" exposes 2 items/);
violated("arrows select each option", "Tab ArrowDown ArrowDown", list() + keys(ADDS, true), /exposes 3 items/);

holds("the selection moves", "Tab ArrowRight Enter", tabs() + keys(SWITCHES));
holds("the check mark follows focus", "Tab ArrowDown", radios + keys("only(item)", true));
holds(
  "the old tab is cleared a moment later",
  "Tab ArrowRight Enter",
  tabs() + keys(`${ADDS} show(item); setTimeout(() => only(item), 300)`),
);

const other = (attributes = "") => `<div role="tab" aria-selected="true" ${attributes}>Reeds</div>`;
for (const [title, more] of Object.entries({
  "a nested tab list has its own choice": `<div role="tablist" aria-label="Pond">${other()}</div>`,
  "another tab list owns a tab": `${other('id="reeds"')}<div role="tablist" aria-label="Pond" aria-owns="reeds"></div>`,
  "a selected tab is not rendered": other("hidden"),
  "a selected tab is under aria-hidden": `<div aria-hidden="true">${other()}</div>`,
}))
  holds(title, "Tab ArrowRight Enter", tabs({ more }) + keys(SWITCHES));

holds(
  "each group has its own choice",
  "Tab ArrowDown Space",
  list(`<div role="group" aria-label="Soft">${option("Fig", true)}</div>
    <div role="group" aria-label="Hard">${option("Pear")}</div>`) + keys(ADDS),
);

excepts(
  "a combobox marks the highlighted option and the chosen one",
  "Tab Enter",
  `<input role="combobox" aria-label="Fruit" aria-expanded="true" aria-controls="fruit" aria-activedescendant="pear">
  ${list(`${option("Apple", true)}<div id="pear" role="option" aria-selected="true">Pear</div>`)}`,
  "fieldList",
);
excepts(
  "focus is in a button's list of several values",
  "Tab Tab ArrowDown Space",
  `<button aria-haspopup="listbox" aria-expanded="true" aria-controls="fruit">Pick</button>${list()}${keys(ADDS)}`,
  "fieldList",
);
excepts("a list box marks its highlight", "Tab ArrowDown", list() + keys(ADDS, true), "highlight");
excepts("both panels are open", "Tab ArrowRight Enter", tabs() + keys(`${ADDS} mosses.hidden = false`), "severalOpen");
forReview(
  "one option is listed twice",
  "Tab ArrowDown Space",
  list(option("Pear", true) + option("Pear")) + keys(ADDS),
  /exposes 2 items/,
);

spares(
  "the tab list is multiselectable",
  "Tab ArrowRight Enter",
  tabs({ list: 'aria-multiselectable="true"' }) + keys(`${ADDS} show(item)`),
  /selected/,
);
spares("an arrow only moves focus", "Tab ArrowRight", tabs({ second: true }) + keys("show(item)"), /Mosses/);
spares(
  "native radio buttons make two groups",
  "Tab Tab Space",
  `<div role="radiogroup" aria-label="Order"><label><input type="radio" name="size" checked>Small</label>
  <label><input type="radio" name="colour">Red</label></div>`,
  /Red/,
);
