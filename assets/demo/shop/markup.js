/** For the shop's own markup only: what a visitor types is set as text. */
export function element(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return template.content.firstElementChild;
}

const ICONS = {
  close: "M6 6l12 12M18 6 6 18",
  down: "m6 9 6 6 6-6",
  filter: "M4 7h16M7 12h10M10 17h4",
  basket: "M4 9h16l-2 11H6zM9 9l3-6 3 6",
  leaf: "M5 19C4 9 10 4 20 4c0 10-5 16-15 15zm0 0 8-8",
  tick: "m5 12 5 5 9-10",
};

export const icon = (name) =>
  `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;

export const money = (pounds) => `£${pounds.toFixed(2)}`;
