/** The fields of a start that are plain text, as a link's query and a view's attributes give them. */
export const startKeys = [
  "pattern",
  "rule",
  "size",
  "edges",
  "fill",
  "seed",
  "soup",
  "noise",
  "updateRate",
] as const;
