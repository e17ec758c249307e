import { claimsAbout } from "../../support/claims.ts";
import { onHtml } from "../../support/server.ts";
import { app } from "./app.ts";

const { forReview, holds } = claimsAbout("navigation-consistent");

const navigation = (first: string, ...names: string[]) =>
  `<nav aria-label="Site">${names.map((name) => `<a href="${name === "Fern" ? first : `/${name}`}">${name}</a> `).join("")}</nav>`;
const pages = (...second: string[]) => navigation(onHtml(navigation("/", ...second)), "Fern", "Ivy", "Moss");

forReview(
  "the next page has two links the other way round",
  "Tab Enter",
  pages("Fern", "Moss", "Ivy"),
  /"Ivy" before "Moss"/,
);

forReview(
  "a route moves a link to the front",
  "Tab Enter",
  app("bar.prepend(bar.lastChild); outlet.firstChild.focus();"),
  /"Fern" before "Moss"/,
);

holds("the next page adds a link and keeps the order", "Tab Enter", pages("Fern", "Oak", "Ivy", "Moss"));
