import { expect, test } from "vitest";
import { EMPTY_BASELINE, knownFindings, printBaseline, readBaseline } from "../../src/core/findings/gate/baseline.ts";
import { applyGate } from "../../src/core/findings/gate/gate.ts";
import { updateBaseline } from "../../src/core/findings/gate/update-baseline.ts";
import { aReport } from "../findings/builders.ts";
import { KEYS_OF_THE_PAGE, press, run } from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { dialog, icon, list, main } from "./pages.ts";

const HEADER = `<header>${icon("menu")}</header>`;
const rows = (...names: string[]) =>
  `<section aria-label="Fruit">${list(names.map((name) => name + icon(name)))}</section>`;
const dialogs = (paymentIsDeaf: boolean) =>
  list([dialog("Help", { deaf: true }), dialog("Payment", { deaf: paymentIsDeaf })]);
const latest = (title: string) => `<p>${dialog("Latest order", { title, deaf: true })}</p>`;

test("a baseline keeps passing as data changes, and fails each new instance of a fault that it knows", async () => {
  const server = await startServer();
  async function reportOf(pages: Record<string, string>, baseline = EMPTY_BASELINE) {
    Object.assign(server.routes, pages);
    const runs = [];
    for (const url of Object.keys(pages).map(server.url)) {
      runs.push(
        await run(url, { kind: "explore", known: knownFindings(baseline, url) }, { disabled: KEYS_OF_THE_PAGE }),
      );
    }
    return aReport(...runs);
  }
  const first = await reportOf({
    "/": HEADER + main(icon("print"), rows("Figs"), dialogs(false), latest("Order 17")),
    "/pay": HEADER + main(),
  });
  const baseline = readBaseline(printBaseline(updateBaseline(EMPTY_BASELINE, first)), "baseline.json");
  async function gateOf(pages: Record<string, string>) {
    const { gate } = applyGate(await reportOf(pages, baseline), { baseline });
    return { ...gate, reasons: Object.values(gate.findings).flatMap(({ fails, reason }) => (fails ? [reason] : [])) };
  }

  expect(
    await gateOf({
      "/": HEADER + main(icon("print"), rows("Dates", "Figs", "Pears"), dialogs(false), latest("Returned parcel")),
      "/about": HEADER + main(),
    }),
  ).toMatchObject({ reasons: [], absent: [] });

  const spread = await gateOf({
    "/": HEADER + main(icon("print"), icon("pay"), rows("Figs"), dialogs(false), latest("Order 17")),
  });
  expect(spread.reasons).toEqual(["2 such elements fail, and the baseline has 1"]);
  for (const page of ["/pay", "/new"]) {
    expect((await gateOf({ [page]: HEADER + main(icon("pay")) })).reasons).toEqual([
      `the baseline has such a fault on other pages, but not on ${page}`,
    ]);
  }
});

test("a dialog that breaks beside a known one of the same list fails the gate", async () => {
  const server = await startServer();
  async function reportOf(paymentIsDeaf: boolean) {
    server.routes["/"] = main(dialogs(paymentIsDeaf));
    return aReport(await press("Tab Enter Escape Enter Tab Enter Escape", server.url("/")));
  }
  const baseline = updateBaseline(EMPTY_BASELINE, await reportOf(false));
  expect(Object.values(applyGate(await reportOf(true), { baseline }).gate.findings)).toContainEqual({
    status: "new",
    fails: true,
    reason: 'dialog "Payment" behind button "Payment" passed when the baseline was made',
  });
});
