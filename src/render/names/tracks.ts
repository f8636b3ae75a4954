// Follows the objects in a picture from frame to frame. A track is one object, over the frames in
// which it is there.
import { boundsOf, cellsOf, type LifeObject } from "../../analysis/objects/object.js";
import { moved, type Point } from "../../core/geometry.js";

/** A track goes on if its object is back within this long, as a block is that eats a spark. */
const MAX_GAP_SECONDS = 1;
const NO_SHIFT = { x: 0, y: 0 };

export interface Track {
  object: LifeObject;
  first: number;
  last: number;
  /** In how many of those frames it was seen. */
  sightings: number;
  /** Whether it is still there some time after the film has ended. */
  outlastsFilm?: boolean;
  /** In a loop, the track that it becomes when the film starts again. That may be itself. */
  next?: Track;
}

export class TrackBuilder {
  private open: Track[] = [];
  private readonly closed: Track[] = [];

  /**
   * `secondsOf` gives how long a range of frames lasts. A track that ends is kept if `isWanted`.
   */
  constructor(
    private readonly secondsOf: (first: number, last: number) => number,
    private readonly isWanted: (track: Track) => boolean,
  ) {}

  addFrame(frame: number, generation: number, objects: LifeObject[]): void {
    const unmatched = byKey(objects, (object) => keyOf(object, generation));
    this.open = this.open.filter((track) => {
      if (unmatched.delete(keyOf(track.object, generation))) {
        track.last = frame;
        track.sightings++;
      } else if (this.secondsOf(track.last + 1, frame) > MAX_GAP_SECONDS) {
        if (this.isWanted(track)) this.closed.push(track);
        return false;
      }
      return true;
    });
    for (const object of unmatched.values())
      this.open.push({ object, first: frame, last: frame, sightings: 1 });
  }

  /** `objects` are those of a generation after the film's last. */
  noteSurvivors(generation: number, objects: LifeObject[]): void {
    const survivors = byKey(objects, (object) => keyOf(object, generation));
    for (const track of this.open)
      track.outlastsFilm = survivors.has(keyOf(track.object, generation));
  }

  /**
   * Links the tracks of a loop, in which the generation `end` is `start` again, moved by `shift`.
   */
  joinEnds(lastFrame: number, start: number, end: number, shift: Point): void {
    const earliestLast = this.list().sort((a, b) => b.first - a.first);
    const byStart = byKey(earliestLast, ({ object }) => keyOf(object, start, shift));
    for (const track of this.open) {
      const next = byStart.get(keyOf(track.object, end));
      if (!next || this.secondsOf(track.last + 1, lastFrame + next.first) > MAX_GAP_SECONDS)
        continue;
      track.next = next;
      track.last = lastFrame;
      next.first = 0;
    }
  }

  list(): Track[] {
    return [...this.closed, ...this.open];
  }
}

/** Two sightings are of the same object if they have the same code in the same box. */
function keyOf(object: LifeObject, generation: number, shift = NO_SHIFT): string {
  const { x, y, width, height } = moved(boundsOf(cellsOf(object, generation)), shift);
  return `${object.type.code} ${x} ${y} ${width} ${height}`;
}

function byKey<T>(items: T[], keyOfItem: (item: T) => string): Map<string, T> {
  return new Map(items.map((item) => [keyOfItem(item), item]));
}
