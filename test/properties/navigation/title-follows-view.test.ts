import { claimsAbout } from "../../support/claims.ts";
import { prose } from "../../support/page-parts.ts";
import { app } from "./app.ts";

const { forReview, holds, spares } = claimsAbout("title-follows-view");

forReview("a hash route keeps the title", "Tab Enter", app("outlet.firstChild.focus();"), /title stayed "Test"/);

const pushing = (url: string) => `
  <button onclick="history.pushState(null, '', '${url}'); outlet.innerHTML = '<h1 tabindex=-1>All about watering a fern in winter</h1>'; outlet.firstChild.focus()">Next</button>
  <main id="outlet">${prose}</main>`;

forReview("pushState keeps the title", "Tab Enter", pushing("/care"), /Button "Next" went to another route/);

holds(
  "the title changes a moment later",
  "Tab Enter",
  app(`outlet.firstChild.focus(); setTimeout(() => (document.title = "Fern"), 200);`),
);

spares("a query is no route", "Tab Enter", pushing("?page=2"), /All about watering/);
