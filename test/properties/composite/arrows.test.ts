import { claimsAbout } from "../../support/claims.ts";

const { violated, forReview, holds, spares, excepts } = claimsAbout("composite-arrows");

/** Four items with a roving Tab stop. `steps` says how far each key moves it. */
const widget = (role: string, itemRole: string, steps: object, attributes = "") => `
  <div id="widget" role="${role}" aria-label="Sizes" ${attributes}>
    ${["Small", "Medium", "Large", "Huge"].map((name, i) => `<div role="${itemRole}" tabindex="${i ? -1 : 0}">${name}</div>`).join("")}
  </div>
  <script>
    widget.onkeydown = ({ key, target }) => {
      const items = [...widget.children];
      const next = items[items.indexOf(target) + ${JSON.stringify(steps)}[key]];
      if (next) { target.tabIndex = -1; next.tabIndex = 0; next.focus(); }
    };
  </script>`;

const ROW = `style="display: flex; gap: 8px"`;

violated(
  "tabs ignore every arrow",
  "Tab ArrowRight",
  widget("tablist", "tab", {}, ROW),
  /ArrowRight on tab "Small" in tab list "Sizes" did not move, instead of going to tab "Medium"/,
  { basis: "wcag" },
);

violated("a radio group ignores every arrow", "Tab ArrowRight", widget("radiogroup", "radio", {}, ROW), /did not move/);

violated(
  "a list skips an option",
  "Tab ArrowDown",
  widget("listbox", "option", { ArrowDown: 2 }),
  /went to option "Large"/,
  {
    basis: "apg",
  },
);

violated(
  "right-to-left tabs keep their left-to-right arrows",
  "Tab ArrowLeft",
  widget("tablist", "tab", { ArrowRight: 1, ArrowLeft: -1 }, `dir="rtl" ${ROW}`),
  /ArrowLeft on tab "Small".*did not move/,
);

violated(
  "a tree's ArrowUp stays on the first child",
  "Tab ArrowUp",
  `<ul role="tree" aria-label="Files"><li role="treeitem" aria-expanded="true" tabindex="-1">Photos
    <ul role="group"><li role="treeitem" tabindex="0">Beach</li></ul></li></ul>`,
  /ArrowUp on tree item "Beach".*did not move/,
);

forReview(
  "Tab reaches the link in each item",
  "Tab ArrowDown",
  `<ul role="menu" aria-label="Site"><li role="menuitem"><a href="/a">Shop</a></li><li role="menuitem"><a href="/b">Help</a></li></ul>`,
  /did not move/,
);

holds(
  "the end does not wrap",
  "Tab ArrowDown ArrowUp ArrowUp",
  widget("menu", "menuitem", { ArrowDown: 1, ArrowUp: -1 }),
);

holds(
  "right to left, ArrowLeft goes forward",
  "Tab ArrowLeft",
  widget("toolbar", "button", { ArrowLeft: 1 }, `dir="rtl" ${ROW}`),
);

holds(
  "upright tabs that state no orientation answer to ArrowDown",
  "Tab ArrowRight",
  widget("tablist", "tab", { ArrowDown: 1 }),
);

holds(
  "a menu that is laid out in a row answers to ArrowRight",
  "Tab ArrowDown",
  widget("menu", "menuitem", { ArrowRight: 1 }, ROW),
);

holds(
  "among tiles, ArrowDown goes down a row",
  "Tab ArrowDown",
  widget("listbox", "option", { ArrowDown: 2 }, `style="display: grid; grid-template-columns: 1fr 1fr"`),
);

holds(
  "a list in a closed shadow root moves its active descendant",
  "Tab ArrowDown",
  `<div id="host"></div><script>
    const root = host.attachShadow({ mode: "closed" });
    root.innerHTML = '<div role="listbox" aria-label="Sizes" tabindex="0" aria-activedescendant="a"><p id="a" role="option">Small</p><p id="b" role="option">Large</p></div>';
    root.firstChild.onkeydown = ({ key, target }) => key === "ArrowDown" && target.setAttribute("aria-activedescendant", "b");
  </script>`,
);

