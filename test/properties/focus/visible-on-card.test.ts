import { claimsAbout } from "../../support/claims.ts";

const { violated, holds } = claimsAbout("focus-visible");

const card = (css: string) => `<style>article { position: relative; width: 900px; height: 420px; padding: 60px }
  a { outline: none } ${css}</style><article><h2><a href="/story">Story</a></h2><p>Ferns like shade.</p></article>`;
const BORDER = "article { border: 2px solid #ccc }";

holds("a large card has the outline", "Tab", card("article:focus-within { outline: 3px solid navy }"));
holds("a large card's border changes", "Tab", card(`${BORDER} article:focus-within { border-color: navy }`));
holds(
  "the link stretches a ring over a large card",
  "Tab",
  card(`a::after { content: ""; position: absolute; inset: 0 } a:focus::after { outline: 3px solid navy }`),
);
violated("a large card's border stays as it is", "Tab", card(BORDER), /"Story" looks exactly the same/);

const SPINNER = `${BORDER} @keyframes turn { to { rotate: 360deg } }
  p::after { content: ""; position: absolute; right: 8px; bottom: 8px; width: 30px; height: 30px;
    border: 4px solid #ccc; border-top-color: black; animation: turn 7s linear infinite }`;

violated("a spinner turns in a far corner of a large card", "Tab", card(SPINNER), /"Story" looks exactly the same/);
holds("a large card with a spinner is tinted", "Tab", card(`${SPINNER} article:focus-within { background: #cde }`));
