import { claimsAbout } from "../../support/claims.ts";
import { carousel, clock, inFrame, keepsQuery, prose, VISUALLY_HIDDEN } from "../../support/page-parts.ts";

const { violated, forReview, holds, spares } = claimsAbout("change-announced");

const page = (script: string, html = `<p id="out"></p>`) =>
  `<main><h1>Shop</h1>${prose}<button id="add">Add</button>${html}</main><script>add.onclick = () => { ${script} };</script>`;
const writes = `out.textContent = "Added to your cart";`;
const toast = (attributes: string) =>
  `document.body.insertAdjacentHTML("beforeend", '<div ${attributes} style="position:fixed;right:0;bottom:0">Added to your cart <button>Undo</button></div>');`;
const SILENT = /Enter on button "Add" showed "Added to your cart.* with no announcement/;

violated("a message is written into a plain paragraph", "Tab Enter", page(writes), SILENT);

violated("the page keeps its state in its query", "Tab Enter", page(writes) + keepsQuery("pushState"), SILENT);

violated("a frame keeps its state in its query", "Tab Enter", inFrame(page(writes) + keepsQuery("pushState")), SILENT);

for (const [role, method] of [
  ["link", "replaceState"],
  ["menuitem", "pushState"],
])
  spares(
    `a ${role} with an address leads to another query by ${method}`,
    "Tab Enter",
    `<a role="${role}" href="?week" onclick="history.${method}(null, '', href); out.hidden = false; return false">Week</a>
    <p id="out" hidden>12 orders</p>`,
    /12 orders/,
  );

violated(
  "a live region tells only of removals",
  "Tab Enter",
  page(writes, `<p id="out" aria-live="polite" aria-relevant="removals"></p>`),
  SILENT,
);

violated("a toast comes late in a portal", "Tab Enter", page(`setTimeout(() => { ${toast("")} }, 300);`), SILENT);

violated(
  "a count changes in a view that is rendered again whole",
  "Tab Enter",
  `<main id="app"></main>
  <script>
    const render = (count) => {
      app.innerHTML = "<section><h1>Your shopping basket</h1><button>Add</button><p>Items: " + count + "</p></section>";
      app.querySelector("button").onclick = () => { render(count + 1); app.querySelector("button").focus(); };
    };
    render(0);
  </script>`,
  /showed "Items: 1"/,
);

violated(
  "a live clock is not the key's feedback",
  "Tab Enter",
  page(writes, `<p id="out"></p>${clock('role="status"')}`),
  SILENT,
);

violated(
  "a copy is confirmed only on screen",
  "Tab Enter",
  page(`navigator.clipboard.writeText("fern"); ${writes}`),
  SILENT,
);

violated(
  "the live region is inert behind a native modal",
  "Tab Enter Enter",
  `<button onclick="box.showModal()">Shop</button><p id="out" role="status"></p>
  <dialog id="box" aria-label="Fern"><button onclick='${writes}'>Add</button></dialog>`,
  SILENT,
);

forReview(
  "a polite region arrives already filled",
  "Tab Enter",
  page(toast('role="status"')),
  /only some screen readers/,
);

forReview(
  "a polite region is unhidden with its text",
  "Tab Enter",
  page(`${writes} out.hidden = false;`, `<p id="out" role="status" hidden></p>`),
  /only some screen readers/,
);

forReview(
  "items are added next to the control",
  "Tab Enter",
  page(`out.insertAdjacentHTML("beforeend", "<li>Ivy</li><li>Moss</li>");`, `<ul id="out"><li>Fern</li></ul>`),
  /showed "Ivy"/,
);

forReview(
  "a list is sorted in silence",
  "Tab Enter",
  page(
    `out.innerHTML = "<li>Moss</li><li>Ivy</li><li>Fern</li>";`,
    `<ul id="out"><li>Fern</li><li>Ivy</li><li>Moss</li></ul>`,
  ),
  /changed the order/,
);

holds("an alert is inserted", "Tab Enter", page(toast('role="alert"')));

holds("ariaNotify speaks", "Tab Enter", page(`${writes} add.ariaNotify("Added");`));

holds(
  "a hidden live region in a closed shadow root speaks late, and is emptied at once",
  "Tab Enter",
  `${page(`${writes} setTimeout(() => { live.textContent = "Added"; setTimeout(() => live.replaceChildren(), 50); }, 300);`)}
  <x-announcer id="host"></x-announcer>
  <script>
    const root = host.attachShadow({ mode: "closed" });
    root.innerHTML = '<div aria-live="polite" style="${VISUALLY_HIDDEN}"></div>';
    const live = root.firstChild;
  </script>`,
);

holds(
  "a table is rendered again with aria-sort on the header that holds the button",
  "Tab Enter",
  `<table id="plants"></table>
  <script>
    const render = (sort, names) => {
      plants.innerHTML = "<tr><th aria-sort=" + sort + "><div><button>Plant</button></div>" + names.map((each) => "<tr><td>" + each).join("");
    };
    plants.onclick = () => { render("descending", ["Yew", "Oak"]); plants.querySelector("button").focus(); };
    render("ascending", ["Ash", "Elm"]);
  </script>`,
);

spares(
  "styles, ripples, scrolling and a carousel are no change",
  "Tab Enter",
  page(
    `document.body.style.color = "green"; add.append(document.createElement("span")); scrollTo(0, 50);`,
    `${carousel}<div style="height:200vh"></div>`,
  ),
  /Add, button.*"Enter".*aria-current/s,
);