spares(
  "native radios are the browser's",
  "Tab ArrowDown",
  `<div role="radiogroup" aria-label="Size"><label><input type="radio" name="size" checked>Small</label>
    <label><input type="radio" name="size">Large</label></div>`,
  /Large, radio button, checked/,
);

spares(
  "a closed combobox still names an option, and the arrow opens its list",
  "Tab ArrowDown",
  `<input role="combobox" aria-label="Fruit" aria-expanded="false" aria-controls="list" aria-activedescendant="apple"
    onkeydown="this.ariaExpanded = true; list.ariaHidden = false">
  <ul id="list" role="listbox" aria-label="Fruits" aria-hidden="true"><li id="apple" role="option">Apple</li><li role="option">Plum</li></ul>`,
  /aria-expanded/,
);

holds(
  "an arrow goes back to the box round a split button",
  "Tab ArrowLeft",
  `<div role="toolbar" aria-label="Chat"><div id="box" tabindex="-1"><button tabindex="-1">New</button></div>
    <button onkeydown="event.key === 'ArrowLeft' && box.focus()">Settings</button></div>`,
);

const sortableList = (move: string) => `<ul role="listbox" aria-label="Columns" aria-describedby="help">
    <li role="option" tabindex="0">Name</li><li role="option" tabindex="-1">Size</li><li role="option" tabindex="-1">Date</li></ul>
  <p id="help">Space picks a column up.</p><p id="said" role="status"></p>
  <script>let held = false;
  onkeydown = ({ key, target }) => {
    const next = target.nextElementSibling;
    if (key === " ") said.textContent = (held = !held) ? "Picked up" : "Dropped";
    if (key !== "ArrowDown") return;
    if (!held) return next?.focus();
    ${move};
    said.textContent = "Moved to position 2";
  };</script>`;

excepts(
  "an arrow moves the option that was picked up",
  "Tab Space ArrowDown",
  sortableList("target.before(next)"),
  "carried",
);

excepts(
  "the option that was picked up moves by style alone",
  "Tab Space ArrowDown",
  sortableList("target.style.translate = '0 1lh'; next.style.translate = '0 -1lh'"),
  "carried",
);

spares(
  "a toolbar's arrows wrap before a field that Tab reaches",
  "Tab ArrowRight ArrowRight",
  `<div role="toolbar" aria-label="List"><button>Add</button><button tabindex="-1">Export</button><input aria-label="Filter"></div>
  <script>const buttons = [...document.querySelectorAll("button")];
  for (const button of buttons) button.onkeydown = ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    const to = buttons.find((other) => other !== button);
    [button.tabIndex, to.tabIndex] = [-1, 0];
    to.focus();
  };</script>`,
  /Export, button.*\n.*Add, button/,
);

/** The menu opens, and focus stays on its button. */
const menuButton = (onArrow: string) => `
  <button aria-haspopup="menu" aria-expanded="false" onclick="menu.hidden = false; this.ariaExpanded = true"
    onkeydown="if (event.key === 'ArrowDown') { ${onArrow} }">Add</button>
  <div id="menu" role="menu" aria-label="Kinds" tabindex="-1" hidden style="position: absolute; background: white">
    <div id="note" role="menuitem" tabindex="-1">Note</div><div role="menuitem" tabindex="-1">Folder</div></div>`;

forReview(
  "only Tab leads from a button into its open menu",
  "Tab Enter ArrowDown",
  `${menuButton("")}<script>onkeydown = (event) => {
    if (event.key === "Tab" && !menu.hidden) { event.preventDefault(); note.focus(); }
  };</script>`,
  /ArrowDown on button "Add" did not move, instead of going into its open menu "Kinds"/,
);
holds("the arrow leads from a button to its menu's first item", "Tab Enter ArrowDown", menuButton("note.focus()"));
holds("the arrow leads from a button to the menu itself", "Tab Enter ArrowDown", menuButton("menu.focus()"));

