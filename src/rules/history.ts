// LifeHistory and its kin are an ordinary rule plus marker states that do not affect it.

const MARKED = /(?<=.)(history|super)$/i;

/** The one marker that does affect the rule: it kills whatever touches it. */
export const WALL_STATE = 6;

/** Whether a rule's cells carry markers, in which case the odd states are the live ones. */
export function hasMarkers(ruleText: string): boolean {
  return MARKED.test(ruleText.split(":")[0]!.trim());
}

export function withoutMarkers(ruleText: string): string {
  return ruleText.replace(MARKED, "");
}
