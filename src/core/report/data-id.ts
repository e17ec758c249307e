/** The element of an HTML report that holds its `Contents`, as JSON. */
export const DATA_ID = "contents";
