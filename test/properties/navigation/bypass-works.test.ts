import { claimsAbout } from "../../support/claims.ts";

const { violated, holds, spares } = claimsAbout("bypass-works");

const page = (attributes: string, main = 'id="content"') => `
  <a href="#content" ${attributes}>Skip</a><nav><a href="/">Home</a></nav><main ${main}><a href="/fern">Fern</a></main>`;

violated(
  "a script takes the link over and only scrolls",
  "Tab Enter",
  page(`onclick="event.preventDefault(); content.scrollIntoView()"`),
  /next Tab went to link "Home"/,
);

violated("the fragment names nothing", "Tab Enter", page("", ""), /After link "Skip"/);

holds("the target is not focusable, and the browser moves its starting point", "Tab Enter", page(""));

holds(
  "a script moves focus after a smooth scroll",
  "Tab Enter",
  page(`onclick="event.preventDefault(); setTimeout(() => content.focus(), 300)"`, 'id="content" tabindex="-1"'),
);

spares(
  "the link of the tab that is already shown is no skip link",
  "Tab Enter Tab",
  `<ul onclick="event.preventDefault()"><li><a href="#sizes">Sizes</a></li><li><a href="#care">Care</a></li></ul>
  <div id="sizes">Small and large</div><div id="care" hidden>Water weekly</div>`,
  /Care, link/,
);
