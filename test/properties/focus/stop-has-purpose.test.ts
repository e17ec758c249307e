import { claimsAbout } from "../../support/claims.ts";

const { forReview, holds, excepts, spares } = claimsAbout("tab-stop-has-purpose");

forReview(
  "a box of text is a stop",
  "Tab Enter",
  '<div tabindex="0">Open daily</div>',
  /<div> "Open daily" is a Tab stop/,
);
holds(
  "an arrow does something",
  "Tab Enter",
  `<div tabindex="0" onkeydown="if (event.key === 'ArrowRight') this.textContent = 'Photo 2'">Photo 1</div>`,
);
excepts("it scrolls", "Tab Enter", '<pre tabindex="0" style="overflow: auto">npm test</pre>', "scroller");
excepts(
  "it has a tooltip",
  "Tab Enter",
  `<span tabindex="0" onfocus="tip.hidden = false">VAT</span>
  <div id="tip" role="tooltip" hidden style="position: absolute">Value added tax</div>`,
  "tooltip",
);
spares(
  "a tab panel, an article of a feed and a focus guard are stops by design",
  "Tab Enter Tab Enter Tab Enter",
  `<div role="tabpanel" aria-label="Ferns" tabindex="0">Shade</div>
  <div role="feed" aria-label="News"><article aria-label="Frost" tabindex="0">Cold</article></div><span tabindex="0"></span>`,
  /Frost, article/,
);
