import { planted } from "./faults.js";
import { element } from "./markup.js";

/** `texts` maps each tab's name to its panel's text. */
export function tabs(label, texts) {
  const names = Object.keys(texts);
  const tab = (name) => `<button role="tab" id="tab-${name}" aria-controls="panel-${name}">${name}</button>`;
  const panel = (name) =>
    `<div role="tabpanel" id="panel-${name}" aria-labelledby="tab-${name}" tabindex="0">${texts[name]}</div>`;
  const root = element(`
    <div class="tabs">
      <div role="tablist" aria-label="${label}">${names.map(tab).join("")}</div>
      ${names.map(panel).join("")}
    </div>`);
  const [list, ...panels] = root.children;
  const buttons = [...list.children];

  function select(chosen) {
    for (const [index, button] of buttons.entries()) {
      button.ariaSelected = button === chosen;
      button.tabIndex = button === chosen ? 0 : -1;
      panels[index].hidden = button !== chosen;
    }
  }

  for (const button of buttons) button.addEventListener("click", () => select(button));
  list.addEventListener("keydown", (event) => {
    const at = buttons.indexOf(event.target);
    const next = { ArrowRight: (at + 1) % buttons.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined || planted("composite-arrows")) return;
    event.preventDefault();
    select(buttons.at(next));
    buttons.at(next).focus();
  });
  select(buttons[0]);
  return root;
}
