/** Which rows of an open list are highlighted, where only their style tells. */
import { expect, test } from "vitest";
import { traceOf } from "../support/traces.ts";

async function markedIn(rows: string) {
  const { steps } = await traceOf(
    "Tab Enter",
    `<button aria-haspopup="listbox" onclick="picker.hidden = false; query.focus()">Owners</button>
    <div id="picker" role="listbox" aria-label="Owners" hidden style="position: absolute; top: 30px; background: #eee">
      <div><input id="query" aria-label="Filter"></div><div style="background: #fff">${rows}</div></div>`,
  );
  const nodes = steps.flatMap(({ observation }) => observation.nodes);
  const [{ marked }] = steps[2].observation.layers;
  return marked.map((id) => nodes.findLast((node) => node.id === id).text);
}

test("the box that holds the rows, under a search field, is no highlighted row", async () => {
  expect(await markedIn("<div>Nobody</div><div>Ann</div>")).toEqual([]);
});

test("one of two rows under a search field is highlighted", async () => {
  expect(await markedIn(`<div>Nobody</div><div style="background: gold">Ann</div>`)).toEqual(["Ann"]);
});
