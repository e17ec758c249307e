import { claimsAbout } from "../../support/claims.ts";
import { keepsQuery } from "../../support/page-parts.ts";

const { violated, holds } = claimsAbout("toggle-exposes-state");

const style = "<style>.on { background: gold }</style>";
const page = (more = "") =>
  `${style}<button onclick="const on = this.classList.toggle('on'); ${more}">Bold</button><p id="out" role="status"></p>`;

violated("only a class flips", "Tab Enter", page(), /Button "Bold" changes its look on each press/);

violated("the page keeps the state in its query", "Tab Enter", page() + keepsQuery("pushState"), /Button "Bold"/);

violated(
  "a theme switch flips the page's colours",
  "Tab Space",
  `${style}<button onclick="document.body.classList.toggle('on')">Theme</button>`,
  /Button "Theme"/,
);

violated(
  "the button is rendered again with another look",
  "Tab Enter",
  `${style}<p id="app"><button>Bold</button></p>
  <script>
    app.onclick = ({ target }) => {
      app.innerHTML = target.className ? "<button>Bold</button>" : "<button class=on>Bold</button>";
      app.firstChild.focus();
    };
  </script>`,
  /Button "Bold"/,
);

holds("aria-pressed follows the look", "Tab Enter", page("this.ariaPressed = on"));

holds("an announcement follows the look", "Tab Enter", page("out.textContent = on ? 'Bold on' : 'Bold off'"));

holds(
  "a look that does not flip back is no toggle",
  "Tab Enter",
  `${style}<button onclick="this.className = 'on'">Save</button>`,
);

holds(
  "a custom element keeps its state in ElementInternals",
  "Tab Space ×3",
  `${style}<x-switch tabindex="0">Wi-Fi</x-switch>
  <script>
    customElements.define("x-switch", class extends HTMLElement {
      connectedCallback() {
        const internals = Object.assign(this.attachInternals(), { role: "switch", ariaChecked: "false" });
        this.onkeyup = ({ key }) => { if (key === " ") internals.ariaChecked = this.classList.toggle("on"); };
      }
    });
  </script>`,
);
