// Turns a script's theme, colours and grid into ours.
import { lumaOf, rgbOf } from "../../render/colours/colour.js";
import type { ThemeName } from "../../render/colours/themes.js";
import type { Settings } from "../options/settings.js";
import type { Script } from "./model.js";

/** LifeViewer's themes in the order of their numbers, each with the nearest of ours. */
const THEMES: [name: string, nearest: ThemeName][] = [
  ["mono", "dark"],
  ["blues", "blueprint"],
  ["fire", "ember"],
  ["poison", "dark"],
  ["yellow", "ember"],
  ["gray", "github-dark"],
  ["inverse", "mono"],
  ["day", "github-light"],
  ["occupied", "dark"],
  ["red", "ember"],
  ["lifehistory", "dark"],
  ["generations", "ember"],
  ["golly", "dark"],
  ["mcell", "ember"],
  ["catagolue", "tidy"],
  ["caterer", "github-dark"],
  ["life32", "github-light"],
  ["margolus", "ember"],
  ["pca", "dark"],
  ["book", "mono"],
];

export function chooseLook(
  { theme: name, colours, hasGrid, annotations, skipped }: Script,
  given: Settings,
): Settings {
  const lines = hasGrid ? undefined : false;
  // The script's colours were chosen to go together, and not with the user's theme.
  if (given.theme) return { lines };

  const wanted = name?.toLowerCase();
  const [, theme] = THEMES.find(([each], at) => wanted === each || wanted === String(at)) ?? [];
  if (name && !theme && wanted !== "custom") skipped.add(`THEME ${name}`);
  // Beside a BACKGROUND, DEAD is the colour of cells that were once alive, which we do not draw.
  const ground = colours.get("BACKGROUND") ?? colours.get("0");
  if (ground && colours.has("DEAD") && colours.get("DEAD") !== ground) skipped.add("COLOR DEAD");
  const dead = ground ?? colours.get("DEAD");
  const alive = colours.get("ALIVE") ?? colours.get("1");
  // Unless the script gives another ground, its colours were chosen for LifeViewer's black.
  const hasColours = colours.size > 0 || annotations.some(({ colour }) => colour);
  const isOnDark = dead ? lumaOf(rgbOf(dead)) < 128 : hasColours;
  return {
    theme: theme ?? (isOnDark ? "dark" : undefined),
    alive,
    dead,
    background: dead,
    lines: lines ?? colours.get("GRID"),
  };
}
