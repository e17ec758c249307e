import { claimsAbout } from "../../support/claims.ts";
import { FLOATING } from "./pages.ts";

const { violated, holds, spares } = claimsAbout("menu-can-be-entered");

const page = ({ onOpen = "", onKey = "", style = FLOATING, tabindex = -1 } = {}) => `
  <button id="add" aria-haspopup="menu" aria-expanded="false">Add</button><button>Help</button>
  <div id="menu" role="menu" aria-label="Kinds" hidden style="${style}">
    <div id="note" role="menuitem" tabindex="${tabindex}">Note</div></div>
  <script>
    let openings = 0;
    const show = (open) => { menu.hidden = !open; add.ariaExpanded = open; };
    add.onclick = () => { show(true); openings++; ${onOpen} };
    add.onkeydown = (event) => { if (!menu.hidden) { ${onKey} } };
    onkeydown = (event) => { if (event.key === "Escape") { show(false); add.focus(); } };
  </script>`;

const entersOn = (key: string) => ({ onKey: `if (event.key === "${key}") { event.preventDefault(); note.focus(); }` });

violated("no key leads in", "Tab Enter", page(), /button "Add" when it opened menu "Kinds"/);
violated(
  "a menu in the flow takes focus only the first time",
  "Tab Enter Escape Enter",
  page({ style: "", onOpen: "if (openings === 1) note.focus();" }),
  /none of ArrowDown, ArrowRight and Tab/,
);
holds("ArrowDown leads in", "Tab Enter", page(entersOn("ArrowDown")));
holds("the arrow to the side leads in", "Tab Enter", page(entersOn("ArrowRight")));
holds("a script leads Tab in", "Tab Enter", page(entersOn("Tab")));
spares("its item is a Tab stop", "Tab Enter Tab Tab", page({ tabindex: 0 }), /Note, menu item/);

const RIGHT_TO_LEFT = `<script>add.dir = "rtl"</script>`;

holds(
  "the button reads right to left, and its menu does not",
  "Tab Enter",
  page(entersOn("ArrowLeft")) + RIGHT_TO_LEFT,
);
violated("no key leads in from right to left", "Tab Enter", page() + RIGHT_TO_LEFT, /ArrowDown, ArrowLeft and Tab/);

spares(
  "each item holds a control that is disabled",
  "Tab Enter ArrowDown ArrowRight Tab",
  page().replace(' tabindex="-1">Note<', '><a href="#" tabindex="-1" aria-disabled="true">Note</a><'),
  /menu \\"Kinds/,
);
