import { Font, Glyph, Path } from "opentype.js";

/** A font in which 生 and the digit 1 are solid boxes, 0.8 ems wide and 0.5 high. */
export function makeFont() {
  const box = new Path();
  box.moveTo(100, 0);
  for (const [x, y] of [
    [900, 0],
    [900, 500],
    [100, 500],
  ])
    box.lineTo(x, y);
  box.close();
  const glyphs = [undefined, "生", "1"].map(
    (character, at) =>
      new Glyph({
        name: at ? `box${at}` : ".notdef",
        unicode: character?.codePointAt(0),
        advanceWidth: 1000,
        path: at ? box : new Path(),
      }),
  );
  const names = { familyName: "Boxes", styleName: "Regular" };
  const font = new Font({
    ...names,
    unitsPerEm: 1000,
    ascender: 800,
    descender: -200,
    glyphs,
  });
  return Buffer.from(font.toArrayBuffer());
}
