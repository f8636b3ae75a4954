// Rewrites the font's outlines from Inter. Run it by hand: node .build/font.js
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const opentype = createRequire(import.meta.url)("opentype.js");

const SOURCE = "node_modules/@fontsource/inter";
const TARGET = "src/font";
const UNITS = 512;
const RANGES = [
  [0x20, 0x7e],
  [0xa1, 0x17f],
  [0x391, 0x3c9],
  [0x410, 0x44f],
  [0x2013, 0x2026],
];

const fonts = ["latin", "latin-ext", "greek", "cyrillic"].map((subset) => {
  const file = readFileSync(`${SOURCE}/files/inter-${subset}-400-normal.woff`);
  return opentype.parse(new Uint8Array(file).buffer);
});

/** Digits come in their tabular form, so that a counter does not jitter. */
function glyphOf(character) {
  const font = fonts.find((each) => each.charToGlyphIndex(character) > 0);
  if (!font) return undefined;
  const index = font.charToGlyphIndex(character);
  const tabular = /\d/.test(character) ? font.substitution.getSingle("tnum", "DFLT") : [];
  return { font, glyph: font.glyphs.get(tabular.find(({ sub }) => sub === index)?.by ?? index) };
}

function outline({ font, glyph }) {
  const steps = glyph.getPath(0, 0, UNITS).commands.filter(({ type }) => type !== "Z");
  const path = steps
    .map(
      ({ type, x1, y1, x, y }) =>
        type + (type === "Q" ? [x1, y1, x, y] : [x, y]).map(Math.round).join(" "),
    )
    .filter((step, at, all) => !(step[0] === "L" && all[at - 1].slice(1) === step.slice(1)));
  return Math.round((glyph.advanceWidth * UNITS) / font.unitsPerEm) + path.join("");
}

const glyphs = {};
for (const [first, last] of RANGES) {
  for (let code = first; code <= last; code++) {
    const found = glyphOf(String.fromCodePoint(code));
    if (found) glyphs[String.fromCodePoint(code)] = outline(found);
  }
}
writeFileSync(
  `${TARGET}/glyphs.json`,
  `${JSON.stringify({ unitsPerEm: UNITS, glyphs }, null, 1)}\n`,
);
copyFileSync(`${SOURCE}/LICENSE`, `${TARGET}/OFL.txt`);
