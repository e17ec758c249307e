/** Pages that name in their address the section that has been scrolled to. */
import { expect, test } from "vitest";
import { claimsAbout } from "../../support/claims.ts";
import { traceOf } from "../../support/traces.ts";

const { violated } = claimsAbout("pointer-only-control");

const guide = (onClick: string, delayMs: number) => `<main><h1>Guide</h1><button>First</button>
  <p style="margin: 2000px 0"><span onclick="${onClick}">Plain line</span></p></main>
  <script>
    let timer;
    onscroll = () => {
      clearTimeout(timer);
      timer = setTimeout(() => history.replaceState(null, "", location.hash || "#two"), ${delayMs});
    };
  </script>`;

test.each([0, 200])(
  "the address that follows our own scroll, %i ms later, is no effect of a click",
  async (delayMs) => {
    const { steps, findings } = await traceOf("Tab", guide("void 0", delayMs));
    expect(steps.find(({ action }) => "probe" in action).observation.page.url).toMatch(/#two$/);
    expect(findings.filter(({ tier }) => tier === "violation")).toEqual([]);
  },
);

violated(
  "a click takes such a page to an address of its own",
  "Tab",
  guide("location.hash = 'details'", 0),
  /click on <span> "Plain line" does something/,
);
