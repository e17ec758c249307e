import { claimsAbout } from "../../support/claims.ts";
import { inShadow, picture, repeat } from "../../support/page-parts.ts";

const { violated, forReview, holds, excepts, spares } = claimsAbout("visible-control-exposed");

const page = (html: string) => `<main><button>First</button>${html}</main>`;

violated(
  "a button is hidden by its own attribute",
  "Tab",
  page(`<button aria-hidden="true">Share</button>`),
  /Button "Share" is on screen/,
);

violated(
  "a link in a shadow root is hidden by an ancestor of its host",
  "Tab",
  page(`<div aria-hidden="true">${inShadow("open", `<a href="/help">Help</a>`)}</div>`),
  /Link "Help" is on screen/,
);

holds(
  "a card's picture link has an exposed twin",
  "Tab",
  page(`<a href="/fern" aria-hidden="true" tabindex="-1">${picture('alt=""')}</a><a href="/fern">Fern</a>`),
);

excepts(
  "a row's check box and a tab list's arrows are drawn for the pointer",
  "Tab",
  page(`<div role="grid" aria-label="Plants"><div role="row" aria-selected="false"><div role="gridcell" tabindex="0">
      <input type="checkbox" aria-hidden="true" tabindex="-1"> Fern</div></div></div>
    <div><button aria-hidden="true" tabindex="-1">‹</button>
      <div role="tablist" aria-label="Kinds"><button role="tab" aria-selected="true">Ferns</button></div></div>`),
  "widgetPart",
);

const calendar = (more: string) =>
  page(
    `<div role="group" aria-label="February">${repeat(28, (day) => `<button tabindex="${day === 1 ? 0 : -1}">${day}</button>`)}${more}</div>`,
  );

excepts(
  "a calendar hides the days of the month before",
  "Tab",
  calendar(`<button aria-hidden="true" tabindex="-1">31</button>`),
  "otherMonth",
);

violated(
  "a calendar hides a button that is no day",
  "Tab",
  calendar(`<button aria-hidden="true" tabindex="-1">Today</button>`),
  /Button "Today" is on screen/,
);

spares(
  "the page behind a modal is hidden on purpose",
  "Tab Enter",
  `<main id="app"><button onclick="box.hidden = false; done.focus(); app.ariaHidden = true">Edit</button></main>
  <div id="box" role="dialog" aria-modal="true" aria-label="Address" hidden><button id="done">Done</button></div>`,
  /Address, dialog/,
);

violated(
  "the name of an exposed link only begins like its own",
  "Tab",
  page(`<a href="/address">Address</a><button aria-hidden="true" tabindex="-1">Add</button>`),
  /Button "Add" is on screen/,
);

holds(
  "an exposed button with the same name does the same",
  "Tab",
  page(`<p><button onclick="gift.click()">Wrap</button></p><p><input type="checkbox" id="gift" aria-label="Gift"></p>
    <div><button aria-hidden="true" tabindex="-1" onclick="gift.click()">Wrap</button></div>`),
);

violated(
  "an exposed button with the same name does something else",
  "Tab",
  page(`<p><button onclick="card.click()">Wrap</button></p><p><input type="checkbox" id="gift" aria-label="Gift"></p>
    <p><input type="checkbox" id="card" aria-label="Card"></p>
    <div><button aria-hidden="true" tabindex="-1" onclick="gift.click()">Wrap</button></div>`),
  /Button "Wrap" is on screen/,
);

forReview(
  "a drag handle is kept from screen readers, which have a button to move the row",
  "Tab",
  page(`<p><button aria-hidden="true" tabindex="-1" draggable="true">Drag</button> Fern <button>Move up</button></p>`),
  /Button "Drag" is on screen/,
);