const inOrder = (...ids: string[]) => `<script>
  const order = ${JSON.stringify(ids)};
  onkeydown = ({ key, target }) => {
    if (key === "ArrowDown") document.getElementById(order[order.indexOf(target.id) + 1])?.focus();
  };
</script>`;

const reusedRows = (role: string, item: string, level = "") =>
  `<div role="${role}" aria-label="Plants" style="position: relative; height: 90px">${[1, 3, 2]
    .map(
      (
        at,
      ) => `<div id="row${at}" role="${item}" ${level} aria-posinset="${at}" aria-setsize="90" tabindex="${at === 1 ? 0 : -1}"
        style="position: absolute; top: ${(at - 1) * 30}px">Plant ${at}</div>`,
    )
    .join("")}</div>${inOrder("row1", "row2", "row3")}`;

holds("a virtual list reuses its rows in any order", "Tab ArrowDown ArrowDown", reusedRows("listbox", "option"));
holds("a virtual tree does so too", "Tab ArrowDown ArrowDown", reusedRows("tree", "treeitem", 'aria-level="1"'));
holds(
  "the arrow passes over a group that is inert",
  "Tab ArrowDown",
  `<div role="menu" aria-label="File"><div id="view" role="menuitem" tabindex="0">View</div>
    <div role="group" aria-label="Editing" inert><div role="menuitem" tabindex="-1">Rename</div></div>
    <div id="share" role="menuitem" tabindex="-1">Share</div></div>${inOrder("view", "share")}`,
);

const BRANCHES = [
  ["Ferns", 1, 1, 'aria-expanded="true" tabindex="0"'],
  ["Bracken", 2, 1, 'tabindex="-1"'],
  ["Spleenwort", 2, 2, 'tabindex="-1"'],
  ["Mosses", 1, 2, 'tabindex="-1"'],
] as const;

/** `slots` is the order of the rows in the markup, and `stride` how many rows an arrow moves by. */
const virtualTree = (slots: number[], stride = 1) => {
  const rows = BRANCHES.map(
    (
      [name, level, position, rest],
      i,
    ) => `<div id="row${i}" role="treeitem" aria-level="${level}" aria-posinset="${position}"
      aria-setsize="2" ${rest} style="position: absolute; top: ${i * 30}px">${name}</div>`,
  );
  return `<div role="tree" aria-label="Plants" style="position: relative; height: 120px">${slots.map((i) => rows[i]).join("")}</div>
    <script>onkeydown = ({ key, target }) =>
      document.getElementById("row" + (Number(target.id.slice(3)) + ${stride} * { ArrowDown: 1, ArrowUp: -1 }[key]))?.focus();</script>`;
};
const DOWN_AND_UP = `Tab ${"ArrowDown ".repeat(4)}${"ArrowUp ".repeat(4)}`;

holds("a virtual tree of two levels has moved its first rows to the end", DOWN_AND_UP, virtualTree([2, 3, 0, 1]));
holds("a virtual tree of two levels reuses its rows in any order", DOWN_AND_UP, virtualTree([3, 1, 0, 2]));
violated(
  "a virtual tree's arrows do nothing",
  "Tab ArrowDown",
  virtualTree([3, 1, 0, 2], 0),
  /going to tree item "Bracken"/,
);
violated(
  "a virtual tree's arrows skip a row",
  "Tab ArrowDown",
  virtualTree([1, 0, 3, 2], 2),
  /going to tree item "Bracken"/,
);

spares(
  "the only other item holds a disabled link",
  "Tab ArrowDown",
  `<ul role="menu" aria-label="Mail"><li role="menuitem"><a href="#import">Import</a></li>
    <li role="menuitem"><a href="#export" tabindex="-1" aria-disabled="true">Export</a></li></ul>`,
  /Import, link/,
);
