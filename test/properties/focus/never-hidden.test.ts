import { claimsAbout } from "../../support/claims.ts";
import { onHtml } from "../../support/server.ts";

const { violated, holds, spares } = claimsAbout("focus-never-hidden");

const UNSEEN = "position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0)";

violated(
  "a closed drawer is only moved off the screen",
  "Tab",
  `<h1>Shop</h1><nav style="position: fixed; left: 0; width: 200px; translate: -100%"><a href="/help">Help</a></nav>`,
  /Tab went to link "Help", which cannot be seen/,
);

violated(
  "a field is in a panel that is folded to nothing",
  "Tab",
  `<div><h1>Shop</h1><div style="height: 0; overflow: hidden"><label for="code">Code</label><input id="code"></div></div>`,
  /text field "Code", which cannot be seen/,
);

violated(
  "a frame is hidden from screen readers",
  "Tab",
  () =>
    onHtml(
      `<h1>Shop</h1><div aria-hidden="true"><iframe title="Offer" src="${onHtml("<button>Buy</button>")}"></iframe></div>`,
    ),
  /button "Buy", which is hidden from screen readers/,
);

holds(
  "a skip link slides in on focus",
  "Tab",
  `<style>a { position: fixed; top: -50px; transition: top 0.2s } a:focus { top: 0 }</style>
  <a href="#main">Skip</a><main id="main"><h1>Shop</h1></main>`,
);

holds(
  "a hidden checkbox's label shows the focus",
  "Tab",
  `<style>:focus + label { outline: solid }</style><input id="gift" type="checkbox" style="${UNSEEN}"><label for="gift">Gift</label>`,
);

holds(
  "an editor types into a hidden text area",
  "Tab",
  `<div style="position: relative; border: solid"><div style="position: absolute; width: 3px; height: 0; overflow: hidden">
    <textarea aria-label="Source"></textarea></div><pre>let x;</pre></div>`,
);

holds(
  "an empty link is stretched over its card",
  "Tab",
  `<style>a::after { content: ""; position: absolute; inset: 0 } div:focus-within { background: gold }</style>
  <div style="position: relative"><h1>Ferns</h1><a href="/ferns" aria-label="Ferns"></a></div>`,
);

spares(
  "a focus guard is no stop",
  "Tab Tab",
  `<div tabindex="0" aria-hidden="true" style="${UNSEEN}"></div><button>Buy</button>`,
  /Buy, button/,
);

holds(
  "a select moves its input off the screen while it shows its value",
  "Tab",
  `<div style="border: solid">Apple<input role="combobox" aria-label="Fruit" style="position: absolute; left: -9999px"></div>`,
);

holds(
  "a switch is a hidden button that its label draws",
  "Tab",
  `<button id="alerts" role="switch" aria-checked="false" style="${UNSEEN}"></button><label for="alerts">Alerts</label>`,
);

holds(
  "a calendar that a script fades out has gone before the next Tab",
  "Tab Tab Tab",
  `<label>Date <input id="field"></label><button>Book</button>
  <div id="days" hidden style="position: absolute; background: white">${'<a href="#day" onfocus="this.hidden = true">Day</a>'.repeat(3)}</div>
  <script>
    function fade(opacity) {
      days.style.opacity = Math.max(opacity, 0);
      if (opacity > 0) requestAnimationFrame(() => fade(opacity - 0.1));
      else days.hidden = true;
    }
    field.onfocus = () => { days.hidden = false; days.style.opacity = 1; };
    field.onblur = () => fade(0.9);
  </script>`,
  /Book/,
);

holds(
  "an empty select hides the box for its value, and its wrapper is drawn",
  "Tab",
  `<div style="border: solid"><span role="combobox" aria-label="Fruit" tabindex="0" style="opacity: 0">None</span>▾</div>`,
);
