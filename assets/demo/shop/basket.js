import { openDialog } from "./dialog.js";
import { planted } from "./faults.js";
import { element, icon, money } from "./markup.js";
import { plants } from "./plants.js";

/** How many of each plant. It starts with one, so that the checkout can be tried at once. */
export const basket = new Map([[plants[1], 1]]);

export const basketButton = element(
  `<button id="basket" class="primary" aria-haspopup="dialog">${icon("basket")}<span></span></button>`,
);

export const total = () => [...basket].reduce((sum, [{ price }, count]) => sum + price * count, 0);

export function showCount() {
  basketButton.lastElementChild.textContent = `Basket (${[...basket.values()].reduce((a, b) => a + b, 0)})`;
}

export function addButton(plant) {
  const root = element(`
    <div class="add">
      <button aria-label="Add to basket: ${plant.name}">Add to basket</button>
      <p class="note" ${planted("change-announced") ? "" : 'role="status"'}></p>
    </div>`);
  const [button, note] = root.children;
  button.addEventListener("click", () => {
    basket.set(plant, (basket.get(plant) ?? 0) + 1);
    note.textContent = `Added. You have ${basket.get(plant)}.`;
    showCount();
  });
  return root;
}

function basketContents() {
  const root = element(`
    <div>
      <ul class="lines"></ul>
      <p role="status" tabindex="-1"></p>
      <a class="primary" href="#/checkout" data-return-to="#basket">Go to checkout</a>
    </div>`);
  const [lines, status, checkout] = root.children;

  function showTotal() {
    status.textContent = basket.size > 0 ? `Total: ${money(total())}` : "Your basket is empty.";
    checkout.hidden = lines.hidden = basket.size === 0;
  }

  for (const [plant, count] of basket) {
    const line = element(`
      <li><span>${count} × ${plant.name}</span><span>${money(count * plant.price)}</span>
        <button class="quiet" aria-label="Remove ${plant.name}">Remove</button>
      </li>`);
    line.lastElementChild.addEventListener("click", () => {
      status.focus();
      basket.delete(plant);
      line.remove();
      showTotal();
      showCount();
    });
    lines.append(line);
  }
  showTotal();
  return root;
}

basketButton.addEventListener("click", () =>
  openDialog("Your basket", basketContents(), {
    className: "drawer",
    unnamedClose: planted("has-name"),
    ignoresEscape: planted("dialog-closes-on-escape"),
  }),
);
showCount();
