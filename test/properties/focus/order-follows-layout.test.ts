import { expect, test } from "vitest";
import { findingId } from "../../../src/core/properties/monitors.ts";
import { claimsAbout } from "../../support/claims.ts";
import { repeat } from "../../support/page-parts.ts";

const { forReview, holds, excepts, spares } = claimsAbout("tab-order-follows-layout");

const links = (count: number) =>
  repeat(count, (n) => `<a href="/${n}" style="display: block">${"ABCD"[n - 1]} page</a>`);
const row = (style: string, html: string) => `<div style="display: flex; gap: 9px; ${style}">${html}</div>`;
const fields = "<label>Name <input></label><label>Town <input></label>";
const lap = "Tab ×6";

forReview(
  "a reversed row is one finding",
  "Tab ×3",
  row("flex-direction: row-reverse", links(3)),
  /link "A page" before link "B page", which comes first on the screen/,
);
forReview(
  "fields are stacked from the bottom",
  "Tab Tab",
  row("flex-direction: column-reverse", fields),
  /"Name" before/,
);
forReview(
  "a submit button is ahead of its fields",
  lap,
  `<form><button>Send</button>${fields}</form>`,
  /a field of the form/,
);
forReview(
  "tabindex jumps the reading order",
  lap,
  `${links(2)}<button tabindex="1">Help</button>`,
  /"Help" before link "A page"/,
);
holds("the submit button is last", lap, `<form>${fields}<button>Send</button></form>`, /Send/);
holds("the text runs from right to left", "Tab Tab", row("direction: rtl", links(2)));
holds("Tab goes up to the next column", "Tab ×4", `<div style="columns: 2">${links(4)}</div>`, /C page/);
holds(
  "reading-flow follows the reversed row",
  "Tab Tab",
  row("flex-direction: row-reverse; reading-flow: flex-visual", links(2)),
);
excepts(
  "the main button of two comes first",
  "Tab Tab",
  row("flex-direction: row-reverse", "<button>Save</button><button>Cancel</button>"),
  "reversedButtons",
);
excepts(
  "a skip link shows at the far end",
  "Tab Tab",
  `${row("", `<a href="#text" style="order: 1">Skip</a>${links(1)}`)}<main id="text">Ferns</main>`,
  "skipLink",
);
spares(
  "a search box has its button first",
  lap,
  "<form><button>Search</button><label>Name <input></label></form>",
  /Name, text field/,
);

test("its findings keep the ids that they had under journey-tab-order", () => {
  expect(findingId("tab-order-follows-layout", "abc")).toBe(findingId("journey-tab-order", "abc"));
});

holds(
  "a caption lies on the picture that is linked before it",
  "Tab Tab",
  `<div style="position: relative"><a href="/tour"><svg role="img" aria-label="Coast" width="300" height="200"></svg></a>
  <a href="/book" style="position: absolute; left: 20px; top: 100px">Book</a></div>`,
);
