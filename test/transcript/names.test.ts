import { expect, test } from "vitest";
import { openPage, run } from "../support/browser.ts";
import { onHtml } from "../support/server.ts";

const PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";

const PAGE = `<style>
    .before::before { content: "New: " } .alt::before { content: "★" / "Starred " } .block::after { content: "now"; display: block }
    .attr::after { content: " " attr(data-count) } .picture::before { content: url(${PIXEL}) / "Logo " }
    .sized::before { content: "Issues"; display: block; height: 0; visibility: hidden }
  </style>
  <header><nav aria-labelledby="site"><span id="site" hidden>Site <b>map</b></span>
    <a href="#a" title="Tooltip only"></a> <a href="#b"><img alt="Home" src="${PIXEL}"> page</a>
    <a href="#c"><img title="Titled" src="${PIXEL}"></a> <a href="#d">Read<div>more</div></a> <a>No address</a>
    <a href="#e">Say <q>hello</q></a> <a href="#f">One<br>two</a> <a href="#g">/tools<wbr>/list</a>
    <a href="#h" role="none">Still a link</a> <a href="#i">Cart <span aria-hidden="true">★</span><span hidden>old</span></a>
    <a href="#j"><span aria-label="Replaced">x</span> text</a> <a href="#k">Shown<span style="visibility: hidden"> not <b style="visibility: visible">again</b></span></a>
  </nav></header>
  <main>
    <h1>Plain <img alt="ignored" role="presentation" src="${PIXEL}"></h1> <h2 role="none" aria-describedby="site">Kept</h2>
    <h3 role="none">Gone</h3> <div role="bogus heading" aria-level="4">Second token</div>
    <button class="before">Save</button> <button class="alt">Fern</button> <button class="block">Buy</button>
    <button class="attr" data-count="3">Inbox</button> <button class="picture">Shop</button>
    <button><span class="sized">Issues</span></button>
    <button id="self" aria-label="Delete" aria-labelledby="self file">x</button> <span id="file">notes.txt</span>
    <button aria-labelledby="missing" aria-label=" ">Content</button> <button><svg width="9" height="9"><title>Close</title></svg></button>
    <label>Wrapped <button>inner</button></label>
    <input type="submit"> <input type="reset"> <input type="button" value="Go"> <input type="image" alt="Search" src="${PIXEL}">
    <label for="two">First</label> <input id="two"> <label for="two">second</label>
    <label for="both">Before</label> <label>round <input id="both"></label> <label for="both">after</label>
    <label>Only first <input> <input></label>
    <input placeholder="Placeholder"> <input title="Title" placeholder="Not this"> <input type="search" aria-label="Find">
    <input type="number" aria-label="Count"> <input type="range" aria-label="Volume">
    <input list="towns" aria-label="Town"><datalist id="towns"><option>Leeds</datalist>
    <label><input type="checkbox"> Gift <i>wrap</i></label> <label>Notes <textarea></textarea></label>
    <label>Pot <select><option>Clay</select></label> <input type="checkbox" role="switch" aria-label="Dark">
    <div contenteditable role="textbox" aria-placeholder="Write"></div>
    <fieldset><legend>Size <b>(cm)</b></legend><input type="radio" title="Small"></fieldset>
    <progress aria-label="Upload" value="0.5"></progress> <label>Fuel <meter value="0.5"></meter></label>
    <svg role="img" width="9" height="9"><title>Chart</title></svg> <svg aria-label="Map" width="9" height="9"><circle r="4"/></svg>
    <svg width="9" height="9"><title>Star</title><circle r="4"/></svg>
    <img alt="" src="${PIXEL}"> <img alt="" aria-label="Labelled" src="${PIXEL}">
    <section aria-label="News"><header>Not a banner</header><aside>Not a landmark</aside></section>
    <section title="Offers">Titled</section> <section>Unnamed</section> <div role="region">Unnamed</div>
    <form aria-label="Order">Named</form> <search>Search</search> <aside>Aside</aside>
    <div role="tablist" aria-label="Views"><div role="tab">Grid <span role="img" aria-label="icon"></span></div></div>
    <div id="host"><span slot="label">Slotted</span></div>
  </main><footer>End</footer>
  <script>host.attachShadow({ mode: "closed" }).innerHTML = '<button>In <slot name="label"></slot></button>';</script>`;

const COMPARED = `banner button checkbox combobox complementary contentinfo form group heading img link main meter
  navigation progressbar radio region search searchbox slider spinbutton switch tab tablist textbox`.split(/\s+/);
const HOLDERS = "banner complementary contentinfo form group main navigation region search tablist".split(" ");

/** In tree order, without what is inside a control. */
async function chromiumsTree(url: string): Promise<string[]> {
  const { page } = await openPage(url);
  const { nodes } = await (await page.createCDPSession()).send("Accessibility.getFullAXTree");
  const visit = (node): string[] => {
    const role = node.role?.value.replace("image", "img");
    const inner = () => node.childIds.flatMap((id) => nodes.filter(({ nodeId }) => nodeId === id)).flatMap(visit);
    if (node.ignored || !COMPARED.includes(role)) return inner();
    return [`${role}: ${node.name.value.replace(/\s+/g, " ").trim()}`, ...(HOLDERS.includes(role) ? inner() : [])];
  };
  return visit(nodes[0]);
}

test("our roles and names are those of Chromium's own accessibility tree", async () => {
  const url = onHtml(PAGE);
  const { transcript } = await run(url, { kind: "transcript", order: "reading" });
  const ours = transcript.lines.filter(({ role }) => role).map(({ role, name }) => `${role}: ${name}`);
  expect(ours.length).toBeGreaterThan(55);
  expect(ours).toEqual(await chromiumsTree(url));
});
