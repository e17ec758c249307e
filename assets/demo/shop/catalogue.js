import { addButton } from "./basket.js";
import { planted } from "./faults.js";
import { element, icon, money } from "./markup.js";
import { choiceMenu } from "./menu.js";
import { picture, plants } from "./plants.js";
import { tabs } from "./tabs.js";

const TRAITS = { easy: "Easy to keep", shade: "Likes shade", pets: "Safe for pets" };

const ORDERS = {
  Popular: () => 0,
  "Lowest price": (a, b) => a.price - b.price,
  "Highest price": (a, b) => b.price - a.price,
};

function card(plant) {
  const root = element(`
    <li class="card">
      ${picture(plant)}
      <div class="row"><h2><a href="#/plants/${plant.id}">${plant.name}</a></h2><p>${money(plant.price)}</p></div>
      <p class="muted">${plant.blurb}</p>
    </li>`);
  root.append(addButton(plant));
  return root;
}

export function catalogueView() {
  const checkbox = ([trait, label]) => `<label><input type="checkbox" value="${trait}">${label}</label>`;
  const view = element(`
    <div>
      <h1>Plants for every windowsill</h1>
      <p class="muted">Grown slowly, potted by hand and sent out on Tuesdays.</p>
      <div class="toolbar">
        <p role="status"></p>
        <button aria-expanded="false" aria-controls="filters">${icon("filter")}Filters</button>
      </div>
      <fieldset id="filters" hidden><legend>Show only</legend>${Object.entries(TRAITS).map(checkbox).join("")}</fieldset>
      <ul class="cards"></ul>
    </div>`);
  const [status, toggle] = view.querySelector(".toolbar").children;
  const filters = view.querySelector("#filters");
  const cards = new Map(plants.map((plant) => [plant, card(plant)]));
  let order = "Popular";

  function list() {
    const wanted = [...filters.querySelectorAll(":checked")].map(({ value }) => value);
    const shown = plants.filter(({ traits }) => wanted.every((trait) => traits.includes(trait))).sort(ORDERS[order]);
    view.querySelector(".cards").replaceChildren(...shown.map((plant) => cards.get(plant)));
    const qualities = [...wanted.map((trait) => TRAITS[trait]), `${order} first`].join(", ").toLowerCase();
    status.textContent = `${shown.length} ${shown.length === 1 ? "plant" : "plants"}, ${qualities}`;
  }

  toggle.addEventListener("click", () => {
    filters.hidden = !filters.hidden;
    if (!planted("expanded-matches-region")) toggle.ariaExpanded = !filters.hidden;
  });
  filters.addEventListener("change", list);
  toggle.before(
    choiceMenu("Sort", Object.keys(ORDERS), order, (chosen) => {
      if (chosen === order) return;
      order = chosen;
      list();
    }),
  );
  list();
  return view;
}

export function plantView(plant) {
  const view = element(`
    <div class="split">
      ${picture(plant)}
      <div><h1>${plant.name}</h1><p>${money(plant.price)}</p><p class="muted">${plant.blurb}</p></div>
    </div>`);
  view.lastElementChild.append(
    addButton(plant),
    tabs("About this plant", { Care: plant.care, Size: plant.size, Pot: "Glazed clay, with a saucer to match." }),
    element(`<a class="back" href="#/">All plants</a>`),
  );
  return view;
}
