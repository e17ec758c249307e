import { claimsAbout } from "../../support/claims.ts";
import { prose } from "../../support/page-parts.ts";
import { app } from "./app.ts";

const { violated, forReview, holds, spares } = claimsAbout("view-change-orients");

violated(
  "a link in the navigation swaps the view in silence",
  "Tab Enter",
  app(),
  /Link "Fern" replaced the main content.*stayed where it was/,
);

violated(
  "the old view goes only after the new one has slid in beside it",
  "Tab Enter",
  `<button onclick="this.onclick = null; outlet.insertAdjacentHTML('beforeend', '<p>Water it once a week, and keep it away from the radiator.</p>');
    setTimeout(() => outlet.firstChild.remove(), 1200)">Next</button><main id="outlet">${prose}</main>`,
  /Button "Next" replaced the main content/,
);

forReview(
  "the only cue is a polite region that arrives already filled",
  "Tab Enter",
  app(`document.body.insertAdjacentHTML("beforeend", "<p role=status>Fern</p>");`),
  /replaced the main content/,
);

holds(
  "focus enters the new view after a transition",
  "Tab Enter",
  app("setTimeout(() => outlet.firstChild.focus(), 300);"),
);

holds("the new view is announced", "Tab Enter", app(`live.textContent = "Fern";`));

forReview(
  "the link of a route only becomes current",
  "Tab Enter",
  app(`link.ariaCurrent = "page";`),
  /stayed where it was/,
);

holds(
  "a tab stays and becomes selected",
  "Tab Enter",
  app(`link.ariaSelected = "true";`).replace("<a ", `<a role="tab" `),
);

spares(
  "a message that replaces another is no new view",
  "Tab Enter",
  `<main>${prose}<button onclick="out.innerHTML = '<p>Your plant has been added to the basket</p>'">Add</button>
    <div id="out"><p>There is nothing in your basket yet</p></div></main>`,
  /has been added/,
);

const withPopup = (opens: string) => `<main><div><button onclick="list.hidden = false; ${opens}">More</button></div>
  <div id="list" hidden style="position: absolute; background: white; border: solid">
    <button onclick="list.hidden = true; info.hidden = false">Show the details of this page</button><br>
    <button>Make a copy of this page in another notebook</button><br><button>Export this page as a file to keep</button><br>
    <button>Open this page in a window of its own</button><br><button>Close all the pages other than this one</button></div>
  <p>Ferns like shade.</p><p id="info" hidden>Written in May, changed in June, and read by twelve people since.</p></main>`;
const POPUP_CLOSED = /"open","from":"true"/;

spares(
  "a long popup with no role closes, and a panel opens in a short page",
  "Tab Enter Tab Enter",
  withPopup(""),
  POPUP_CLOSED,
);

spares(
  "that popup's button is rendered again as it opens",
  "Tab Enter Tab Tab Enter",
  withPopup("this.replaceWith(this.cloneNode(true))"),
  POPUP_CLOSED,
);
