/** Traces a confirmed fault to the code that is responsible for it. A search takes no part, and pays nothing. */
import { type Cause, MINIFIED_COLUMN } from "../../core/findings/cause.ts";
import type { Creator, Source } from "../../core/findings/component-source.ts";
import { isDependency, isFramework, isHelperFile } from "../../core/findings/source-file.ts";
import type { CauseQuestion, CodePosition, PlacedClue } from "../../core/protocol/clues.ts";
import type { CodeInspector } from "../driver/code-inspector.ts";
import type { Suspicion } from "./finding-log.ts";
import type { Recorder } from "./recorder.ts";

/** How likely a fix is to begin at a position, the likeliest first. */
const Rank = { own: 0, library: 1, libraryListener: 2, unreadable: 3, framework: 4 } as const;

const isLibrary = ({ file, isIgnored }: CodePosition): boolean => isIgnored || isDependency(file);

function rankOf(position: CodePosition, { kind, isListener }: PlacedClue): number {
  if (isFramework(position.file)) return Rank.framework;
  // A library's listener is often one wrapper round all its handlers.
  if (isLibrary(position)) return isListener ? Rank.libraryListener : Rank.library;
  // In a minified bundle, what changes the document cannot be told from a framework that renders it.
  const mayBeRenderer = !isListener && !/-(key|focus)$/.test(kind);
  return mayBeRenderer && !position.isMapped && position.column > MINIFIED_COLUMN ? Rank.unreadable : Rank.own;
}

interface Candidate {
  cause: Cause;
  rank: number;
}

function bestOf(clues: PlacedClue[]): Candidate | undefined {
  const candidates = clues.flatMap((clue) =>
    clue.positions.map((position): Candidate => {
      const { kind, event, listensOn } = clue;
      const { isIgnored, isMapped, ...place } = position;
      const cause = { kind, event, listensOn, ...place, library: isLibrary(position) || undefined };
      return { cause, rank: rankOf(position, clue) };
    }),
  );
  const inHelper = ({ cause }: Candidate): number => Number(isHelperFile(cause.file));
  return candidates.sort((a, b) => a.rank - b.rank || inHelper(a) - inHelper(b))[0];
}

export class Causes {
  readonly #code: CodeInspector;
  readonly #recorder: Recorder;

  constructor(code: CodeInspector, recorder: Recorder) {
    this.#code = code;
    this.#recorder = recorder;
  }

  /** The fault has just been decided, and the page is still as it left it. */
  async find({ selector, fault, creators = [] }: Suspicion): Promise<Pick<Suspicion, "creators" | "source" | "cause">> {
    const { trail, elapsedMs, properties, state } = this.#recorder;
    const [beforeTrigger, trigger] = [trail.at(-2 - fault.age), trail.at(-1 - fault.age)];
    const since = Date.now() - (elapsedMs - (beforeTrigger?.entry.atMs ?? elapsedMs));
    const sources = properties.find(({ id }) => id === fault.property)?.causes ?? [];
    const cause = sources.length > 0 ? await this.#causeOf({ selector, sources, since }) : undefined;
    // A control that went away as it was pressed has lost its framework's marks.
    const wentAway = trigger?.step.before.focus?.node === fault.target.id && !state.nodes.has(fault.target.id);
    const known = wentAway ? await this.#code.creatorsOfPressed(since) : creators;
    return { cause, creators: known, source: await this.#sourceOf(known) };
  }

  async #causeOf(question: CauseQuestion): Promise<Cause | undefined> {
    let fallback: Cause | undefined;
    for (const placeClues of await this.#code.cluesTo(question)) {
      const best = bestOf(await placeClues());
      if (best && best.rank < Rank.unreadable) return best.cause;
      if (best?.rank === Rank.unreadable) fallback ??= best.cause;
    }
    return fallback;
  }

  /** The nearest of the components round an element that is the page's own. */
  async #sourceOf(creators: readonly Creator[]): Promise<Source | undefined> {
    for (const { component, frame } of creators) {
      const position = frame && (await this.#code.place(frame));
      if (position?.isMapped && !isLibrary(position)) return { component, file: `${position.file}:${position.line}` };
    }
    return undefined;
  }
}
