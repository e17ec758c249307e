import { claimsAbout } from "../../support/claims.ts";
import { comboboxPage, INTO_LIST, SELECT_ONLY } from "./pages.ts";

const { violated, holds } = claimsAbout("combobox-arrows");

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
