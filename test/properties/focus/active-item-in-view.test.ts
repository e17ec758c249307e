import { claimsAbout } from "../../support/claims.ts";
import { comboboxPage, INTO_LIST } from "../combobox/pages.ts";

const { violated, holds, spares } = claimsAbout("active-item-in-view");

const years = (scroll: string, style = "") =>
  comboboxPage({
    options: Array.from({ length: 12 }, (_, i) => `<li>${2000 + i}</li>`).join(""),
    listStyle: `height: 75px; line-height: 25px; overflow: auto; ${style}`,
    expose: `field.setAttribute("aria-activedescendant", item.id); ${scroll}`,
  });

violated("the list never scrolls", INTO_LIST, years(""), /went to option "2003", which stayed out of sight/);

holds(
  "the list scrolls smoothly, a moment after the key",
  INTO_LIST,
  years(`setTimeout(() => item.scrollIntoView({ block: "nearest" }), 50)`, "scroll-behavior: smooth"),
);

const inShortForm = (position: string) => `<div style="height: 70px; overflow: auto">
  <input role="combobox" aria-label="Year" aria-expanded="true" aria-controls="list"
    onkeydown="if (event.key === 'ArrowDown' && at < 7) this.setAttribute('aria-activedescendant', 'year' + ++at)">
  <div id="list" role="listbox" aria-label="Years" style="position: ${position}; background: white">
    ${Array.from({ length: 8 }, (_, i) => `<div role="option" id="year${i}">${2000 + i}</div>`).join("")}</div>
  <p style="height: 300px"></p></div><script>let at = -1</script>`;
const FIVE_DOWN = `Tab ${"ArrowDown ".repeat(5)}`;

spares("the list floats free of the form that scrolls", FIVE_DOWN, inShortForm("fixed"), /2004/);
violated("the list is in the form that scrolls", FIVE_DOWN, inShortForm("static"), /stayed out of sight/);
