import { claimsAbout } from "../../support/claims.ts";
import { onHtml } from "../../support/server.ts";

const { violated, holds } = claimsAbout("focus-keeps-context");

violated(
  "focus loads another page",
  "Tab",
  () => onHtml(`<button onfocus="location = '${onHtml("<h1>Offers</h1>")}'">Offers</button>`),
  /went to another page/,
);

violated(
  "focus changes the route",
  "Tab",
  `<a href="?offers" onfocus="history.pushState(null, '', this.href); view.textContent = 'Everything is at half price until Sunday.'">Offers</a>
  <main id="view">Welcome to the shop for ferns and palms.</main>`,
  /Tabbing to link "Offers" went to another view/,
);

violated(
  "a link blurs itself to hide its outline",
  "Tab Tab",
  `<button>Buy</button><a href="/help" onfocus="this.blur()">Help</a><button>Pay</button>`,
  /Tabbing to link "Help" threw focus away/,
);

violated(
  "focus submits a form",
  "Tab",
  `<form onsubmit="return false"><button onfocus="form.requestSubmit()">Send</button></form>`,
  /submitted a form/,
);

violated("focus opens a window", "Tab", `<button onfocus="window.open('/help')">Help</button>`, /opened a window/);

holds(
  "a field's calendar opens, and calls itself modal",
  "Tab",
  `<input aria-label="Date" onfocus="box.hidden = false">
  <div id="box" role="dialog" aria-modal="true" aria-label="Calendar" hidden style="position: absolute"><button>Today</button></div>`,
);

holds(
  "a form saves itself when an edited field is left",
  'Tab "a" Tab',
  `<form onsubmit="return false" onchange="this.requestSubmit()"><input aria-label="Name"><input aria-label="Town"></form>`,
  /Town/,
);

holds("Tab goes past the end of the page", "Tab Tab", "<button>Buy</button>");

const resultsFor = (plant: string) =>
  `<h1>${plant}</h1>${[..."abcdefghijkl"].map((bed) => `<p>${plant} in bed ${bed} grows well and needs little care.</p>`).join("")}`;

holds(
  "a filter applies as its edited field is left",
  "Tab a Tab",
  `<input aria-label="Plant" onchange="history.pushState(0, '', '?plant=' + value);
    view.innerHTML = '${resultsFor("Moss")}'; said.textContent = 'Updated'">
  <button>Share</button><p id="said" role="status"></p><main id="view">${resultsFor("Fern")}</main>`,
  /Share/,
);
