import { expect, test } from "vitest";
import { EMPTY_BASELINE, withIgnore } from "../../src/core/findings/gate/baseline.ts";
import { settingsSchema } from "../../src/core/settings/settings.ts";
import { standingsOf } from "../../src/ui/panel/state/standing.ts";
import { aFinding, aRun, cutShortAt } from "../findings/builders.ts";

const [a, b, c] = ["a", "b", "c"].map((id) => aFinding(id));

/** Oldest first. */
const history = (...runs) =>
  runs.map(([kind, result, settings = settingsSchema.parse({})], index) => ({
    id: `run ${index}`,
    kind,
    result,
    settings,
    status: "ended",
    startedAt: `${index}`,
  }));

const replayed = (status, findings = [], changes = {}) => [
  "replay",
  aRun(findings, { replays: [{ findingId: "a", status }], ...changes }),
];

const listed = (records, shown, baseline = EMPTY_BASELINE) =>
  standingsOf(records[shown], records.toReversed(), () => baseline).map(({ finding, section, marks }) =>
    [finding.id, section, ...marks.map(({ text }) => text)].join(" "),
  );

test("marks what is new since the previous run of the page, and lists what was fixed", () => {
  const elsewhere = aRun([c], { url: "http://localhost:3000/about" });
  const records = history(["explore", aRun([a, b])], ["explore", elsewhere], ["explore", aRun([b, c])]);
  expect(listed(records, 2)).toEqual(["b violation", "c violation New", "a fixed Fixed"]);
});

test("a run that was stopped before it exercised anything is not the one to compare with", () => {
  const coverage = { seen: 0, exercised: 0, sampled: 0, skipped: [] };
  const stopped = aRun([], { coverage, stats: { stoppedBecause: "stopped", steps: 1 } });
  expect(listed(history(["explore", aRun([a])], ["explore", stopped], ["explore", aRun([a])]), 2)).toEqual([
    "a violation",
  ]);
});

test("a run that was cut short fixes nothing", () => {
  expect(listed(history(["explore", aRun([a])], ["explore", aRun([], cutShortAt(3))]), 1)).toEqual([]);
});

test.each([{ include: ["nav"] }, { exclude: ["main"] }, { axe: false }])(
  "a run with %j fixes nothing that it left out",
  (given) => {
    const found = ["explore", aRun([{ ...a, property: "axe/label" }])];
    expect(listed(history(found, ["explore", aRun(), settingsSchema.parse(given)]), 1)).toEqual([]);
  },
);

test("the latest replay decides, and one that went astray is not a fix", () => {
  const found = ["explore", aRun([a])];
  expect(listed(history(found, replayed("still-fails", [a]), replayed("fixed")), 0)).toEqual(["a fixed Fixed"]);
  expect(listed(history(found, replayed("fixed"), replayed("unreachable")), 0)).toEqual(["a violation Not reached"]);
});

test("a replay that is under way, or was stopped, leaves the finding as it stood", () => {
  const records = history(
    ["explore", aRun([a])],
    replayed("fixed"),
    replayed("unreachable", [], { stats: { stoppedBecause: "stopped" } }),
    replayed("unreachable"),
  );
  records[3].status = "running";
  expect(listed(records, 0)).toEqual(["a fixed Fixed"]);
});

test("a replay from before the run, or on another site, says nothing of it", () => {
  const records = history(replayed("fixed"), ["explore", aRun([a])], replayed("fixed", [], { url: "http://b.test/" }));
  expect(listed(records, 1)).toEqual(["a violation"]);
});

test("Confirm turns what was seen once into a violation, with the replay's keys and evidence", () => {
  const seen = { ...a, tier: "review", confirmation: "seen-once", witness: [{ key: "Tab" }, ...a.witness] };
  const records = history(["watch", aRun([seen])], replayed("still-fails", [a]));
  expect(standingsOf(records[0], records.toReversed(), () => EMPTY_BASELINE)).toMatchObject([
    { section: "violation", finding: { witness: a.witness }, evidenceRunId: "run 1" },
  ]);
});

test("an ignore follows a finding whose id changed", () => {
  const records = history(["explore", aRun([{ ...b, formerIds: ["a"] }])]);
  expect(listed(records, 0, withIgnore(EMPTY_BASELINE, a, "known"))).toEqual(["b ignored"]);
});

test("text that was supplied for a replay does not become part of the finding", () => {
  const seen = { ...a, tier: "review", confirmation: "seen-once", witness: [{ typed: 6 }] };
  const records = history(["watch", aRun([seen])], replayed("still-fails", [{ ...a, witness: [{ text: "secret" }] }]));
  expect(standingsOf(records[0], records.toReversed(), () => EMPTY_BASELINE)).toMatchObject([
    { section: "violation", finding: { witness: [{ typed: 6 }] }, evidenceRunId: "run 0" },
  ]);
});

test("what was seen once and did not happen again is not called fixed", () => {
  const records = history(["watch", aRun([{ ...a, confirmation: "seen-once" }])], replayed("fixed"));
  expect(listed(records, 0)).toEqual(["a fixed Did not recur"]);
});

test("a replay on another page says nothing of the finding with the same id on this one", () => {
  const found = ["explore", aRun([a], { url: "http://localhost:3000/users/annika" })];
  const fixedOn = (path) => replayed("fixed", [], { url: `http://localhost:3000${path}` });
  expect(listed(history(found, fixedOn("/about")), 0)).toEqual(["a violation"]);
  expect(listed(history(found, fixedOn("/users/REDACTED")), 0)).toEqual(["a fixed Fixed"]);
  const asItIs = [...fixedOn("/users/annika#top"), settingsSchema.parse({ fromHere: true })];
  expect(listed(history(found, asItIs), 0)).toEqual(["a fixed Fixed"]);
});
