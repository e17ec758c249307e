import { claimsAbout } from "../../support/claims.ts";

const { violated, forReview, holds, spares } = claimsAbout("progress-announced");

const page = (start: string, ms = 3000) => `
  <style>@keyframes turn { to { rotate: 1turn } } .spinner { width: 20px; height: 20px; border: solid; animation: turn 1s infinite }</style>
  <button id="send">Upload</button><div id="out"></div><p id="live" role="status"></p>
  <script>
    send.onclick = () => {
      ${start}
      setTimeout(() => { out.replaceChildren(); live.textContent = "Done"; }, ${ms});
    };
  </script>`;
const spins = `out.innerHTML = "<div class=spinner></div>";`;

violated("a spinner turns with only aria-busy", "Tab Enter", page(`${spins} out.ariaBusy = true;`), /showed a spinner/);

violated(
  "a percentage counts up, and another task's progress bar says nothing of it",
  "Tab Enter",
  `${page(`let done = 0; out.textContent = "0%"; setInterval(() => (out.textContent = ++done + "%"), 350);`)}
  <progress aria-label="Storage" value="0.5"></progress>`,
  /showed "\d+%"/,
);

forReview(
  "the spinner is a polite region that arrives already filled",
  "Tab Enter",
  page(`out.innerHTML = "<div class=spinner role=status>Wait</div>";`),
  /showed a spinner/,
);

holds("the start of the work is announced", "Tab Enter", page(`${spins} live.textContent = "Uploading";`));

holds(
  "the spinner is a progress bar",
  "Tab Enter",
  page(`out.innerHTML = "<div class=spinner role=progressbar aria-label=Upload></div>";`),
);

spares("short work needs no word", "Tab Enter", page(spins, 300), /Done/);

spares("a percentage that stays is a result", "Tab Enter", page(`out.innerHTML = "<p>Zoom 150%</p>";`), /Zoom 150%/);

spares(
  "a section that opens holds a command whose label trails off",
  "Tab Enter",
  `<button aria-expanded="false"
    onclick="more.hidden = false; ariaExpanded = true; setTimeout(() => localStorage.open = 1, 2800)">Advanced</button>
  <div id="more" hidden><button>Move to…</button></div>`,
  /Move to…/,
);

const disclosure = (content: string, script: string) => `
  <style>@keyframes turn { to { rotate: 1turn } } i { display: inline-block; width: 9px; height: 9px; border: solid; animation: turn 1s infinite }</style>
  <button aria-expanded="false" onclick="more.hidden = false; ariaExpanded = true; ${script}">Details</button>
  <div id="more" hidden>${content}</div>`;
const REMEMBERS = "setTimeout(function again() { localStorage.open = 1; setTimeout(again, 1500); }, 1500)";

forReview(
  "a section that opens holds a status icon",
  "Tab Enter",
  disclosure("<i></i> Sync is on", REMEMBERS),
  /spinner/,
);

forReview("a section that opens holds an excerpt", "Tab Enter", disclosure("<p>Ferns like…</p>", REMEMBERS), /Ferns/);

spares(
  "the percentages of a dashboard come one after another, and stay",
  "Tab Enter",
  page(
    `live.before("Healthy"); for (const share of [100, 0]) setTimeout(() => live.insertAdjacentHTML("beforebegin", "<p>" + share + "%</p>"), 300 - share * 2); ${REMEMBERS}`,
  ),
  /100%/,
);

const rendersAgain = (content: string) => `<button onclick="render()">Filter</button><div id="out"></div><script>
  function render() { out.innerHTML = '${content}'; setTimeout(render, 5000); }</script>`;

forReview(
  "a list that is rendered again every few seconds says that it is empty",
  "Tab Enter",
  rendersAgain("<h2>Queues</h2><p>No queues yet…</p><button>Add</button><button>Import</button>"),
  /No queues yet/,
  ["change-announced"],
);

violated(
  "a line of progress comes with a button that cancels",
  "Tab Enter",
  rendersAgain("<div><p>Filtering…</p><button>Cancel</button></div>"),
  /Filtering/,
);
