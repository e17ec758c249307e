import { describe, expect, test } from "vitest";
import { startServer } from "../support/server.ts";
import { follow, links, VOICE } from "./follow.ts";

function claimsOnJourneys(property: string) {
  const run = async (html: string, steps: string) => {
    const result = await follow(html, steps);
    expect(result.journey, result.stats.cause).toMatchObject({ status: "completed" });
    return result;
  };
  return {
    violated: (title: string, html: string, steps: string, message: RegExp) =>
      test(title, async () => {
        const expected = { tier: "violation", basis: "journey", message: expect.stringMatching(message) };
        expect((await run(html, steps)).of(property)).toMatchObject([expected]);
      }),
    holds: (title: string, html: string, steps: string) =>
      test(title, async () => {
        const result = await run(html, steps);
        expect(result.of(property)).toEqual([]);
        expect(result.properties[property].held).toBeGreaterThan(0);
      }),
    spares: (title: string, html: string, steps: string) =>
      test(title, async () => expect((await run(html, steps)).of(property)).toEqual([])),
  };
}

describe("journey-heard", () => {
  const { violated, holds } = claimsOnJourneys("journey-heard");
  const price = "- goTo: Buy\n- hear: £12";
  violated(
    "a price beside the button is not read with it",
    "<button>Buy</button> <p>£12</p>",
    price,
    /"£12" at button "Buy"/,
  );
  holds("a description is read", '<button aria-describedby="p">Buy</button> <p id="p">£12</p>', price);
  violated(
    "what was passed on the way does not count",
    "<button>£12</button><button>Buy</button>",
    price,
    /last words were "Buy, button"/,
  );
  violated("a part of a longer number does not count", '<button aria-description="£120">Buy</button>', price, /"£12"/);
  holds(
    "a list's description is heard though arrows follow",
    '<label>Post <select aria-description="Free over £20"><option>Slow<option>Fast</select></label>',
    "- choose: Fast\n  from: Post\n- hear: [Free over £20, Fast]",
  );
  const tick = (then: string) => `<button role="checkbox" aria-checked="false" onclick="${then}">Gift</button>`;
  violated("not checked is not checked", tick("this.after('!')"), "- activate: Gift\n- hear: checked", /not checked/);
  holds(
    "a state is heard as it changes",
    tick("this.ariaChecked = true"),
    "- activate: Gift\n- hear: [not checked, checked]",
  );
  holds(
    "an announcement that comes late is heard",
    `<button onclick="setTimeout(say, 1400, 'Added to the café order')">Add</button>${VOICE}`,
    "- activate: Add\n- hear: added to the cafe\u0301",
  );
  violated(
    "an announcement of an earlier step does not count",
    `<button onclick="say('Added')">Add</button><button>Again</button>${VOICE}`,
    "- activate: Add\n- hear: Added\n- activate: Again\n- hear: Added",
    /^Step 4/,
  );

  test("silence after a write that was held back accuses nobody", async () => {
    const server = await startServer({
      "/": `<button onclick="fetch('/cart', { method: 'POST' }).then(() => say('Added'), () => {})">Add</button>${VOICE}`,
    });
    const result = await follow(server.url("/"), "- activate: Add\n- hear: Added");
    expect(result.of("journey-heard")).toEqual([]);
    expect(result.stats.cause).toMatch(/Step 2.*held back POST .*\/cart.*--allow-request/);
    expect(server.writes()).toEqual([]);
  });
});

describe("journey-reading-order", () => {
  const { violated, holds } = claimsOnJourneys("journey-reading-order");
  const steps = "- readTogether: [Fern, £12]";
  const row = (...cells: string[]) =>
    `<div style="display: flex">${cells.map((cell) => `<p>${cell}</p>`).join("")}</div>`;
  violated(
    "a row of names is read before a row of prices",
    row("Fern", "Ivy", "Aloe", "Palm") + row("£12", "£8", "£9", "£30"),
    steps,
    /"£12" is read more than 3 lines after "Fern"/,
  );
  violated("the price comes first", "<p>£12 for a Fern</p>", steps, /"£12" is read before "Fern"/);
  violated(
    "the price is hidden from screen readers",
    '<h1>Fern</h1><p aria-hidden="true">£12</p>',
    steps,
    /never reads it/,
  );
  holds(
    "another plant costs the same",
    "<h2>Ivy</h2><p>£12</p><h2>Fern</h2><p>Likes shade</p><p><b>£</b>12</p>",
    steps,
  );
  holds(
    "an image's name and a frame are read",
    '<img alt="Fern" src="data:,"><iframe title="Price" srcdoc="<p>£12</p>"></iframe>',
    steps,
  );
  holds(
    "a text runs on over a link",
    '<p>Read <a href="/terms">the terms</a> first. Then pay.</p>',
    "- readTogether: [Read the terms first, pay]",
  );
  violated(
    "the journey allows less",
    "<p>Fern</p><p>New</p><p>£12</p>",
    `${steps}\n  within: 1`,
    /more than 1 line after/,
  );
});

describe("journey-tab-order", () => {
  const { violated, holds, spares } = claimsOnJourneys("journey-tab-order");
  const [name, town, send] = [
    "<label>Name <input></label>",
    "<label>Town <input></label>",
    '<button type="button">Send</button>',
  ];
  const steps = "- type: Jo\n  into: Name\n- goTo: Send";
  violated(
    "the button comes before its field",
    `<form>${send}${name}</form>`,
    steps,
    /Step 2: Tab meets button "Send" before text field "Name"/,
  );
  violated(
    "tabindex puts the button first",
    `<form>${name}${send.replace("type", 'tabindex="1" type')}</form>`,
    steps,
    /"Send" before/,
  );
  holds("the button follows its field", `<form>${name}${town}${send}</form>`, steps);
  spares("the next control is in the header", `<header>${send}</header><form>${name}</form>`, steps);
  spares("the step is meant to go back", `<form>${send}${name}</form>`, `${steps}\n  backwards: true`);
  spares(
    "the user goes back to a field that they have filled",
    `<form>${name}${town}</form>`,
    "- type: Jo\n  into: Name\n- type: Ely\n  into: Town\n- type: Joe\n  into: Name",
  );
});

