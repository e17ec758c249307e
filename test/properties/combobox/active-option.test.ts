import { claimsAbout } from "../../support/claims.ts";
import { comboboxPage, FRUITS, INTO_LIST } from "./pages.ts";

const { violated, holds, spares } = claimsAbout("combobox-active-option");

const DANGLING = `field.setAttribute("aria-activedescendant", "option-" + index);`;

violated(
  "the active id names nothing",
  INTO_LIST,
  comboboxPage({ expose: DANGLING }),
  /an element that does not exist/,
);

violated(
  "only the colour of its text marks the option",
  INTO_LIST,
  comboboxPage({ expose: "", more: "<style>.on { background: none; color: blue }</style>" }),
  /After ArrowDown in combobox "Fruit", an option is highlighted by style alone/,
);

violated(
  "a command palette's list is always on show, and its active id is stale",
  "Tab ArrowDown",
  comboboxPage({
    listStyle: "position: static",
    expose: DANGLING,
    more: `<script>list.hidden = false; field.ariaExpanded = "true";</script>`,
  }),
  /does not exist/,
);

spares(
  "a list that has just opened has a placeholder id and nothing active",
  "Tab ArrowDown",
  comboboxPage({ onOpen: DANGLING }),
  /nothing that exists/,
);

spares(
  "an empty list has no option to name",
  INTO_LIST,
  comboboxPage({ options: "No fruit", onOpen: DANGLING }),
  /list \\"Fruits/,
);

holds("the option has real focus", INTO_LIST, comboboxPage({ expose: "item.tabIndex = -1; item.focus();" }));

holds(
  "a live region speaks the option",
  INTO_LIST,
  comboboxPage({ expose: "speaker.textContent = item.textContent;" }),
);

spares(
  "going back to the field leaves only the chosen option styled",
  `${INTO_LIST} ArrowUp`,
  comboboxPage({
    options: `<li>Apple</li><li class="chosen">Banana</li><li>Cherry</li><li>Damson</li><li>Elder</li>`,
    move: `index += step; if (index < 0) { option0.className = ""; field.removeAttribute("aria-activedescendant"); }`,
  }),
  /"ArrowUp".*"from":"option \\"Apple/,
);

violated(
  "a list with no roles opens as its field takes focus",
  "Tab ArrowDown",
  `<label>Fruit <input id="field"></label>
  <div id="list" hidden style="position: absolute; background: white; cursor: pointer">
    <div>Apple</div><div>Banana</div><div>Cherry</div></div>
  <script>
    field.onfocus = () => (list.hidden = false);
    field.onkeydown = ({ key }) => key === "ArrowDown" && (list.firstElementChild.style.background = "lightblue");
  </script>`,
  /highlighted by style alone/,
);

spares(
  "the highlight goes past the end of the list, which leaves the chosen option in bold",
  `${INTO_LIST} ArrowDown ArrowDown ArrowDown ArrowDown`,
  comboboxPage({
    options: FRUITS.replace("<li>", '<li aria-selected="true" style="font-weight: bold">'),
    move: `if (++index === 4) { items()[3].className = ""; field.removeAttribute("aria-activedescendant"); }`,
  }),
  /Damson/,
);
