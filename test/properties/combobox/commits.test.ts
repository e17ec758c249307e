import { claimsAbout } from "../../support/claims.ts";
import { comboboxPage, INTO_LIST, SELECT_ONLY } from "./pages.ts";

const { violated, holds, excepts } = claimsAbout("combobox-commits");

const KEYS = `${INTO_LIST} Enter`;
const input = (value: string) =>
  `<input id="field" role="combobox" aria-label="Fruit" aria-controls="list" value="${value}">`;

violated(
  "a select ignores Enter",
  KEYS,
  comboboxPage({ field: SELECT_ONLY, commit: "" }),
  /Enter on option "Apple" left combobox "Fruit" as it was/,
);

violated(
  "Enter closes the list, and the old value stays",
  KEYS,
  comboboxPage({ field: input("Cherry"), commit: "hide();" }),
  /Enter on option "Apple" left/,
);

holds("the value shows the option", KEYS, comboboxPage());

holds(
  "a token shows the option",
  KEYS,
  comboboxPage({
    commit: `field.before(Object.assign(document.createElement("span"), { textContent: item.textContent }));`,
  }),
);

holds("the selected state shows the option", KEYS, comboboxPage({ commit: `item.ariaSelected = "true";` }));

holds("the label is shortened to a code", KEYS, comboboxPage({ commit: `field.value = "APL"; hide();` }));

excepts(
  "the option navigates",
  KEYS,
  comboboxPage({ commit: `history.pushState(null, "", "?fruit=apple"); hide();` }),
  "command",
);

holds(
  "the option runs a command that moves focus",
  KEYS,
  comboboxPage({
    commit: "hide(); notes.focus();",
    more: `<footer><textarea id="notes" aria-label="Notes"></textarea></footer>`,
  }),
);

holds(
  "the option was chosen already, and is drawn beside an empty input",
  KEYS,
  comboboxPage({ field: `<span>Apple</span>${input("")}`, commit: "hide();" }),
);

holds(
  "the list is wrapped in a tooltip's role, and Enter is on the option that the field shows already",
  `${INTO_LIST} Enter`,
  comboboxPage({
    field: `<span>Apple</span><input id="field" role="combobox" aria-label="Fruit" aria-controls="list" readonly>`,
    listStyle: "position: static",
    onOpen: "wrapper.hidden = false",
    commit: "wrapper.hidden = true; hide();",
    more: `<div id="wrapper" role="tooltip" hidden style="position: absolute; top: 40px"></div><script>wrapper.append(list)</script>`,
  }),
);

holds(
  "the chosen option is drawn beside the field, in place of the one before",
  `${INTO_LIST} ArrowDown Enter`,
  comboboxPage({
    field: `<span id="shown">Apple</span><input id="field" role="combobox" aria-label="Fruit" aria-controls="list" readonly>`,
    commit: "shown.textContent = item.textContent; hide();",
  }),
);
