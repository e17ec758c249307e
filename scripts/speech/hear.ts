/** What the simulated transcript says in each case. */
import { launch } from "puppeteer-core";
import { properties } from "../../src/core/properties/index.ts";
import { requireBrowser, sandboxFlags } from "../../src/node/launch.ts";
import { type PageToRun, withPages } from "../../src/node/pages.ts";
import { resolveOptions } from "../../src/node/resolve-options.ts";
import { withRunners } from "../../src/node/run-jobs.ts";
import type { Case } from "./recordings.ts";
import { type Reference, referenceFor } from "./reference.ts";

type Reached = Case & Reference;
export type Heard = Reached & { ours: string };

async function reach(cases: Case[], pageOf: (test: Case) => PageToRun): Promise<Reached[]> {
  const browser = await launch({ executablePath: await requireBrowser(undefined), pipe: true, args: sandboxFlags() });
  try {
    const tab = await browser.newPage();
    const reached: Reached[] = [];
    for (const test of cases) {
      const reference = await referenceFor(tab, pageOf(test).url, test);
      if (reference) reached.push({ ...test, ...reference });
    }
    return reached;
  } finally {
    await browser.close();
  }
}

async function simulate(cases: Reached[], pageOf: (test: Case) => PageToRun): Promise<Heard[]> {
  const options = await resolveOptions({ axe: false, screenshots: false, disabled: properties.map(({ id }) => id) });
  /** By the page and the keys so far. */
  const speech = new Map<string, string>();
  let pressed: string[] = [];
  return withRunners(
    {
      ...options,
      onEvent(event) {
        if (event.type === "started") pressed = [];
        if (event.type !== "step" || event.entry.action === "load") return;
        pressed.push(event.entry.action);
        speech.set(`${event.page} ${pressed}`, event.entry.speech.join(". "));
      },
    },
    async (runJobs) => {
      const heard: Heard[] = [];
      // A longer run also answers the cases that are on its way.
      for (const test of cases.toSorted((a, b) => b.keys.length - a.keys.length)) {
        const page = pageOf(test);
        const witness = test.keys.map((key) => ({ key }));
        if (!speech.has(`${page.name} ${test.keys}`)) await runJobs([{ page, task: { kind: "check", witness } }]);
        const ours = speech.get(`${page.name} ${test.keys}`);
        if (ours === undefined) throw new Error(`${test.page} could not be tested.`);
        heard.push({ ...test, ours });
      }
      return heard;
    },
  );
}

/** Leaves out the cases whose element Tab does not reach. */
export const hear = (cases: Case[]): Promise<Heard[]> =>
  withPages(
    cases.map(({ page }) => page),
    async (pages) => {
      const pageOf = (test: Case): PageToRun => pages.find(({ given }) => given === test.page) as PageToRun;
      return simulate(await reach(cases, pageOf), pageOf);
    },
  );
