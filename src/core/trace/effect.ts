/** Something that an action set off outside the document, as the guards saw it. */
export type Effect =
  /** A write that was held back. `endpoint` is origin and path, with no query. */
  | { kind: "blocked-write"; method: string; endpoint: string }
  /** The top document, or the frame that had focus, tried to leave. When `held`, it was stopped and the page is still there. */
  | { kind: "navigation"; url: string; held: boolean }
  /** An alert, confirm, prompt or beforeunload box, which was dismissed. */
  | { kind: "browser-dialog"; message: string }
  | { kind: "window" | "download" | "file-chooser" | "print" | "clipboard" | "external-protocol" };
