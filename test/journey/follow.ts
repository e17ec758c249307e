import { readJourney } from "../../src/core/journey/read-journey.ts";
import { run } from "../support/browser.ts";
import { onHtml } from "../support/server.ts";

/** Runs a journey, given as the YAML of its steps, on a page of its own. What is not there is not waited for long. */
export async function follow(html: string, steps: string, { head = "timeout: 300ms", settings = {}, ...task } = {}) {
  const url = html.startsWith("http") ? html : onHtml(html);
  const file = readJourney(`${head}\nsteps:\n${steps.replace(/^\n/, "")}`, "task.yaml");
  const result = await run(url, { kind: "journey", ...file, ...task }, settings);
  const timeline = result.events.flatMap((event) => (event.type === "step" ? [event.entry] : []));
  return {
    ...result,
    timeline,
    keys: timeline.map(({ action }) => action).filter((action) => !/^(load|wait)$/.test(action)),
    of: (property: string) => result.findings.filter((finding) => finding.property === property),
  };
}

export const links = (count: number) =>
  Array.from({ length: count }, (_, i) => `<a href="/to/${i}">Link ${i}</a>`).join(" ");

/** A live region, and `say(text)` to fill it. */
export const VOICE = `<p id="voice" role="status"></p><script>const say = (text) => { voice.textContent = text; };</script>`;
