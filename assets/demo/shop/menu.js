import { planted } from "./faults.js";
import { element, icon } from "./markup.js";

/** A button with a menu of choices, of which one is checked. */
export function choiceMenu(label, choices, current, onChoose) {
  const root = element(`
    <div class="anchor">
      <button id="menu-button" aria-haspopup="menu" aria-expanded="false"><span></span>${icon("down")}</button>
      <div class="popup" role="menu" aria-label="${label}" hidden>
        ${choices.map((choice) => `<div role="menuitemradio" tabindex="-1">${choice}${icon("tick")}</div>`).join("")}
      </div>
    </div>`);
  const [button, menu] = root.children;
  const items = [...menu.children];

  function check(choice) {
    button.firstElementChild.textContent = `${label}: ${choice}`;
    for (const item of items) item.ariaChecked = item.textContent === choice;
  }

  function setOpen(open) {
    menu.hidden = !open;
    button.ariaExpanded = open;
  }

  function open(item = items.find(({ ariaChecked }) => ariaChecked === "true")) {
    setOpen(true);
    item.focus();
  }

  function close() {
    button.focus();
    setOpen(false);
  }

  function choose(item) {
    check(item.textContent);
    close();
    onChoose(item.textContent);
  }

  button.addEventListener("click", () => (menu.hidden ? open() : close()));
  button.addEventListener("keydown", (event) => {
    const item = { ArrowDown: items[0], ArrowUp: items.at(-1) }[event.key];
    if (!item) return;
    event.preventDefault();
    open(item);
  });
  for (const item of items) item.addEventListener("click", () => choose(item));
  menu.addEventListener("keydown", (event) => {
    const at = items.indexOf(event.target);
    const next = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) items.at(next).focus();
    else if (event.key === "Enter" || event.key === " ") choose(event.target);
    else if (event.key === "Escape" && !planted("popup-closes-on-escape")) close();
    else if (event.key === "Tab") return close();
    else return;
    event.preventDefault();
  });
  root.addEventListener("focusout", ({ relatedTarget }) => root.contains(relatedTarget) || setOpen(false));
  check(current);
  return root;
}
