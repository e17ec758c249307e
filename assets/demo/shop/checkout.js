import { basket, showCount, total } from "./basket.js";
import { planted } from "./faults.js";
import { element, icon, money } from "./markup.js";
import { goTo } from "./router.js";

const FIELDS = [
  { id: "name", label: "Full name", type: "text", autocomplete: "name", error: "Enter your name." },
  { id: "email", label: "Email", type: "email", autocomplete: "email", error: "Enter an email like jo@example.com." },
  { id: "address", label: "Address", type: "text", autocomplete: "address-line1", error: "Enter your address." },
];

/** What the form held when it was last accepted. It never leaves the page. */
let details;

const field = ({ id, label, type, autocomplete, error }) => `
  <div class="field">
    <label for="${id}">${label}</label>
    <input id="${id}" name="${id}" type="${type}" autocomplete="${autocomplete}" required>
    <p class="error" id="${id}-error" hidden>${error}</p>
  </div>`;

const summary = () => `
  <section class="summary" aria-labelledby="summary-title">
    <h2 id="summary-title">Your order</h2>
    <ul class="lines">
      ${[...basket].map(([{ name, price }, count]) => `<li><span>${count} × ${name}</span>${money(price * count)}</li>`).join("")}
    </ul>
    <p>Total: ${money(total())}, with free delivery.</p>
  </section>`;

export const messageView = (title, text) =>
  element(`<div><h1>${title}</h1><p>${text}</p><a class="back" href="#/">All plants</a></div>`);

function markValidity(control, valid) {
  const error = document.getElementById(`${control.id}-error`);
  error.hidden = valid;
  control.ariaInvalid = !valid;
  if (valid) control.removeAttribute("aria-describedby");
  else if (!planted("rejection-explained")) control.setAttribute("aria-describedby", error.id);
}

export function checkoutView() {
  if (basket.size === 0) return messageView("Checkout", "Your basket is empty.");
  const view = element(`
    <div class="split">
      <form novalidate>
        <h1>Checkout</h1>
        <p class="muted">We need all of these to deliver your plants.</p>
        ${FIELDS.map(field).join("")}
        <div class="field">
          <div id="terms" class="tickbox" role="checkbox" aria-checked="false" aria-required="true"
            ${planted("control-reachable") ? "" : 'tabindex="0"'}>${icon("tick")}I accept the terms of sale</div>
          <p class="error" id="terms-error" hidden>Accept the terms to continue.</p>
        </div>
        <button id="continue" class="primary">Continue</button>
        <p class="error" role="alert"></p>
      </form>
      ${summary()}
    </div>`);
  const form = view.firstElementChild;
  const terms = form.querySelector("#terms");
  for (const { id } of FIELDS) form.elements[id].value = details?.get(id) ?? "";

  terms.addEventListener("click", () => {
    terms.ariaChecked = terms.ariaChecked !== "true";
  });
  terms.addEventListener("keydown", (event) => {
    if (event.key !== " ") return;
    event.preventDefault();
    terms.click();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const controls = [...form.querySelectorAll("input"), terms];
    const invalid = controls.filter((control) => !(control.validity?.valid ?? control.ariaChecked === "true"));
    for (const control of controls) markValidity(control, !invalid.includes(control));
    if (invalid.length > 0) {
      form.querySelector("[role=alert]").textContent = `${invalid.length} of ${controls.length} still to put right.`;
      return invalid[0].focus();
    }
    details = new FormData(form);
    goTo("#/review", "#continue");
  });
  return view;
}

export function reviewView() {
  if (!details || basket.size === 0) return checkoutView();
  const view = element(`
    <div class="split">
      <div><h1>Check your order</h1><p></p><button class="primary">Place order</button></div>
      ${summary()}
    </div>`);
  view.querySelector("p").textContent = `We will deliver to ${details.get("name")}, ${details.get("address")}.`;
  view.querySelector("button").addEventListener("click", () => {
    basket.clear();
    showCount();
    goTo("#/thanks");
  });
  return view;
}
