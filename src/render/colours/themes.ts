/** Every colour is #rrggbb. */
export interface Theme {
  about: string;
  alive: string;
  dead: string;
  lines: string;
  background: string;
  /** The colour of text. */
  ink: string;
  /** The colours that dying cells and trails pass through. The default is a paler live colour. */
  fade?: string[];
  /**
   * `born` and `died` are for `--shade change`. They must differ from each other, from `alive` and
   * from `dead`, to colour-blind eyes too.
   */
  born: string;
  died: string;
  /** The gradient for `--shade age`, from young to old. Each stop is darker than the one before. */
  ages: string[];
  /**
   * For `--shade objects`: still lifes, oscillators, spaceships and active cells. They differ as
   * `born` does.
   */
  objects: string[];
}

export const THEMES = {
  tidy: {
    about: "forestgreen on white, as in the original post",
    alive: "#228b22",
    dead: "#ffffff",
    lines: "#d3d3d3",
    background: "#ffffff",
    ink: "#000000",
    born: "#9bd335",
    died: "#efbfe0",
    ages: ["#9bd335", "#228b22", "#1a5f7a", "#1b1f5c"],
    objects: ["#1f2a5c", "#3aa0f0", "#d42a4c", "#f5a623"],
  },
  dark: {
    about: "fresh green on charcoal",
    alive: "#5fd97a",
    dead: "#16181d",
    lines: "#343943",
    background: "#16181d",
    ink: "#e4e7ec",
    born: "#f6f9b4",
    died: "#6b3d63",
    ages: ["#f6f9b4", "#5fd97a", "#2f9ab3", "#4c58b8"],
    objects: ["#c9d1de", "#3d9bf0", "#f0506e", "#ffc933"],
  },
  "github-light": {
    about: "for a README on GitHub's light page",
    alive: "#1f883d",
    dead: "#ffffff",
    lines: "#d1d9e0",
    background: "#ffffff",
    ink: "#59636e",
    born: "#94d340",
    died: "#f3bfe3",
    ages: ["#94d340", "#1f883d", "#175f85", "#131d5c"],
    objects: ["#1f2a5c", "#3aa0f0", "#d42a4c", "#f5a623"],
  },
  "github-dark": {
    about: "for a README on GitHub's dark page",
    alive: "#3fb950",
    dead: "#0d1117",
    lines: "#2a313c",
    background: "#0d1117",
    ink: "#9198a1",
    born: "#e4f7a1",
    died: "#63355f",
    ages: ["#e4f7a1", "#3fb950", "#2787a8", "#4450ad"],
    objects: ["#c9d1de", "#3d9bf0", "#f0506e", "#ffc933"],
  },
  mono: {
    about: "black on white, for print",
    alive: "#000000",
    dead: "#ffffff",
    lines: "#c4c4c4",
    background: "#ffffff",
    ink: "#000000",
    born: "#7d7d7d",
    died: "#d2d2d2",
    ages: ["#b4b4b4", "#000000"],
    objects: ["#bdbdbd", "#858585", "#4a4a4a", "#000000"],
  },
  ember: {
    about: "gold that cools through red; made for --trail",
    alive: "#ffd479",
    dead: "#17101c",
    lines: "#2d2135",
    background: "#0f0a13",
    ink: "#f0c9a0",
    fade: ["#f2793a", "#b02f52", "#53204f"],
    born: "#f2793a",
    died: "#5c2255",
    ages: ["#fff6d6", "#ffbf5e", "#e0654f", "#7a4bb0"],
    objects: ["#8f63d2", "#8adcf0", "#ef5b3c", "#ffd479"],
  },
  blueprint: {
    about: "white on drafting blue",
    alive: "#f4faff",
    dead: "#14427a",
    lines: "#35659f",
    background: "#103766",
    ink: "#cfe4fa",
    fade: ["#6fbcf0", "#2f74bd"],
    born: "#ffc233",
    died: "#3b78bd",
    ages: ["#f4faff", "#ffd257", "#f08a5d", "#3f86d6"],
    objects: ["#f4faff", "#4fb0f0", "#f2604f", "#ffd23f"],
  },
  paper: {
    about: "indigo ink on cream, with a terracotta trail",
    alive: "#27335c",
    dead: "#faf4e6",
    lines: "#e0d5bb",
    background: "#f2e9d4",
    ink: "#5b4f3a",
    fade: ["#d9795b", "#efbf8f"],
    born: "#d9795b",
    died: "#c6c5d6",
    ages: ["#eaa35c", "#c45f4b", "#74406b", "#1c2448"],
    objects: ["#27335c", "#4a9bd1", "#b5324a", "#e8a33c"],
  },
} satisfies Record<string, Theme>;

export type ThemeName = keyof typeof THEMES;
export const THEME_NAMES = Object.keys(THEMES) as ThemeName[];
export const DEFAULT_THEME: ThemeName = "tidy";
