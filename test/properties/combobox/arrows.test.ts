import { claimsAbout } from "../../support/claims.ts";
import { comboboxPage, INTO_LIST, SELECT_ONLY } from "./pages.ts";

const { violated, holds, spares } = claimsAbout("combobox-arrows");

violated(
  "the arrows do nothing in an open select",
  INTO_LIST,
  comboboxPage({ field: SELECT_ONLY, move: "" }),
  /ArrowDown in the list of combobox "Fruit" did not move/,
);

violated(
  "an arrow is handled twice",
  `${INTO_LIST} ArrowDown`,
  comboboxPage({ move: "index = index < 0 ? 0 : index + 2 * step;" }),
  /went to option "Cherry", instead of going to option "Banana"/,
);

holds("it stops at the start of the list", `${INTO_LIST} ArrowUp`, comboboxPage());

holds(
  "it wraps at both ends",
  `${INTO_LIST} ArrowUp ArrowDown`,
  comboboxPage({ move: "index = (index + step + 4) % 4;" }),
);

holds(
  "it skips a disabled option",
  `${INTO_LIST} ArrowDown`,
  comboboxPage({
    options: `<li>Apple</li><li aria-disabled="true">Banana</li><li>Cherry</li>`,
    move: "do index += step; while (items()[index].ariaDisabled);",
  }),
);

holds(
  "a virtual list reuses its rows",
  `${INTO_LIST} ArrowDown ArrowDown`,
  comboboxPage({
    onOpen: "window.first = -1;",
    move: `index = 0; first += step; items().forEach((row, i) => (row.textContent = "Crate " + (first + i)));`,
  }),
);

holds(
  "the first arrow need not start from the option that is styled as chosen",
  INTO_LIST,
  comboboxPage({ options: `<li>Apple</li><li class="chosen">Banana</li><li>Cherry</li>` }),
);

holds(
  "among tiles, ArrowDown goes down a row",
  `${INTO_LIST} ArrowDown`,
  comboboxPage({
    listStyle: "grid-template-columns: 1fr 1fr",
    onOpen: `list.style.display = "grid"`,
    move: "index = index < 0 ? 0 : 2;",
  }),
);

spares(
  "typing takes the highlight away, and the next arrow begins again at the first option",
  `${INTO_LIST} a ArrowDown`,
  comboboxPage({
    more: `<script>field.oninput = () => { index = -1; for (const each of items()) each.className = ""; }</script>`,
  }),
  /Apple, option.*"a".*"ArrowDown",\[\]/s,
);

spares(
  "of three options, one is chosen and one is highlighted in the same colour",
  `${INTO_LIST} ArrowDown ArrowUp`,
  comboboxPage({
    options: `<li style="background: lightblue">Apple</li><li>Banana</li><li>Cherry</li>`,
    onOpen: "index = 0",
    expose: "speaker.textContent = item.textContent",
  }),
  /Banana.*Cherry.*Banana/s,
);

holds(
  "a virtual list shows the end of one group and the start of the next",
  "Tab ArrowUp ArrowDown",
  `<input id="plant" role="combobox" aria-label="Plant" aria-expanded="true" aria-controls="found" aria-activedescendant="date"
    onkeydown="if (event.key.startsWith('Arrow')) this.setAttribute('aria-activedescendant', event.key === 'ArrowUp' ? 'tree' : 'date')">
  <div id="found" role="listbox" aria-label="Plants">
    <div role="group" aria-label="Ferns"><div id="royal" role="option" aria-posinset="9" aria-setsize="10">Royal</div>
      <div id="tree" role="option" aria-posinset="10" aria-setsize="10">Tree</div></div>
    <div role="group" aria-label="Palms"><div id="date" role="option" aria-posinset="1" aria-setsize="4">Date</div>
      <div role="option" aria-posinset="2" aria-setsize="4">Fan</div></div></div>`,
);

spares(
  "a popup's search field only filters a list that has a Tab stop of its own",
  "Tab Enter ArrowDown",
  `<button aria-haspopup="true" aria-expanded="false" onclick="box.hidden = false; this.ariaExpanded = true; query.focus()">Add</button>
  <div id="box" hidden style="position: absolute; background: #fff; border: 1px solid">
    <input id="query" type="search" aria-label="Search for blocks">
    <div role="listbox" aria-label="Blocks"><div role="option" tabindex="0">Text</div><div role="option" tabindex="-1">Image</div></div>
  </div><p>Choose a block to add to the page.</p>`,
  /Search for blocks/,
);

violated(
  "a popup's search field skips options that are each a Tab stop",
  "Tab Enter ArrowDown ArrowDown",
  `<style>.active { background: navy; color: #fff }</style>
  <button aria-haspopup="true" aria-expanded="false" onclick="box.hidden = false; this.ariaExpanded = true; query.focus()">Tree</button>
  <div id="box" hidden style="position: absolute; background: #fff; border: 1px solid">
    <input id="query" aria-label="Search for trees">
    <div id="list" role="listbox" aria-label="Trees">${["Ash", "Beech", "Cedar", "Elm", "Fir"].map((name) => `<div role="option" tabindex="0">${name}</div>`).join("")}</div>
  </div><p>Choose a tree to plant.</p>
  <script>let at = -2;
    query.onkeydown = (event) => {
      if (event.key !== "ArrowDown") return;
      event.preventDefault();
      at += 2;
      [...list.children].forEach((option, i) => option.classList.toggle("active", i === at));
    };</script>`,
  /went to option "Cedar", instead of going to option "Beech"/,
  ["combobox-active-option"],
);