describe("journey-within-budget", () => {
  const { violated, holds } = claimsOnJourneys("journey-within-budget");
  const steps = "- goTo: Buy\n  keyBudget: 5";
  const page = `<nav>${links(12)}</nav><main id="main"><button>Buy</button></main>`;
  violated(
    "the control is behind a long navigation",
    page,
    steps,
    /13 keys to reach button "Buy", and the journey allows 5/,
  );
  holds("a skip link leads past it", `<a href="#main">Skip</a>${page}`, steps);
  violated("a skip link does nothing", `<a href="#main" onclick="return false">Skip</a>${page}`, steps, /15 keys/);
  holds("the route takes exactly the budget", `${links(4)}<button>Buy</button>`, steps);

  test("a control that only looks like one blocks the journey", async () => {
    const result = await follow(
      `${links(2)}<div style="cursor: pointer" onclick="this.append('!')">Buy</div>`,
      '- activate: button "Buy"',
    );
    expect(result.journey).toMatchObject({ status: "blocked", stuck: { step: 1 } });
    expect(result.of("journey-within-budget")).toMatchObject([
      { message: 'Step 1: no Tab or arrow key reaches <div> "Buy".' },
    ]);
  });
});

describe("journey-completion-heard", () => {
  const { violated, holds } = claimsOnJourneys("journey-completion-heard");
  const steps = "- activate: Order\n- finish: Order placed";
  const page = (then: string) =>
    `<button onclick="${then}">Order</button><div id="box" tabindex="-1" hidden><p>Order placed</p></div>${VOICE}`;
  violated(
    "the confirmation only appears",
    page("box.hidden = false"),
    steps,
    /"Order placed" is on screen.*neither announced nor focused/,
  );
  holds("it is announced", page("say('Order placed')"), steps);
  holds("focus moves to what holds it", page("box.hidden = false; box.focus()"), steps);

  const focusesRegion = page("box.hidden = false; box.focus()").replace(
    "<div",
    '<div role="region" aria-label="Result"',
  );
  holds(
    "focus moves to what holds it, and the page had the words already",
    `<p>No order placed is refunded</p>${focusesRegion}`,
    steps,
  );
  holds(
    "focus moves to what holds it, and it runs on over a link",
    focusesRegion.replace("<p>Order", '<p><a href="/order">Order</a>'),
    steps,
  );

  test("a late announcement is waited for though the page had the words already", async () => {
    const late = `<a href="/saved">Saved items</a><button onclick="setTimeout(say, 6000, 'Saved')">Keep</button>${VOICE}`;
    const result = await follow(late, "- activate: Keep\n- finish: Saved", { head: "timeout: 60s" });
    expect(result.properties["journey-completion-heard"]).toMatchObject({ held: 1, violated: 0 });
  });

  test("the words of the button that was pressed are no signal, unless they are new", async () => {
    const marks = (then: string) =>
      follow(`<button onclick="${then}">Mark as done</button>`, "- activate: Mark as done\n- finish: Done");
    expect((await marks("")).journey).toMatchObject({ status: "astray", stuck: { step: 2 } });
    expect((await marks("this.after('Done')")).of("journey-completion-heard")).toHaveLength(1);
    const renamed = await marks("this.textContent = 'Done'");
    expect([renamed.journey.status, renamed.of("journey-completion-heard")]).toEqual(["completed", []]);
  });

  test("a new page is read out by itself", async () => {
    const server = await startServer({ "/": '<a href="/done">Order</a>', "/done": "<h1>Order placed</h1>" });
    const result = await follow(server.url("/"), steps);
    expect(result.properties["journey-completion-heard"]).toMatchObject({ held: 1, violated: 0 });
  });

  test("a signal that never comes is no finding: the task was not done", async () => {
    const result = await follow(page(""), steps);
    expect(result.of("journey-completion-heard")).toEqual([]);
    expect(result.journey).toMatchObject({ status: "astray", stuck: { step: 2 } });
  });
});

test.each([
  ["£12", "Total £12.99", 1],
  ["200 left", "1,200 left", 1],
  ["£12", "Total £12. 99 left", 0],
  ["£12.99", "Total £12.99.", 0],
])("a part of a number is not the number: %s in %s", async (wanted, said, faults) => {
  const page = `<meta charset="utf-8"><button onclick="say('${said}')">Add</button>${VOICE}`;
  expect((await follow(page, `- activate: Add\n- hear: ${wanted}`)).of("journey-heard")).toHaveLength(faults);
});

test("a budget that a way by trial leaves unjudged is noted", async () => {
  const page = `<textarea aria-label="Code" onkeydown="if (event.key === 'Escape') this.free = true;
    if (event.key === 'Tab' && !this.free) event.preventDefault()"></textarea>${links(3)}<button>Buy</button>`;
  const within = (keys: number) => follow(page, `- goTo: Code\n- goTo: Buy\n  keyBudget: ${keys}`);
  const tight = await within(2);
  expect(tight.of("journey-within-budget")).toEqual([]);
  expect(tight.warnings).toEqual([expect.stringMatching(/^Step 2: keyBudget was not judged/)]);
  const ample = await within(90);
  expect([ample.warnings, ample.properties["journey-within-budget"].held]).toEqual([[], 1]);
});
