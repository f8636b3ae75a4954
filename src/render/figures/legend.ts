// The legend is one row under the cells that names their colours. It has several wordings, from the
// fullest to the shortest, and shows the first that fits. For WireWorld they are:
//
//     [] head  [] tail  [] wire
//     [] 1  [] 2  [] 3
//     [][][] states 1 to 3
import { borderOf, type Box } from "../../core/geometry.js";
import type { Font } from "../../font/font.js";
import { WALL } from "../../rules/history.js";
import type { Rule } from "../../rules/rule.js";
import { isHistoryRule } from "../../rules/table.js";
import { ALIVE, DEAD, type PaletteBuilder } from "../colours/palette.js";
import { SHADES } from "../colours/shades.js";
import type { PixelLayer } from "../film/film.js";
import type { Mark } from "../film/shapes.js";
import { drawFixedLayer } from "./marks.js";
import { figureFontSizeOf, TextWriter } from "./text.js";

/** The palette indices of some swatches, and the text that follows them. */
type Entry = [colours: number[], name: string];
/** One way to word the whole row. */
type Wording = Entry[];

const MIN_FONT_SIZE = 6;
/** A rule with more live states than this gets only a strip, with a sample of their colours. */
const MAX_SWATCHES = 16;

export function drawLegend(
  box: Box,
  labelSize: number,
  rules: Rule[],
  font: Font,
  builder: PaletteBuilder,
): PixelLayer {
  const wordings = listWordings(rules, builder);
  // A narrow picture gets fewer words first, and then smaller ones.
  for (let em = figureFontSizeOf(labelSize); ; em--) {
    for (const wording of wordings) {
      const spare = box.width - layOutRow(wording, box, em, 0, font, builder).width;
      const isLastResort = em === MIN_FONT_SIZE && wording === wordings.at(-1);
      if (spare >= em || isLastResort) {
        const { marks } = layOutRow(wording, box, em, Math.max(0, spare >> 1), font, builder);
        return drawFixedLayer(box, builder.palette.background, marks);
      }
    }
  }
}

/** Lays the entries out from `left`, at a font size of `em`. */
function layOutRow(
  wording: Wording,
  box: Box,
  em: number,
  left: number,
  font: Font,
  builder: PaletteBuilder,
): { marks: Mark[]; width: number } {
  const { lines } = builder.palette;
  const writer = new TextWriter(font, box, em, builder.addMutedRamp());
  const side = Math.round(0.8 * em);
  const y = Math.round(0.6 * box.height - side / 2);
  const marks: Mark[] = [];
  let x = left;
  for (const [at, [colours, name]] of wording.entries()) {
    if (at > 0) x += em;
    for (const colour of colours) {
      const swatch = { x: x + 1, y, width: side, height: side };
      for (const edge of borderOf(swatch)) marks.push({ kind: "box", box: edge, colour: lines });
      marks.push({ kind: "box", box: swatch, colour });
      x += side + 1;
    }
    if (colours.length > 0) x += Math.round(0.5 * em);
    marks.push(writer.write(name, x, writer.baselineCentredOn(y + side / 2)));
    x += writer.widthOf(name);
  }
  return { marks, width: x - left };
}

/**
 * Lists the wordings from the fullest to the shortest. The panels of a comparison may have
 * different rules, so the row has sections: one for all the rules that are drawn as alive, dying
 * and dead, and one for each rule whose states have colours. The sections get shorter together.
 */
function listWordings(rules: Rule[], builder: PaletteBuilder): Wording[] {
  const distinct = [...new Map(rules.map((rule) => [rule.name, rule])).values()];
  const plainRules = distinct.filter((rule) => !builder.addStateColours(rule));
  const sections: Wording[][] = [];
  if (plainRules.length > 0 || builder.options.shade) {
    const hasDyingStates = plainRules.some(({ states }) => states > 2);
    sections.push(listPlainWordings(hasDyingStates, builder));
  }
  for (const rule of distinct) {
    const stateIndices = builder.addStateColours(rule);
    if (stateIndices) sections.push(listStateWordings(rule, stateIndices, builder));
  }
  const count = Math.max(...sections.map(({ length }) => length));
  return Array.from({ length: count }, (_, at) =>
    sections.flatMap((section) => section[at] ?? section.at(-1)!),
  );
}

/** Words a rule's states by name, then by number, and then as one strip of swatches. */
function listStateWordings(rule: Rule, stateIndices: number[], builder: PaletteBuilder): Wording[] {
  // The states past a wall have the colours of live and dead cells, so they need no entry.
  const colours = isHistoryRule(rule) ? stateIndices.slice(0, WALL) : stateIndices;
  const stride = Math.ceil(colours.length / MAX_SWATCHES);
  const strip: Entry = [
    colours.filter((_, at) => at % stride === 0),
    `states 1 to ${colours.length}`,
  ];
  if (stride > 1) return [[strip]];

  // A shade has its own colours for state 1.
  const firstState = builder.options.shade ? 2 : 1;
  const wordEach = (nameOf: (state: number) => string) =>
    colours.slice(firstState - 1).map((colour, at): Entry => [[colour], nameOf(firstState + at)]);
  const names = rule.stateNames ?? [];
  return [wordEach((state) => names[state] ?? String(state)), wordEach(String), [strip]];
}

/** Words the colours of cells that are drawn as alive, dying and dead, or by a shade. */
function listPlainWordings(hasDyingStates: boolean, builder: PaletteBuilder): Wording[] {
  const { options, scheme, palette, groupIndices } = builder;
  const { shade, trail } = options;
  const fadeEntry = (name: string): Entry => [[builder.addColour(scheme.fade[0]!)], name];
  const fading = hasDyingStates ? [fadeEntry("dying")] : trail ? [fadeEntry("died")] : [];
  if (!shade) {
    const alive: Entry = [[ALIVE], "alive"];
    const dead: Entry = [[DEAD], "dead"];
    return [palette.transparent === DEAD ? [alive, ...fading] : [alive, ...fading, dead]];
  }

  const names = SHADES[shade].groups;
  const groups = names.map((name, at): Entry => [[groupIndices[at]!], name]);
  if (shade === "change") return [[...groups, fadeEntry("died")]];
  if (shade === "objects") {
    const brief = ["still", "osc.", "ship", "active"];
    return [[...groups, ...fading], groups.map(([colours], at) => [colours, brief[at]!])];
  }
  const heading: Entry = [[], "age"];
  const strip: Entry = [groupIndices, `age ${names[0]!} to ${names.at(-1)!}`];
  return [
    [heading, ...groups, ...fading],
    [strip, ...fading],
  ];
}
