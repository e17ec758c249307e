import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { onHtml, otherOrigin } from "../support/server.ts";
import { watch } from "../support/watch.ts";

describe.each([
  ["of the same site", undefined],
  ["in another process", otherOrigin],
])("a frame %s", (_, origin) => {
  const around = (inner: string) =>
    onHtml(
      `<main><button>Before</button><iframe title="Inner" src="${onHtml(inner, origin)}"></iframe><button>After</button><button>Last</button></main>`,
    );

  test.each([[["One"]], [["One", "Two"]]])("has each Tab through %j recorded where it landed", async (names) => {
    const stops = ["Before", ...names, "After", "Last"];
    const url = around(names.map((name) => `<button>${name}</button>`).join(""));
    const { findings, events } = await watch(url, ({ press }) => press(stops.map(() => "Tab").join(" ")));
    const tabs = events.filter(({ entry }) => entry?.action === "Tab");
    expect(tabs.map(({ entry }) => entry.focus?.name)).toEqual(stops);
    expect(findings).toEqual([]);
  });

  test("raises no alarm when Tab runs through it", async () => {
    const { findings } = await watch(
      around("<button>One</button><button>Two</button>"),
      async ({ page, committed }) => {
        for (let i = 0; i < 4; i++) await page.keyboard.press("Tab");
        // A key may reach no document while focus changes process, so the last two cannot be counted on.
        await committed("Tab", 2);
        await sleep(500);
      },
    );
    expect(findings).toEqual([]);
  });

  test("has its own faults found", async () => {
    const url = around(`<button onclick="this.hidden = true">Pin</button><button>Next</button>`);
    const { findings } = await watch(url, async ({ press, committed }) => {
      await press("Tab Tab Enter");
      await committed("Enter");
    });
    expect(findings).toMatchObject([{ property: "focus-survives-activation", tier: "violation" }]);
  });
});
