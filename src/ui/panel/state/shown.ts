/** What the panel is showing. */
import { computed, signal } from "@preact/signals";
import { cloneElement, type VNode } from "preact";
import { siteOf } from "../../../extension/preferences.ts";
import { baselineOf } from "./baseline.ts";
import { records } from "./records.ts";
import { standingsOf } from "./standing.ts";
import { site } from "./tab.ts";

export const VIEWS = ["Findings", "Timeline", "Coverage", "Journey", "Runs", "Settings"] as const;

export const view = signal<(typeof VIEWS)[number]>("Findings");

export const dialog = signal<VNode | undefined>(undefined);

export const chosenRunId = signal<string | undefined>(undefined);

export const chosenFindingId = signal<string | undefined>(undefined);

/** A replay is told on the findings that it replayed, and is not listed by itself. */
export const listedRuns = computed(() => records.value.filter(({ kind }) => kind !== "replay"));

/** Until the user starts or picks one, it is the last run on this site. */
export const shownRun = computed(
  () =>
    listedRuns.value.find(({ id }) => id === chosenRunId.value) ??
    listedRuns.value.find(({ kind, result }) => kind !== "imported" && siteOf(result.url) === site.value),
);

export const standings = computed(() => (shownRun.value ? standingsOf(shownRun.value, records.value, baselineOf) : []));

/** For controls that are inside a view, and so go with it: focus moves to the tab of the new one. */
export function goToView(name: (typeof VIEWS)[number]): void {
  document.querySelectorAll<HTMLElement>("[role=tablist][aria-label=Views] > *")[VIEWS.indexOf(name)]?.focus();
  view.value = name;
}

let dialogsOpened = 0;

/** Each is a new dialog, even if one like it was closed just now and is still drawn. */
export function openDialog(content: VNode): void {
  dialog.value = cloneElement(content, { key: ++dialogsOpened });
}

export function closeDialog(): void {
  dialog.value = undefined;
}
