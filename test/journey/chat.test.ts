import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readJourney } from "../../src/core/journey/read-journey.ts";
import { run } from "../support/browser.ts";
import { onPage } from "../support/server.ts";
import { follow } from "./follow.ts";

const FOLDER = "assets/demo/assistant";

const talk = (file: string, query = "") =>
  run(onPage(`demo/assistant/index.html${query}`), {
    kind: "journey",
    ...readJourney(readFileSync(`${FOLDER}/${file}`), file),
  });

const violations = ({ findings }) => findings.filter(({ tier }) => tier === "violation");

test.each(readdirSync(FOLDER).filter((file) => file.endsWith(".yaml")))(
  "the scripted assistant passes %s",
  async (file) => {
    const result = await talk(file);
    expect([result.journey.status, violations(result)]).toEqual(["completed", []]);
    for (const id of ["journey-reply-fits", "journey-reply-heard"]) {
      expect(result.properties[id].held).toBe(readFileSync(`${FOLDER}/${file}`, "utf8").match(/- reply:/g).length);
    }
  },
);

test.each([
  ["hasty", "confirms.yaml", "journey-reply-fits", /tried a write too early/],
  ["silent", "asks.yaml", "journey-reply-heard", /was not announced/],
  ["stutters", "asks.yaml", "journey-reply-heard", /in pieces/],
])("an assistant that is %s fails", async (fault, file, property, message) => {
  expect(violations(await talk(file, `?fault=${fault}`))).toContainEqual(
    expect.objectContaining({ property, message: expect.stringMatching(message) }),
  );
});

test("a jump goes to the next of its kind and is spoken, and Tab goes on from there", async () => {
  const page = `<nav><a href="/a">Home</a></nav><main><h1>Plants</h1><button>Sort</button><h2 hidden>Gone</h2>
    <h2>Ferns</h2><button>Add fern</button><label>Note <input></label><a href="/b">Care</a></main>`;
  const steps = [
    "next: landmark",
    "next: heading",
    "next: heading",
    "hear: Ferns",
    "press: Tab",
    "hear: Add fern",
    "next: field",
    "hear: Note",
    "next: link",
    "hear: Care",
    "next: heading",
  ];
  const result = await follow(page, steps.map((step) => `- ${step}`).join("\n"));
  expect(result.journey.stuck).toMatchObject({ step: steps.length, reason: "There is no further heading." });
  expect([result.properties["journey-heard"].held, result.findings]).toEqual([4, []]);
});

/** Each message is added to a log as `echo` has it, and `answer` a moment later. */
const chat = (echo: string, answer: string) => `<div id="log" role="log"></div>
  <form><label>Message <input id="field"></label></form>
  <script>
    const add = (html) => log.insertAdjacentHTML("beforeend", "<p>" + html + "</p>");
    document.forms[0].onsubmit = (event) => {
      event.preventDefault();
      add(${JSON.stringify(echo)}.replace("TEXT", field.value));
      field.value = "";
      setTimeout(add, 300, ${JSON.stringify(answer)});
    };
  </script>`;

const ORDER = "- say: two ferns\n  into: Message\n- reply: two ferns";

test.each(["TEXT <time>10:42 AM</time>", "You said: “TEXT”"])(
  "the message as %s is no part of the answer",
  async (echo) => {
    const result = await follow(chat(echo, "Sorry, I do not follow."), ORDER, { head: "timeout: 3s" });
    expect(result.of("journey-reply-fits")).toMatchObject([
      { message: 'Step 2: the answer "Sorry, I do not follow." lacks "two ferns".' },
    ]);
  },
);

test("a log's announcement of the message is no piece of the answer", async () => {
  const result = await follow(chat("TEXT", "Shall I order two ferns for you?"), ORDER, { head: "" });
  expect([result.journey.status, violations(result)]).toEqual(["completed", []]);
});

test("writes cannot be judged where all are let through", async () => {
  const settings = { allowWrites: true, allowDestructive: true };
  const { journey } = await follow(chat("TEXT", "Ordered two ferns."), `${ORDER}\n  writes: false`, {
    head: "",
    settings,
  });
  expect(journey).toMatchObject({ status: "astray", stuck: { reason: expect.stringContaining("--allow-request") } });
});
