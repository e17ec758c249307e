/** An element whose name tells a time keeps the signature that it first had in the run, and so its findings' ids. */

import type { NodeFacts } from "../../core/trace/node.ts";
import type { Observation } from "../../core/trace/observation.ts";

export class FirstSignatures {
  /** By `timeless` key. Like elements that tell different times side by side have several. */
  readonly #byKey = new Map<string, string[]>();

  applyTo(observation: Observation): Observation {
    const unmet = observation.nodes.filter(({ timeless }) => timeless && !this.#byKey.has(timeless));
    for (const { timeless = "", signature } of unmet)
      this.#byKey.set(timeless, [...new Set(this.#byKey.get(timeless)).add(signature)]);
    return { ...observation, nodes: observation.nodes.map((node) => this.steadied(node)) };
  }

  steadied(node: NodeFacts): NodeFacts {
    const known = this.#byKey.get(node.timeless ?? "") ?? [];
    const [first] = known;
    return first && !known.includes(node.signature) ? { ...node, signature: first } : node;
  }
}
