import { modulo } from "../core/arithmetic.js";
import type { Box, Point } from "../core/geometry.js";
import type { Universe } from "../engine/engines.js";
import type { Pattern } from "../formats/reader/reader.js";

/** Which generations a run covers and shows. */
export interface Span {
  first: number;
  length: number;
  every: number;
}

/** Follows a spaceship, which moves by `shift` each `period`, from generation `origin`. */
export interface Camera {
  shift: Point;
  period: number;
  origin: number;
}

/** A run with every "auto" and "fit" worked out. The pattern's top left is at (0, 0). */
export interface Plan {
  pattern: Pattern;
  universe: Universe;
  /** The window on the world that is drawn. */
  board: Box;
  span: Span;
  camera?: Camera;
  /** When the edges are dead only by default: what to suggest if they turn out to matter. */
  edgeAdvice?: string;
}

export type Warn = (message: string) => void;

export function frameCount({ length, every }: Span): number {
  return Math.ceil(length / every);
}

/** How far the camera has moved: whole cells, and the part of a cell more. */
export function cameraAt({ shift, period, origin }: Camera, generation: number) {
  const [x, y] = [shift.x * (generation - origin), shift.y * (generation - origin)];
  return {
    cells: { x: Math.floor(x / period), y: Math.floor(y / period) },
    part: { x: modulo(x, period) / period, y: modulo(y, period) / period },
  };
}