const filter = ({ count = `<p id="count">3 plants</p>`, field = `<input id="query" aria-label="Filter">` } = {}) => `
  <main><h1>Plants</h1>${field}${count}<ul id="list"><li>Fern</li><li>Ivy</li><li>Moss</li></ul></main>
  <script>
    query.oninput = () => setTimeout(() => {
      const found = ["Fern", "Ivy", "Moss"].filter((name) => name.includes(query.value));
      list.innerHTML = found.map((name) => "<li>" + name + "</li>").join("");
      if (window.count) count.textContent = found.length ? found.length + " plants" : "Nothing found";
    }, 200);
  </script>`;

violated(
  "a filter changes a count",
  'Tab "e"',
  filter(),
  /Typing in text field "Filter" changed the results and showed "1 plants"/,
);

violated("a filter leaves nothing", 'Tab "q"', filter(), /showed "Nothing found"/);

violated(
  "a check box filters the results",
  "Tab Space",
  filter({ field: `<input id="query" type="checkbox" value="e" aria-label="Shade">` }),
  /Space on checkbox "Shade" changed the results and showed "1 plants"/,
);

spares(
  "a choice brings other fields, and the label of one has a number in it",
  "Tab ArrowDown",
  `<main><select aria-label="Kind" id="kind"><option>Cable</option><option>Radio</option></select>
    <div id="more"><p>Length <input></p><p>Colour <input></p></div></main>
    <script>kind.onchange = () => { more.innerHTML = "<div>Band 868 MHz <input aria-label=Band></div>" }</script>`,
  /Radio/,
);

forReview("a filter has no count", 'Tab "e"', filter({ count: "" }), /changed the results with no announcement/);

holds("a filter's count is a status", 'Tab "e"', filter({ count: `<p id="count" role="status">3 plants</p>` }));

forReview(
  "a tick changes the count of selected rows",
  "Tab Space",
  `<p id="count">0 of 2 selected</p><table onchange="count.textContent = '1 of 2 selected'">
    <tr><td><input type="checkbox" aria-label="Fern"><tr><td><input type="checkbox" aria-label="Ivy"></table>`,
  /showed "1 of 2 selected"/,
);

spares(
  "a count of characters and a preview are no results",
  'Tab "e"',
  `<input aria-label="Title" oninput="left.outerHTML = '<p>19 left</p>'; slug.textContent = '/posts/e'">
  <p id="left">20 left</p><p id="slug">/posts/</p>`,
  /19 left/,
);

spares(
  "a preview comes with a count of characters",
  'Tab "e" Backspace',
  `<input aria-label="Title" oninput="left.textContent = 20 - value.length + ' left';
    preview.innerHTML = value && '<article><h2>Post: ' + value + '</h2></article>'">
  <p id="left">20 left</p><div id="preview"></div>`,
  /Post: e/,
);

spares(
  "the text that is typed becomes a token",
  'Tab "fern"',
  `<input aria-label="Keywords" oninput="tokens.innerHTML = '<li>' + value; count.textContent = '1 of 9 keywords'">
  <ul id="tokens"></ul><p id="count">0 of 9 keywords</p>`,
  /fern.*"shown"/,
);

const renderedWhole = (view: string, more = "") => `<div id="app"></div><p id="live" role="status"></p>
  <script>
    const render = (isUsed) => { app.innerHTML = ${view}; };
    app.oninput = () => { render(true); app.querySelector("input").focus(); ${more} };
    render(false);
  </script>`;
const FILTER_VIEW = `'<input aria-label="Filter" ' + (isUsed
  ? 'value="e"><p>1 plants</p><ul><li>Fern</ul>' : '><p>4 plants</p><ul><li>Fern<li>Ivy<li>Moss<li>Oak</ul>')`;

violated("a filter is rendered again with its results", 'Tab "e"', renderedWhole(FILTER_VIEW), /showed "1 plants"/);

holds(
  "a filter that is rendered again announces its count",
  'Tab "e"',
  renderedWhole(FILTER_VIEW, "live.textContent = 'One plant';"),
);

forReview(
  "a check box is rendered again with two figures, which are no results",
  "Tab Space",
  renderedWhole(
    `'<p>' + +isUsed + ' of 2 selected</p><p>' + isUsed * 3 + ' kg</p><input type="checkbox" aria-label="Fern"' + (isUsed ? ' checked>' : '>')`,
  ),
  /"Fern" showed "1 of 2 selected"/,
);

const inPopover = (content: string) => `<button onclick="box.hidden = false; query.focus()">Choose</button>
  <div id="box" role="dialog" aria-label="Plants" hidden style="position: absolute; background: white">${content}</div>`;

violated("a filter is in a dialog that is not modal", 'Tab Enter "e"', inPopover(filter()), /showed "1 plants"/);

holds(
  "a filter in such a dialog announces its count",
  'Tab Enter "e"',
  inPopover(filter({ count: `<p id="count" role="status">3 plants</p>` })),
);

const beforeNewField = (html: string) =>
  page(`out.innerHTML = '${html}<div><input aria-label="Card"></div>'`, `<div id="out"></div>`);

forReview(
  "the label of new fields is no message",
  "Tab Enter",
  beforeNewField("<div><label>Second card</label></div>"),
  /"Second card"/,
);
violated("an error before new fields is one", "Tab Enter", beforeNewField("<p>Your card was declined</p>"), /declined/);
