/** How a journey names a control. */
import { z } from "zod";
import { describeUnknown } from "../files/spelling.ts";
import { roleInWords } from "../trace/describe.ts";
import { CONTROL_ROLES } from "../trace/roles.ts";

/** Stands for anything that is filled in or chosen, since a writer can seldom tell a text field from a combobox. */
export const ANY_FIELD = "field";

/** Stands for anything that takes clicks and has no role of a control, such as an icon with a listener. */
export const CLICKABLE = "clickable";

const ROLES = [
  ...CONTROL_ROLES,
  ..."listbox radiogroup group menu tablist tabpanel tree grid gridcell row columnheader rowheader separator region dialog".split(
    " ",
  ),
  ANY_FIELD,
  CLICKABLE,
];

/** A role as ARIA spells it, or as reports do. */
const roleNamed = (written: string): string | undefined => {
  const wanted = written.trim().toLowerCase();
  return ROLES.find((role) => role === wanted) ?? ROLES.find((role) => roleInWords(role) === wanted);
};

const ROLE_AND_NAME = /^([a-z][a-z ]*?)\s*(?:["“](.*)["”]|['‘](.*)['’])$/is;

/** YAML would drop the zero of a postcode, so a number is never taken for text. */
export const textSchema = z.string({
  error: ({ input }) =>
    typeof input === "number" || typeof input === "boolean" ? "Put quotes round this, so that it is text." : undefined,
});

export const wordsSchema = textSchema.trim().min(1, "This is empty.");

const partsSchema = z.strictObject({
  role: wordsSchema.optional().describe("Its ARIA role, field for any form field, or clickable for what has no role."),
  name: textSchema.trim().describe("Its accessible name. A final * stands for any ending."),
  near: wordsSchema
    .optional()
    .describe("Of several with this name, the one in the row, card or section with this text."),
  nth: z.int().positive().optional().describe("Of several with this name, its position in reading order, from 1."),
});

export type Control = z.infer<typeof partsSchema>;

function partsOf(text: string): Control {
  const [, role, doubleQuoted, singleQuoted] = ROLE_AND_NAME.exec(text) ?? [];
  return role ? { role, name: (doubleQuoted ?? singleQuoted ?? "").trim() } : { name: text };
}

/** `button "Save"`, a name alone, or the parts one by one. */
export const controlSchema = z
  .union([wordsSchema.transform(partsOf), partsSchema])
  .transform((control, context): Control => {
    const role = control.role && roleNamed(control.role);
    if (control.role && !role)
      context.addIssue({ code: "custom", message: describeUnknown("role", control.role, ROLES) });
    return role ? { ...control, role } : control;
  });

/** As a journey would write it, in one line. */
export const describeControl = ({ role, name, near, nth }: Control): string =>
  [role, `"${name}"`, near && `near "${near}"`, nth && `(number ${nth})`].filter(Boolean).join(" ");
