// A row that names the cells' colours.
import { borderOf, type Box } from "../../core/geometry.js";
import { WALL } from "../../rules/history.js";
import type { Rule } from "../../rules/rule.js";
import { isHistoryRule } from "../../rules/table.js";
import { ALIVE, DEAD, type PaletteBuilder } from "../colours/palette.js";
import { SHADES } from "../colours/shades.js";
import type { PixelLayer } from "../film/film.js";
import type { Mark } from "../film/shapes.js";
import { drawFixedLayer } from "./marks.js";
import { figureFontSizeOf, TextWriter } from "./text.js";

/** Swatches, and the words after them. */
type Entry = [colours: number[], name: string];

const SMALLEST_TYPE = 6;
const MAX_SWATCHES = 16;

export function drawLegend(
  box: Box,
  labelSize: number,
  rules: Rule[],
  mixer: PaletteBuilder,
): PixelLayer {
  const { background, lines } = mixer.palette;
  const wordings = wordingsOf(rules, mixer);
  const rowOf = (entries: Entry[], em: number, left: number) => {
    const writer = new TextWriter(box, em, mixer.addMutedRamp());
    const side = Math.round(0.8 * em);
    const y = Math.round(0.6 * box.height - side / 2);
    const marks: Mark[] = [];
    let x = left - em;
    for (const [colours, name] of entries) {
      x += em;
      for (const colour of colours) {
        const swatch = { x: x + 1, y, width: side, height: side };
        marks.push(...borderOf(swatch).map((box): Mark => ({ kind: "box", box, colour: lines })));
        marks.push({ kind: "box", box: swatch, colour });
        x += side + 1;
      }
      if (colours.length > 0) x += Math.round(0.5 * em);
      marks.push(writer.write(name, x, writer.baselineCentredOn(y + side / 2)));
      x += writer.widthOf(name);
    }
    return { marks, width: x - left };
  };
  // A narrow picture gets fewer words, and then smaller ones.
  for (let em = figureFontSizeOf(labelSize); ; em--) {
    for (const entries of wordings) {
      const spare = box.width - rowOf(entries, em, 0).width;
      if (spare >= em || (em === SMALLEST_TYPE && entries === wordings.at(-1)))
        return drawFixedLayer(box, background, rowOf(entries, em, Math.max(0, spare >> 1)).marks);
    }
  }
}

/** From the fullest to the shortest. */
function wordingsOf(rules: Rule[], mixer: PaletteBuilder): Entry[][] {
  const distinct = [...new Map(rules.map((rule) => [rule.name, rule])).values()];
  const plain = distinct.filter((rule) => !mixer.addStateColours(rule)).map(({ states }) => states);
  const parts = [
    ...(plain.length > 0 || mixer.options.shade
      ? [plainWordingsOf(Math.max(2, ...plain), mixer)]
      : []),
    ...distinct.flatMap((rule) =>
      mixer.addStateColours(rule) ? [stateWordingsOf(rule, mixer)] : [],
    ),
  ];
  const count = Math.max(...parts.map(({ length }) => length));
  return Array.from({ length: count }, (_, at) =>
    parts.flatMap((part) => part[at] ?? part.at(-1)!),
  );
}

function stateWordingsOf(rule: Rule, mixer: PaletteBuilder): Entry[][] {
  // The states past a wall have the colours of live and dead cells, so they need no entry.
  const colours = mixer.addStateColours(rule)!.slice(0, isHistoryRule(rule) ? WALL : undefined);
  const names = rule.stateNames ?? [];
  // A shade has its own colours for state 1.
  const first = mixer.options.shade ? 2 : 1;
  const entriesOf = (nameOf: (state: number) => string) =>
    colours.slice(first - 1).map((colour, at): Entry => [[colour], nameOf(first + at)]);
  const every = Math.ceil(colours.length / MAX_SWATCHES);
  const strip: Entry = [
    colours.filter((_, at) => at % every === 0),
    `states 1 to ${colours.length}`,
  ];
  if (every > 1) return [[strip]];
  return [entriesOf((state) => names[state] ?? String(state)), entriesOf(String), [strip]];
}

/** `states` is the most that any of the rules has. */
function plainWordingsOf(states: number, mixer: PaletteBuilder): Entry[][] {
  const { shade, trail } = mixer.options;
  const fade = (name: string): Entry => [[mixer.addColour(mixer.scheme.fade[0]!)], name];
  const fades = states > 2 ? [fade("dying")] : trail ? [fade("died")] : [];
  if (!shade) {
    const dead: Entry[] = mixer.palette.transparent === DEAD ? [] : [[[DEAD], "dead"]];
    return [[[[ALIVE], "alive"], ...fades, ...dead]];
  }
  const classes = SHADES[shade].ageGroups.map(([, name], at): Entry => [
    [mixer.ageGroupIndices[at]!],
    name,
  ]);
  if (shade === "change") return [[...classes, fade("died")]];
  const [youngest, oldest] = [classes[0]![1], classes.at(-1)![1]];
  return [
    [[[], "age"], ...classes, ...fades],
    [[mixer.ageGroupIndices, `age ${youngest} to ${oldest}`], ...fades],
  ];
}
