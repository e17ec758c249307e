import { claimsAbout } from "../../support/claims.ts";
import { comboboxPage, INTO_LIST } from "../combobox/pages.ts";

const { violated, holds } = claimsAbout("active-item-in-view");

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
