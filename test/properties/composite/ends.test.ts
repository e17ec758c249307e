import { claimsAbout } from "../../support/claims.ts";

const { forReview, holds, spares } = claimsAbout("composite-ends");

const widget = (role: string, item: string, more = "") => `<div role="${role}" aria-label="Plants" ${more}>
  <div role="${item}" tabindex="0">Fern</div><div role="${item}" tabindex="-1">Moss</div></div>`;
const grid = (cell: string) =>
  `<table role="grid" aria-label="Stock"><tr>${cell}<td tabindex="-1">Moss</td></tr></table>`;

forReview("a tree has no End", "Tab End", widget("tree", "treeitem"), /End did nothing in tree "Plants"/);
forReview("a grid has no End", "Tab End", grid('<td tabindex="0">Fern</td>'), /grid "Stock"/);
forReview(
  "a slider has no Home",
  "Tab Home",
  '<div role="slider" tabindex="0" aria-label="Shade" aria-valuenow="40">40</div>',
  /Home did nothing in slider "Shade", where it should have gone to the start/,
);
holds("End goes to the last item", "Tab End", widget("tree", "treeitem", 'onkeydown="this.lastChild.focus()"'));
spares("the keys are optional in a tab list", "Tab End", widget("tablist", "tab"), /Fern, tab/);
spares(
  "the keys move a caret",
  "Tab End",
  grid('<td tabindex="-1"><input aria-label="Count"></td>'),
  /Count, text field/,
);
