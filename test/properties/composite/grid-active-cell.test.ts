import { claimsAbout } from "../../support/claims.ts";
import { DAYS, gridPage } from "./grids.ts";

const { violated, holds, spares, excepts } = claimsAbout("grid-active-cell");

const BUTTON = "<button>Today</button>";
const grid = (attributes = "", rows = DAYS) =>
  `<table id="days" role="grid" aria-label="March" ${attributes}>${rows}</table>`;

violated("no cell is a Tab stop", "Tab", BUTTON + grid(), /Grid "March" has no Tab stop and no active cell/);

violated(
  "the active cell does not exist",
  "Tab",
  BUTTON + grid(`tabindex="0" aria-activedescendant="gone"`),
  /aria-activedescendant that leads to no exposed cell/,
);

violated(
  "turning the month leaves it without its Tab stop",
  "Tab Enter",
  `<button onclick="grid.tBodies[0].innerHTML = april.innerHTML">Next</button>${gridPage()}<template id="april">${DAYS}</template>`,
  /has no Tab stop/,
);

holds("one cell is the roving stop", "Tab", gridPage());

holds(
  "it names its active cell",
  "Tab",
  grid(`tabindex="0" aria-activedescendant="first"`, DAYS.replace("<td", `<td id="first"`)),
);

spares(
  "its combobox drives it",
  "Tab",
  `<input role="combobox" aria-label="Date" aria-haspopup="grid" aria-expanded="true" aria-controls="days">${grid()}`,
  /Date, combobox/,
);

spares(
  "an empty grid has nothing to reach",
  "Tab",
  BUTTON + grid("", `<tr><td colspan="3">No days</td></tr>`),
  /Today/,
);

spares("a plain table is only read", "Tab", `${BUTTON}<table>${DAYS}</table>`, /Today/);

const LOADING = `<button onclick="plants.ariaBusy = false">Stop</button>
  <table id="plants" role="grid" aria-label="Plants" aria-busy="true"><tr><td>Loading</td><td>Loading</td></tr></table>`;

excepts("the grid holds placeholders while it loads", "Tab", LOADING, "loading");

violated("the grid has no Tab stop once it has loaded", "Tab Enter", LOADING, /no Tab stop/);
