/** What a page changes by itself, beside what a key or a click changes. */
import { claimsAbout } from "../support/claims.ts";

const BAR = `<div id="bar" style="height: 4px; background: teal"></div>`;
const every5ms = (script: string) => `<script>let n = 0; setInterval(() => { n++; ${script} }, 5)</script>`;
const saving = (script: string, rest: string) =>
  `<main><h1>Files</h1><button onclick="${script}">Go</button>${rest}</main>`;

const { violated, spares } = claimsAbout("change-announced");

violated(
  "a message that is written beside a bar that a script stretches is the key's doing",
  "Tab Enter",
  saving(
    "note.textContent = 'Your file was saved'",
    `<p id="note"></p>${BAR}${every5ms("bar.style.width = (n % 300) + 'px'")}`,
  ),
  /Your file was saved/,
);

violated(
  "a message that is unhidden beside a bar whose class keeps changing is the key's doing",
  "Tab Enter",
  saving(
    "note.hidden = false",
    `<p id="note" hidden>Your file was saved</p>${BAR}${every5ms("bar.className = 'frame-' + n")}`,
  ),
  /Your file was saved/,
);

violated(
  "a message that is added beside a hidden counter is the key's doing",
  "Tab Enter",
  saving(
    "this.after(Object.assign(document.createElement('p'), { textContent: 'Your file was saved' }))",
    `<span id="counter" hidden></span>${every5ms("counter.textContent = n")}`,
  ),
  /Your file was saved/,
);

spares(
  "a message that an older timer shows beside a button that changes is not the key's doing",
  "Tab Enter",
  saving(
    "this.className = 'used'",
    `<p id="note" hidden>Another user has joined</p>
      ${every5ms("if (document.querySelector('.used') && note.hidden) note.hidden = false")}`,
  ),
  /Go/,
);

claimsAbout("typing-reaches-field").violated(
  "Space in a field starts a player beside a bar that a script stretches",
  "Tab a Space",
  `<main><label>Note <input></label><button id="play">Play</button></main>${BAR}${every5ms("bar.style.width = (n % 300) + 'px'")}
    <script>addEventListener("keydown", (event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      play.textContent = play.textContent === "Play" ? "Pause" : "Play";
    })</script>`,
  /"Space" cannot be typed/,
);

spares(
  "a message that an older timer shows by a class of the root is not the doing of a key that the page notes on its body",
  "Tab Enter",
  saving(
    "this.className = 'used'",
    `<style>html:not(.joined) #note { display: none }</style><p id="note">Another user has joined</p>
      <script>addEventListener("keydown", ({ key }) => { document.body.dataset.key = key })</script>
      ${every5ms("if (document.querySelector('.used')) document.documentElement.classList.add('joined')")}`,
  ),
  /Go/,
);

spares(
  "a message that is rendered in slices is the doing of its own key, and not of the next",
  "Tab Enter Tab Enter",
  saving(
    "this.ariaPressed = true; port2.postMessage(performance.now() + 200)",
    `<button>Other</button><p id="note"></p><script>
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data: end }) =>
        performance.now() < end ? port2.postMessage(end) : (note.textContent = "Your file was saved");
    </script>`,
  ),
  /pressed/,
);
