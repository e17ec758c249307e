import { planted } from "./faults.js";
import { element } from "./markup.js";
import { plants } from "./plants.js";
import { goTo } from "./router.js";

export function search() {
  const root = element(`
    <div class="search" role="search">
      <label for="search">Find a plant</label>
      <div class="anchor">
        <input id="search" role="combobox" autocomplete="off" aria-autocomplete="list" aria-expanded="false"
          aria-controls="suggestions">
        <div class="popup" id="suggestions" role="listbox" aria-label="Suggestions" hidden></div>
      </div>
      <p class="note" role="status"></p>
    </div>`);
  const [input, list] = root.querySelector(".anchor").children;
  const status = root.querySelector(".note");
  const active = () => list.querySelector(".active");

  function activate(chosen) {
    for (const option of list.children) option.classList.toggle("active", option === chosen);
    if (planted("combobox-active-option")) return;
    for (const option of list.children) option.ariaSelected = option === chosen;
    if (chosen) input.setAttribute("aria-activedescendant", chosen.id);
    else input.removeAttribute("aria-activedescendant");
  }

  function setOpen(open) {
    list.hidden = !open;
    input.ariaExpanded = open;
    activate(undefined);
  }

  function suggest() {
    const matches = plants.filter(({ name }) => name.toLowerCase().includes(input.value.trim().toLowerCase()));
    list.innerHTML = matches.map(({ id, name }) => `<div role="option" id="${id}">${name}</div>`).join("");
    const message = matches.length > 0 ? "" : "No plant by that name.";
    if (status.textContent !== message) status.textContent = message;
    setOpen(matches.length > 0);
  }

  function choose(option) {
    input.value = option.textContent;
    setOpen(false);
    goTo(`#/plants/${option.id}`, "#search");
  }

  input.addEventListener("input", suggest);
  input.addEventListener("blur", () => setOpen(false));
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape") setOpen(false);
    if (event.key === "Enter" && active()) choose(active());
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    if (list.hidden) suggest();
    if (event.key === "ArrowDown") activate(active()?.nextElementSibling ?? list.firstElementChild);
    else activate(active()?.previousElementSibling ?? list.lastElementChild);
  });
  // Focus stays in the field, whose blur would close the list before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", ({ target }) => target.role === "option" && choose(target));
  return root;
}
