import { claimsAbout } from "../../support/claims.ts";

const { violated, holds, spares } = claimsAbout("escape-keeps-focus");

const BLURS = "if (event.key === 'Escape') this.blur();";

const area = (onKey: string) =>
  `<textarea aria-label="Post" onkeydown="${onKey}"></textarea><button id="send">Send</button>`;

violated("a text area blurs itself", "Tab Escape", area(BLURS), /"Post" left focus on the page body/);
violated(
  "a listener of the page blurs a rich editor",
  "Tab Escape",
  `<div contenteditable role="textbox" aria-multiline="true" aria-label="Post">Hello</div><button>Send</button>
  <script>onkeyup = ({ key }) => key === "Escape" && document.activeElement.blur();</script>`,
  /left focus on the page body/,
);
holds(
  "Escape is the way out of an editor that keeps Tab",
  "Tab Escape",
  area(`${BLURS} if (event.key === 'Tab') { event.preventDefault(); this.value += '  '; }`),
);
spares("Escape moves focus on", "Tab Escape", area("if (event.key === 'Escape') send.focus();"), /Send, button/);
