export interface Theme {
  about: string;
  alive: string;
  dead: string;
  lines: string;
  background: string;
  ink: string;
  /** The colours that dying cells and trails pass through. Without it, a paler live colour. */
  glow?: string[];
}

export const THEMES = {
  tidy: {
    about: "forestgreen on white, as in the original post",
    alive: "#228b22",
    dead: "#ffffff",
    lines: "#d3d3d3",
    background: "#ffffff",
    ink: "#000000",
  },
  dark: {
    about: "fresh green on charcoal",
    alive: "#5fd97a",
    dead: "#16181d",
    lines: "#343943",
    background: "#16181d",
    ink: "#e4e7ec",
  },
  "github-light": {
    about: "for a README on GitHub's light page",
    alive: "#1f883d",
    dead: "#ffffff",
    lines: "#d1d9e0",
    background: "#ffffff",
    ink: "#59636e",
  },
  "github-dark": {
    about: "for a README on GitHub's dark page",
    alive: "#3fb950",
    dead: "#0d1117",
    lines: "#2a313c",
    background: "#0d1117",
    ink: "#9198a1",
  },
  mono: {
    about: "black on white, for print",
    alive: "#000000",
    dead: "#ffffff",
    lines: "#c4c4c4",
    background: "#ffffff",
    ink: "#000000",
  },
  ember: {
    about: "gold that cools through red; made for --trail",
    alive: "#ffd479",
    dead: "#17101c",
    lines: "#2d2135",
    background: "#0f0a13",
    ink: "#f0c9a0",
    glow: ["#f2793a", "#b02f52", "#53204f"],
  },
  blueprint: {
    about: "white on drafting blue",
    alive: "#f4faff",
    dead: "#14427a",
    lines: "#35659f",
    background: "#103766",
    ink: "#cfe4fa",
    glow: ["#6fbcf0", "#2f74bd"],
  },
  paper: {
    about: "indigo ink on cream, with a terracotta trail",
    alive: "#27335c",
    dead: "#faf4e6",
    lines: "#e0d5bb",
    background: "#f2e9d4",
    ink: "#5b4f3a",
    glow: ["#d9795b", "#efbf8f"],
  },
} satisfies Record<string, Theme>;

export type ThemeName = keyof typeof THEMES;
export const THEME_NAMES = Object.keys(THEMES) as ThemeName[];
export const DEFAULT_THEME: ThemeName = "tidy";
