import { claimsAbout } from "../../support/claims.ts";
import { onHtml } from "../../support/server.ts";

const { violated, holds, spares } = claimsAbout("focus-survives-activation");

const page = (onClick: string) =>
  `<h1 id="title" tabindex="-1">Basket</h1><p id="row"><button onclick="${onClick}">Refresh</button></p>`;

violated(
  "the button is rendered again, in a frame",
  "Tab Enter",
  () => onHtml(`<iframe title="Basket" src="${onHtml(page("row.innerHTML += ''"))}"></iframe>`),
  /After Enter on button "Refresh", it was removed or hidden, and focus was left on the page body/,
);

violated("the button is disabled", "Tab Space", page("this.disabled = true"), /it was disabled/);

violated(
  "its row fades out with focus in it",
  "Tab Enter",
  page("row.style = 'opacity: 0; transition: opacity 0.2s'"),
  /focus was left on something hidden/,
);

const inlineEditor = (
  onCancel: string,
) => `<button id="edit" onclick="field.hidden = false; field.focus()">Rename</button>
  <input id="field" aria-label="Name" hidden onkeydown="if (event.key === 'Escape') { this.hidden = true; ${onCancel} }">`;

violated("Escape cancels an inline editor", "Tab Enter Escape", inlineEditor(""), /After Escape on text field "Name"/);

holds("a cancelled editor gives focus back", "Tab Enter Escape", inlineEditor("edit.focus()"));

holds("focus moves to a heading", "Tab Enter", page("row.remove(); document.querySelector('h1').focus()"));

holds(
  "focus is put back after a busy spell",
  "Tab Enter",
  page(
    "this.disabled = true; setTimeout(() => { row.innerHTML = '<button>Refresh</button>'; row.firstChild.focus(); }, 1200)",
  ),
);

spares(
  "another page loads",
  "Tab Enter",
  () => onHtml(`<a href="${onHtml("<button>Pay</button>")}">Basket</a>`),
  /"Enter".*document/,
);

spares(
  "a same-page link leaves focus nowhere",
  "Tab Enter Tab",
  `<a href="#end">To the end</a><button>Buy</button><h2 id="end">End</h2><button>Pay</button>`,
  /Pay, button/,
);

spares(
  "Enter in a search field clicks its result, which is a link to a part of the page",
  "Tab Enter",
  `<input aria-label="Search" onkeydown="if (event.key === 'Enter') { result.click(); found.textContent = 'Water' }">
  <a id="result" href="#water" tabindex="-1">Water</a><p id="found" role="status"></p><h2 id="water">Watering</h2>`,
  /"Enter",\["Water"\]/,
);
