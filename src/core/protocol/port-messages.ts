import type { Command, WorkerEvent } from "./commands.ts";

export interface PortRequest {
  id: number;
  command: Command;
}

export type PortMessage = { id: number; reply?: unknown; error?: string } | { event: WorkerEvent };
