/** The well-known rules that can be asked for by name. */
export const NAMED_RULES: Record<string, string> = {
  Life: "B3/S23",
  Conway: "B3/S23",
  "Conway's Life": "B3/S23",
  "Game of Life": "B3/S23",
  "Conway's Game of Life": "B3/S23",
  "2x2": "B36/S125",
  "34 Life": "B34/S34",
  Amoeba: "B357/S1358",
  Anneal: "B4678/S35678",
  Assimilation: "B345/S4567",
  Coagulations: "B378/S235678",
  Coral: "B3/S45678",
  "Day & Night": "B3678/S34678",
  Diamoeba: "B35678/S5678",
  DotLife: "B3/S023",
  DryLife: "B37/S23",
  EightLife: "B3/S238",
  Flock: "B3/S12",
  Fredkin: "B1357/S02468",
  Gnarl: "B1/S1",
  HighLife: "B36/S23",
  HoneyLife: "B38/S238",
  "Just Friends": "B2-a/S12",
  "Life without Death": "B3/S012345678",
  "Live Free or Die": "B2/S0",
  "Long Life": "B345/S5",
  Maze: "B3/S12345",
  Mazectric: "B3/S1234",
  Morley: "B368/S245",
  Move: "B368/S245",
  "Pedestrian Life": "B38/S23",
  "Pseudo Life": "B357/S238",
  Replicator: "B1357/S1357",
  Seeds: "B2/S",
  Serviettes: "B234/S",
  Stains: "B3678/S235678",
  tlife: "B3/S2-i34q",
  "Walled Cities": "B45678/S2345",
  "Brian's Brain": "/2/3",
  Frogs: "12/34/3",
  "Star Wars": "345/2/4",
  Bosco: "R5,C0,M1,S34..58,B34..45,NM",
};

function normaliseName(name: string): string {
  return name
    .toLowerCase()
    .replace("&", "and")
    .replace(/[\s'\u2019_-]/g, "");
}

/** Returns the notation of a named rule. Letter case, blanks and punctuation do not matter. */
export function findNamedRule(name: string): string | undefined {
  const wanted = normaliseName(name);
  return Object.entries(NAMED_RULES).find(([known]) => normaliseName(known) === wanted)?.[1];
}
