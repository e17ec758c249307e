/** Pages that change a secret as it is typed. */
import path from "node:path";
import { expect, test } from "vitest";
import { check } from "../../src/node/index.ts";
import { follow, VOICE } from "../journey/follow.ts";
import { folderWith } from "../support/scratch.ts";
import { startServer } from "../support/server.ts";
import { coloursIn } from "./colours.ts";

const SECRET = "zq8xw7vk3mp9rt";
const leaksIn = (data: unknown) => JSON.stringify(data).match(/.{0,60}(zq8|w7vk|7-?vk3|8739|z q 8 x).{0,30}/gi) ?? [];

const field = (attributes: string) => `<input aria-label="Code" ${attributes}>`;
const GROUPED = "this.value = this.value.replace(/-/g, '').toUpperCase().match(/.{1,3}/g).join('-')";
const BOX = `maxlength="1" oninput="this.nextElementSibling?.focus()"`;

const FIELDS = {
  "cuts it short": field(`maxlength="10"`),
  "groups it": field(`oninput="${GROUPED}"`),
  "groups it as focus leaves": field(`onblur="${GROUPED}"`),
  "keeps its digits": field(`oninput="this.value = this.value.replace(/\\D/g, '')"`),
  "has a box for each character": `<span>${field(BOX)}${`<input aria-label="Next" ${BOX}>`.repeat(5)}</span>`,
  "draws each character in a box of its own": `${field(
    `maxlength="6" oninput="slots.innerHTML = '<div>' + [...this.value].map((each) => '<p>' + each + '</p>').join('') + '</div>'"`,
  )}<div id="slots" role="status"></div>`,
  "says it at each key": field(`oninput="say('Got ' + this.value)"`),
  "renders its field again": field(
    `maxlength="10" oninput="const copy = this.cloneNode(); this.replaceWith(copy); copy.focus(); copy.selectionStart = 99"`,
  ),
};

test.each(Object.entries(FIELDS))("a secret stays out of a journey on a page that %s", async (_, fields) => {
  const server = await startServer({
    "/": `${fields}${VOICE}<button onclick="say('Sent ' + code()); alert(code()); document.title = code()">Send</button>
      <button onclick="localStorage.code = code(); location = '/in?c=' + code()">Go</button>
      <script>const code = () => [...document.querySelectorAll("input")].map(({ value }) => value).join("")</script>`,
    "/in": `<button id="files"></button><script>files.textContent = "Files of " + localStorage.code</script>`,
  });
  const steps = "- type: { env: C }\n  into: Code\n- activate: Send\n- activate: Go\n- goTo: Files of*";
  const result = await follow(server.url("/"), steps, { head: "timeout: 2s", secrets: { C: SECRET } });
  expect(result.journey.status).toBe("completed");
  expect(leaksIn(result)).toEqual([]);
  expect(result.timeline.flatMap(({ announcements }) => announcements)).toContain("Sent [redacted]");
  expect(JSON.stringify(result.timeline.map(({ speech }) => speech))).not.toMatch(/, [zq8xw7]\b/);
});

test("what is typed over a secret is no secret", async () => {
  const page = `${field(`maxlength="10" onchange="say('Got ' + this.value)"`)}<button>Go</button>${VOICE}`;
  const steps = "- type: { env: C }\n  into: Code\n- type: ferns\n  into: Code\n- goTo: Go";
  const { timeline } = await follow(page, steps, { secrets: { C: SECRET } });
  expect(timeline.flatMap(({ announcements }) => announcements)).toEqual(["Got ferns"]);
});

test.each(["{ env: CODE }", SECRET])(
  "a login that types %s and is sent at once leaves no text or pixel",
  async (typed) => {
    const server = await startServer({
      "/login": field(
        `maxlength="10" oninput="if (this.value.length === 10) { localStorage.code = this.value; location = '/' }"`,
      ),
      "/": `<main><h1 style="background: #0f0">Welcome</h1>
      <button id="me" style="color: #f0f; font: bold 40px sans-serif" onclick="this.remove()"></button></main>
      <script>me.textContent = "Account of " + localStorage.code</script>`,
    });
    const folder = folderWith({
      "login.yaml": `url: /login\nsteps: [{ type: ${typed}, into: Code }, { goTo: Account* }]`,
    });
    const options = { setup: path.join(folder, "login.yaml"), env: { CODE: SECRET }, axe: false };
    const outcome = await check(server.url("/"), "Tab Enter", options);
    const pictures = outcome.evidence.flatMap(({ before, after }) =>
      [before?.screenshot ?? [], after.screenshot ?? []].flat(),
    );
    expect(JSON.stringify(outcome.report)).toContain("Account of [redacted]");
    expect(leaksIn(outcome.report)).toEqual([]);
    expect(await coloursIn(pictures)).toEqual(["green"]);
  },
);
