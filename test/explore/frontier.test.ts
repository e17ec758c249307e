import { expect, test } from "vitest";
import { lessonsOf } from "../../src/core/protocol/frontier.ts";
import { withEarlier } from "../../src/core/protocol/resume.ts";
import { explore, KEYS_OF_THE_PAGE, run } from "../support/browser.ts";
import { onHtml } from "../support/server.ts";
import { actionsOf, MENU_WITH_DIALOG, vanishing, violations } from "./pages.ts";

const QUICK = { disabled: KEYS_OF_THE_PAGE };
const namesOf = (result) => violations(result).map(({ target }) => target.name);

test("a run goes on from its frontier, and repeats nothing that it had finished", async () => {
  const url = onHtml(MENU_WITH_DIALOG);
  const whole = await explore(url);
  const first = await explore(url, { maxSteps: Math.floor(whole.stats.steps / 2) });
  const rest = await run(url, { kind: "explore", frontier: first.frontier }, QUICK);
  expect(rest.stats.steps).toBeLessThan(whole.stats.steps * 0.8);
  const joined = withEarlier(rest, first);
  expect(joined.stats.stoppedBecause).toBe("complete");
  expect(joined.coverage).toEqual(whole.coverage);
  expect(violations(joined).map(({ id }) => id)).toEqual(violations(whole).map(({ id }) => id));
  // Keys are never redacted, so none may hold the page's words.
  const { marks, controls, groups } = first.frontier;
  expect(Object.keys({ ...marks, ...controls, ...groups }).join()).not.toContain("More");
});

test("a later page samples a header that was sound, and still finds the faults in the rest of it", async () => {
  const header = `<header><button>Theme</button><button>Language</button><button>Help</button>${vanishing("Hide")}</header>`;
  const first = await explore(onHtml(`${header}<main><h1>One</h1><button>Save</button></main>`));
  const second = await run(
    onHtml(`${header}<main><h1>Two</h1>${vanishing("Save")}</main>`),
    { kind: "explore", lessons: lessonsOf(first.frontier) },
    QUICK,
  );
  expect(namesOf(second).sort()).toEqual(["Hide", "Save"]);
  expect(second.coverage).toMatchObject({ seen: 5, exercised: 3, sampled: 2 });
});

test("known findings are replayed after the search, and only those that it did not find", async () => {
  const page = (other: string) =>
    onHtml(`<main><h1>List</h1>${vanishing("Pin")}${other}<button id="rest">Rest</button></main>`);
  const { findings: known } = await explore(page(vanishing("Star")));
  const mended = page(`<button onclick="this.hidden = true; rest.focus()">Star</button>`);
  const [plain, gated] = [await explore(mended), await run(mended, { kind: "explore", known }, QUICK)];
  expect(gated.replays.map(({ status }) => status)).toEqual(["still-fails", "fixed"]);
  expect(actionsOf(gated).slice(0, plain.stats.steps)).toEqual(actionsOf(plain));
  expect(
    actionsOf(gated)
      .slice(plain.stats.steps)
      .filter((action) => action.startsWith("load")),
  ).toHaveLength(1);
});
