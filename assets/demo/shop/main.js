import { basketButton } from "./basket.js";
import { catalogueView, plantView } from "./catalogue.js";
import { checkoutView, messageView, reviewView } from "./checkout.js";
import { openDialog } from "./dialog.js";
import { planted } from "./faults.js";
import { element, icon } from "./markup.js";
import { plants } from "./plants.js";
import { startRouter } from "./router.js";
import { search } from "./search.js";

document.body.innerHTML = `
  <header>
    <a class="skip ${planted("focus-never-hidden") ? "" : "shows-on-focus"}" href="#main">Skip to content</a>
    <div class="offer">
      <p>Free delivery on every order this month.</p>
      <button class="quiet" aria-label="Dismiss offer">${icon("close")}</button>
    </div>
    <div class="bar">
      <a class="brand" href="#/">${icon("leaf")}Sill &amp; Stem</a>
      <button id="delivery" class="quiet" aria-haspopup="dialog">Delivery</button>
    </div>
  </header>
  <main id="main" tabindex="-1"></main>
  <footer><p>A made-up shop for trying Tabwitness. Nothing is sold, stored or sent.</p></footer>`;

const find = (selector) => document.querySelector(selector);

find(".brand").after(search());
find(".bar").append(basketButton);

find(".skip").addEventListener("click", (event) => {
  // The fragment belongs to the router.
  event.preventDefault();
  find("main").focus();
});

find(".offer button").addEventListener("click", () => {
  if (!planted("focus-survives-activation")) find(".brand").focus();
  find(".offer").remove();
});

find("#delivery").addEventListener("click", () => {
  const content = element(`
    <div>
      <p>Orders placed by Sunday leave on Tuesday, upright and snugly boxed.</p>
      <p>If a plant sulks in its first 30 days, we will send another.</p>
      <button class="primary close">Got it</button>
    </div>`);
  openDialog("Delivery and returns", content, { dropsFocus: planted("dialog-returns-focus") });
});

startRouter(find("main"), ([view, id]) => {
  const plant = view === "plants" && plants.find((candidate) => candidate.id === id);
  if (plant) return plantView(plant);
  if (view === "checkout") return checkoutView();
  if (view === "review") return reviewView();
  if (view === "thanks") return messageView("Thank you", "Your order is placed, and leaves on Tuesday.");
  return catalogueView();
});
