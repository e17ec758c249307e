/** The journey that logs in before a run. */
import type { JourneyTask } from "../core/journey/format.ts";
import { exploringMs, settingsFor } from "../core/journey/read-journey.ts";
import { describeStuck } from "../core/journey/wording.ts";
import { properties } from "../core/properties/index.ts";
import { secretsOf } from "../core/protocol/task.ts";
import { type Settings, settingsSchema } from "../core/settings/settings.ts";
import type { NodeClient } from "./client.ts";
import { isWithin } from "./files.ts";
import { followRun } from "./follow-run.ts";
import { type Environment, fileOf, loadJourney } from "./journey-files.ts";
import { urlPathOf } from "./local-pages.ts";
import { type PageToRun, readAddress } from "./pages.ts";

/** For a run that only has to get somewhere. */
export const UNJUDGED: Partial<Settings> = { disabled: properties.map(({ id }) => id), axe: false, screenshots: false };

export async function loadSetup(file: string, env: Environment | undefined): Promise<JourneyTask> {
  const task = await loadJourney(file, env);
  if (exploringMs(task.journey) === 0) return task;
  throw new Error(`${file}:${task.source?.lines.at(-1)}: A set-up journey may write, so it cannot explore.`);
}

function startOf(task: JourneyTask, { url, site }: PageToRun): string {
  const written = task.journey.url;
  if (written === undefined || written.startsWith("/")) return new URL(written ?? url, url).href;
  const address = readAddress(fileOf(task) ?? written);
  if ("url" in address) return address.url;
  if (!site || !isWithin(site.root, address.file)) {
    throw new Error(`The set-up journey begins at the file ${written}, which is not on the site of the page.`);
  }
  return site.origin + urlPathOf(site.root, address.file) + address.suffix;
}

export class SetupJourney {
  readonly #task: JourneyTask;
  /** A login that failed is not tried again for each page, which could lock the account. */
  #failure: Error | undefined;
  /** What pages have made of the typed texts, such as a name that its field cut short. */
  readonly #forms = new Set<string>();

  constructor(task: JourneyTask) {
    this.#task = task;
  }

  get budgetMs(): number {
    return settingsFor(this.#task.journey).budgetMs;
  }

  /** They grow when the journey runs. The worker leaves these to Node, which needs the links whole. */
  get secrets(): string[] {
    return [...this.#typed, ...this.#forms];
  }

  /** All that it types is part of a login, whether from a variable or from the file. */
  get #typed(): string[] {
    const written = this.#task.journey.steps.flatMap(({ type }) => (typeof type === "string" ? type.trim() : []));
    return [...secretsOf(this.#task), ...written];
  }

  /** Rejects, with the step, unless the journey was completed. */
  async run(
    page: PageToRun,
    { client, tabId, signal }: { client: NodeClient; tabId: number; signal?: AbortSignal },
  ): Promise<void> {
    if (this.#failure) throw this.#failure;
    const task = this.#task;
    const needs = settingsFor(task.journey);
    const settings = settingsSchema.parse({
      ...needs,
      ...UNJUDGED,
      origins: [page.url, ...needs.origins],
      allowWrites: true,
      allowDestructive: true,
    });
    const { result } = await followRun(
      client,
      { tabId, url: startOf(task, page), task, settings, secrets: this.#typed },
      { signal },
    );
    if (result.journey?.status === "completed") {
      for (const form of await client.send({ command: "getSecrets", tabId })) this.#forms.add(form);
      return;
    }
    const cause = result.journey?.stuck ? describeStuck(result.journey) : result.stats.cause;
    this.#failure = new Error(`The set-up journey failed. ${cause}`);
    throw this.#failure;
  }
}
