/**
 * A finding as a regression test. The test owns the browser and the page, so it can log in first. The verdict comes
 * from a replay, so it is the one that the panel and the CLI give, for every property.
 */
import { type Finding, findingSchema } from "../findings/finding.ts";
import type { RunResult } from "../findings/result.ts";
import { shortRoute } from "../findings/route.ts";
import { describeTarget } from "../findings/target.ts";
import { isRedacted } from "../privacy/marks.ts";
import { redact } from "../privacy/redactor.ts";
import type { Settings } from "../settings/settings.ts";
import { replaySettings } from "./bundle/manifest.ts";
import { describeWitness, oneLine } from "./wording.ts";

export const TEST_FRAMEWORKS = ["playwright", "puppeteer"] as const;

export type TestFramework = (typeof TEST_FRAMEWORKS)[number];

type Page = Pick<RunResult, "url" | "finalUrl" | "viewport" | "colorScheme">;

interface Pieces extends Page {
  title: string;
  /** These three are source code. */
  address: string;
  replayArguments: string;
  preparation: string;
}

/** Plain data as a person would write it. The keys are all our own, so none needs quotes. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{ ${members(value).join(", ")} }`;
}

const members = (value: object): string[] =>
  Object.entries(value).flatMap(([key, member]) => (member === undefined ? [] : `${key}: ${literal(member)}`));

const comment = (lines: readonly string[], indent = ""): string =>
  lines.map((line) => `${indent}//${line && ` ${oneLine(line)}`}\n`).join("");

/** What a person typed was never recorded, so the test takes it from the environment. */
function findingSource(whole: Finding): string {
  const { witness, route, url, formula, foundAtStep, prerequisites, ...finding } = whole;
  let typed = 0;
  const actions = witness.map((action) =>
    "typed" in action ? `{ text: process.env.TYPED_TEXT_${++typed} ?? "x".repeat(${action.typed}) }` : literal(action),
  );
  const list = (key: string, items: string[]): string[] => [`${key}: [`, ...items.map((item) => `  ${item},`), "],"];
  const lines = [
    ...list("witness", actions),
    ...(route ? list("route", shortRoute(whole)?.map(literal) ?? []) : []),
    ...members({ ...finding, foundAtMs: 0 }).map((member) => `${member},`),
  ];
  return `[{\n${lines.map((line) => `    ${line}\n`).join("")}  }]`;
}

/** As a `file:` URL, a folder shows the list of its files. */
const withIndex = (address: string): string => address.replace(/^[^?#]*\/(?=[?#]|$)/, "$&index.html");

/** A page on disk is named by its path from the working folder. */
const addressSource = (address: string): string =>
  URL.canParse(address)
    ? literal(address)
    : `new URL(${literal(withIndex(address))}, pathToFileURL(process.cwd() + "/")).href`;

const VERDICT = `  const [run] = report.runs;
  const [outcome] = run?.replays ?? [];
  const why = outcome?.reason ?? run?.findings[0]?.message ?? run?.stats.cause;`;

const playwright = (pieces: Pieces): string => `import { expect, test } from "tabwitness/playwright";

test.use(${literal({ viewport: pieces.viewport, colorScheme: pieces.colorScheme })});

test(${literal(pieces.title)}, async ({ page, tabwitness }) => {
  test.slow();
  await page.goto(${pieces.address});
${pieces.preparation}
  const { report } = await tabwitness.replay(${pieces.replayArguments});

${VERDICT}
  expect(outcome?.status, why).toBe("fixed");
});
`;

const puppeteer = (pieces: Pieces): string => `import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, replay } from "tabwitness/puppeteer";

test(${literal(pieces.title)}, async (t) => {
  const browser = await launch(${pieces.viewport ? literal({ defaultViewport: pieces.viewport }) : ""});
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: ${literal(pieces.colorScheme ?? "light")} }]);
  await page.goto(${pieces.address});
${pieces.preparation}
  const { report } = await replay(page, ${pieces.replayArguments});

${VERDICT}
  assert.equal(outcome?.status, "fixed", why);
});
`;

const FRAMEWORKS = {
  playwright: { body: playwright, extension: "spec.ts", command: "npx playwright test" },
  puppeteer: { body: puppeteer, extension: "test.mjs", command: "node --test" },
};

export function exportTest(
  framework: TestFramework,
  found: Finding,
  { url, finalUrl, viewport, colorScheme }: Page,
  settings?: Partial<Settings>,
): { fileName: string; source: string } {
  const { finding, page, options } = redact({
    // Parsed, so that it has no keys but ours.
    finding: findingSchema.parse(found),
    page: { url, finalUrl, viewport, colorScheme },
    options: replaySettings(settings),
  });
  const { body, extension, command } = FRAMEWORKS[framework];
  const fileName = `${`${finding.property}-${finding.id.slice(0, 8)}`.replace(/[^\w-]+/g, "-")}.${extension}`;
  const address = finding.url ?? (/^https?:/i.test(page.url) ? page.url : page.finalUrl);
  const header = comment([
    finding.message,
    `Keys: ${describeWitness(finding.witness)}`,
    ...(finding.writes
      ? ["These keys send a write, and nothing holds it back here. Run it on data that you can lose."]
      : []),
    "",
    "This fails while the fault is there, and also if the keys no longer lead to it.",
    `Run it with: ${command} ${fileName}`,
    isRedacted(address)
      ? "Set PAGE_URL first: a part of the address looked secret, and was left out."
      : "PAGE_URL points it at another address.",
  ]);
  const source = body({
    ...page,
    title: oneLine(`${finding.property}: ${describeTarget(finding.target)}`),
    address: `process.env.PAGE_URL ?? ${addressSource(address)}`,
    replayArguments: findingSource(finding) + (Object.keys(options).length > 0 ? `, ${literal(options)}` : ""),
    preparation: comment(finding.prerequisites?.map((step) => `Do first: ${step}`) ?? [], "  "),
  });
  const imports = URL.canParse(address)
    ? ""
    : `import { pathToFileURL } from "node:url";
`;
  return { fileName, source: header + imports + source };
}
