// A tidy table with a line for each object at each tick, and for each cluster that is still active.
// Its ticks, rows and columns are those of the other tables, in csv.ts.
import { boundsOf, cellsOf, kindOf, type PlacedCells } from "../analysis/objects/object.js";
import { encodeUtf8 } from "../core/bytes.js";
import type { Listing } from "../plan/listing.js";
import { CHUNK_CHARACTERS, formatExtremes } from "./csv.js";

/** The lines of a tick go from the bottom, and then from the left. No name needs quotes. */
export async function* encodeObjects({ snapshots }: Listing): AsyncGenerator<Uint8Array> {
  let text = "tick,code,name,kind,period,population,r_min,r_max,c_min,c_max\n";
  for await (const { generation, origin, census } of snapshots) {
    const rows = [
      ...census!.objects.map((object) => {
        const { code, name, period } = object.type;
        const fields = [code, name, kindOf(object.type), period];
        return toRow(fields.join(), cellsOf(object, generation));
      }),
      ...census!.active.map((cluster) => toRow(",,active,", cluster)),
    ];
    rows.sort(({ box: a }, { box: b }) => b.y + b.height - (a.y + a.height) || a.x - b.x);
    for (const { fields, box } of rows) {
      text += `${generation + 1},${fields},${formatExtremes(box, origin)}\n`;
      if (text.length < CHUNK_CHARACTERS) continue;
      yield encodeUtf8(text);
      text = "";
    }
  }
  yield encodeUtf8(text);
}

function toRow(description: string, placed: PlacedCells) {
  return { fields: `${description},${placed.cells.length}`, box: boundsOf(placed) };
}
