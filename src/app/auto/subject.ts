/** What there is to film in a pattern. */
export interface Subject {
  kind: "still" | "loop" | "story" | "death" | "growth" | "huge" | "opening";
  /** In words, for the user. */
  found: string;
  /** The generations that a stretch of it covers, from the start. */
  length: number;
  /** If it comes to repeat. */
  cycle?: { period: number; settlesAt: number; hasStory: boolean };
  /** Whether a stream or a wake leaves it. */
  hasStream?: boolean;
}
