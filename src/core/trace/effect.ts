export type { SideEffect as Effect } from "./observation.ts";
