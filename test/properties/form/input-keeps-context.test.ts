import { claimsAbout } from "../../support/claims.ts";
import { repeat } from "../../support/page-parts.ts";
import { onHtml } from "../../support/server.ts";

const { violated, forReview, holds } = claimsAbout("input-keeps-context");

const select = (onChange: string) =>
  `<label>Language <select onchange="${onChange}"><option>English</option><option>Norsk</option></select></label>`;
const leaves = () => `location.href = '${onHtml("<h1>Hei</h1>")}'`;

violated("an arrow in a list goes to another page", "Tab ArrowDown", select(leaves()), /went to another page/);

violated(
  "an arrow in a list sends focus to the next field",
  "Tab ArrowDown",
  `${select("city.focus()")}<input id="city" aria-label="City">`,
  /moved focus to text field "City"/,
);

violated(
  "typing renders the field again and drops focus",
  'Tab "a"',
  `<p oninput="this.innerHTML = this.innerHTML"><input aria-label="Search"></p>`,
  /dropped focus on the page body/,
);

forReview(
  "instructions come before the list",
  "Tab ArrowDown",
  `<div><p>Choosing a language takes you to that edition at once.</p>${select(leaves())}</div>`,
  /went to another page/,
);

holds(
  "the boxes of a one-time code pass focus on",
  'Tab "1" "2"',
  repeat(3, (box) => `<input aria-label="Digit ${box}" maxlength="1" oninput="this.nextElementSibling.focus()">`),
  /Digit 1/,
);

holds(
  "a radio group filters results and notes that in the address",
  "Tab ArrowDown",
  `<div onchange="history.replaceState(null, '', '?size=2')">${repeat(2, (size) => `<input type="radio" name="size" aria-label="Size ${size}">`)}</div>`,
);
