export const describeTarget = ({ role, name }: { role: string; name: string }): string =>
  name ? `${role || "element"} "${name}"` : role || "element";
