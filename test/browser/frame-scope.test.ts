/** Selectors that match a frame, or something round it. */
import { describe, expect, test } from "vitest";
import { explore, press } from "../support/browser.ts";
import { onHtml, otherOrigin, sharedServer } from "../support/server.ts";

const silent = (name: string) =>
  `<button onclick="history.pushState(null, '', '?about=${name}'); out.textContent = 'Sent to ${name}'">Ask ${name}</button><p id="out"></p>`;

const names = ({ findings }) => findings.map(({ target }) => target.name).sort();

describe.each([
  ["the page's origin", sharedServer.origin],
  ["another site", otherOrigin],
])("a frame of %s, and the frame in it,", (_, origin) => {
  const frame = (html: string, from = origin) => `<iframe title="Chat" src="${onHtml(html, from)}"></iframe>`;
  const chat = () =>
    frame(silent("sesame") + frame(`<main id="inner">${silent("sesame-seed")}</main>`, sharedServer.origin));
  const page = () => onHtml(`<main id="own"><h1>Desk</h1>${silent("Ann")}</main><aside id="chat">${chat()}</aside>`);

  test.each([
    [{ exclude: ["#chat"] }, ["Ask Ann"]],
    [{ include: ["#own"] }, ["Ask Ann"]],
    [{ include: ["#chat"] }, ["Ask sesame", "Ask sesame-seed"]],
    [{ include: ["#inner"] }, ["Ask sesame-seed"]],
  ])("are explored as %j says", async (scope, faulty) => {
    const result = await explore(page(), scope);
    expect([names(result), result.coverage.exercised, result.warnings]).toEqual([faulty, faulty.length, []]);
  });

  test("are redacted with what holds them", async () => {
    const result = await press("Tab Tab Enter Tab Enter Shift+Tab Shift+Tab Enter", page(), { redact: ["#chat"] });
    expect(names(result)).toContain("Ask Ann");
    expect(result.warnings).toEqual([]);
    expect(JSON.stringify(result)).not.toContain("sesame");
  });
});
