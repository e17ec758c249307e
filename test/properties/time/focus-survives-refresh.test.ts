import { claimsAbout } from "../../support/claims.ts";

const { violated, holds, excepts } = claimsAbout("focus-survives-refresh");

const hosts = (script: string) => `<div id="list"><a id="web" href="/web">Web 1</a></div><script>
  const draw = () => (list.innerHTML = '<a id="web" href="/web">Web 2</a>');
  ${script}</script>`;

violated("an interval rebuilds the list", "Tab", hosts("setInterval(draw, 30000)"), /fell from link "Web 1"/);
violated(
  "a countdown asks the server, whose answer rebuilds it",
  "Tab",
  hosts("let left = 20; setInterval(() => --left || fetch('/').then(draw), 1000)"),
  /With no key pressed/,
);
violated(
  "each refresh also rewrites the query",
  "Tab",
  hosts("setInterval(() => { history.replaceState(null, '', '?to=' + Date.now()); draw() }, 30000)"),
  /fell from link "Web 1"/,
);
holds(
  "focus is put back a moment later",
  "Tab",
  hosts("setInterval(() => { draw(); setTimeout(() => web.focus(), 300) }, 30000)"),
);
holds(
  "a focused notice expires and returns focus",
  "Tab",
  `<p id="note"><button>Undo</button></p><button id="save">Save</button>
  <script>setTimeout(() => { note.remove(); save.focus() }, 9000)</script>`,
);
excepts(
  "the page goes to another view",
  "Tab",
  hosts("setTimeout(() => { history.pushState(null, '', '#/next'); draw() }, 9000)"),
  "navigates",
);
holds(
  "the time limit for a worker's next message is not run out early",
  "Tab",
  hosts(`let limit;
    setInterval(() => {}, 50000);
    new Worker(URL.createObjectURL(new Blob(["postMessage(1); setInterval(() => postMessage(1), 200)"]))).onmessage = () => {
      clearTimeout(limit);
      limit = setTimeout(draw, 20000);
    }`),
);
