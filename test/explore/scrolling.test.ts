/** Content that is rendered only once the page has been scrolled to it. */
import { expect, test } from "vitest";
import { whyIncomplete } from "../../src/core/findings/verdict.ts";
import { explore } from "../support/browser.ts";
import { onHtml, startServer } from "../support/server.ts";
import { actionsOf, keysOf, onlyViolation, vanishing, violations } from "./pages.ts";

const GAP = `<p style="height: 1800px">A long report.</p>`;
const onceInView = (script: string) =>
  `<script>new IntersectionObserver(async ([{ isIntersecting }], observer) => {
    if (!isIntersecting) return;
    observer.disconnect();
    ${script}
  }).observe(late)</script>`;

test("a section that is fetched as it comes into view is explored, and its witness scrolls to it", async () => {
  const server = await startServer({
    "/part": (_, response) => response.end(vanishing("Archive")),
    "/": `<main><h1>Report</h1><a href="#top">Top</a>${GAP}<div id="late" style="min-height: 9px"></div></main>
      ${onceInView(`late.innerHTML = await (await fetch("/part")).text()`)}`,
  });
  const finding = onlyViolation(await explore(server.url("/")));
  expect(finding).toMatchObject({ property: "focus-survives-activation", confirmation: "replayed" });
  expect(keysOf(finding)).toMatch(/^Tab( PageDown)+ Tab (Enter|Space)$/);
});

test("the main part of an application is scrolled where it has a box of its own", async () => {
  const result = await explore(
    onHtml(`<nav><a href="#home">Home</a></nav>
      <main style="height: 400px; overflow: auto"><h1>Report</h1><a href="#top">Top</a>${GAP}<div id="late"></div></main>
      <script>document.querySelector("main").onscroll = ({ target }) => {
        if (target.scrollTop > 1200 && !late.firstChild) late.innerHTML = "<button></button>";
      }</script>`),
  );
  expect(onlyViolation(result).property).toBe("has-name");
});

test("a list that renders only the rows in view, under a fixed header, is no fault and has an end", async () => {
  const result = await explore(
    onHtml(`<style>html { scroll-padding-top: 70px }</style>
      <header style="position: fixed; inset: 0 0 auto; height: 50px; z-index: 1; background: #fff"><a href="#home">Home</a></header>
      <main style="margin-top: 60px"><h1>Orders</h1><a href="#help">Help</a><div id="list" style="position: relative; height: 2400px"></div></main>
      <script>
        const draw = () => {
          const first = Math.max(Math.floor(scrollY / 200) - 2, 0);
          for (let i = 0; i < 12; i++) {
            const row = document.getElementById("row" + i);
            if (i < first || i > first + 8) row?.remove();
            else if (!row) {
              const html = '<p id="row' + i + '" style="position: absolute; top: ' + i * 200 + 'px"><a href="#' + i + '">Order ' + i + "</a></p>";
              const later = [...list.children].find(({ id }) => id.slice(3) > i);
              later ? later.insertAdjacentHTML("beforebegin", html) : list.insertAdjacentHTML("beforeend", html);
            }
          }
        };
        addEventListener("scroll", draw);
        draw();
      </script>`),
  );
  expect(violations(result)).toEqual([]);
  expect(whyIncomplete(result)).toBeUndefined();
});

test("PageDown is not pressed in a field that has focus from the load", async () => {
  const result = await explore(
    onHtml(`<main><h1>Sound</h1><input type="range" aria-label="Volume" autofocus>${GAP}</main>
      <script>addEventListener("scroll", () => {})</script>`),
  );
  expect(result.stats.stoppedBecause).toBe("complete");
  expect(actionsOf(result).filter((action) => action.startsWith("PageDown"))).toEqual([]);
});
