import type { Box } from "../../core/geometry.js";

/** GIF's disposal methods: leave a frame on show, or clear it to transparent before the next. */
export const [KEEP, ERASE] = [1, 2];

export interface ChangeFrame {
  box: Box;
  centiseconds: number;
  clear: number;
  depth: number;
  codes: Uint8Array;
}

const BLOCK = 255;

/** The blocks of one positioned frame (GIF89a sections 20 to 23), which gifenc cannot write. */
export function changeFrameBytes({
  box,
  centiseconds,
  clear,
  depth,
  codes,
}: ChangeFrame): Uint8Array {
  const word = (value: number) => [value & 0xff, value >> 8];
  const control = [0x21, 0xf9, 4, (KEEP << 2) | 1, ...word(centiseconds), clear, 0];
  const descriptor = [
    0x2c,
    ...word(box.x),
    ...word(box.y),
    ...word(box.width),
    ...word(box.height),
    0,
  ];
  const head = [...control, ...descriptor, depth];

  // Each block of codes is led by its length, and an empty block ends them.
  const bytes = new Uint8Array(head.length + codes.length + Math.ceil(codes.length / BLOCK) + 1);
  bytes.set(head);
  for (let from = 0, to = head.length; from < codes.length; from += BLOCK, to += BLOCK + 1) {
    const block = codes.subarray(from, from + BLOCK);
    bytes[to] = block.length;
    bytes.set(block, to + 1);
  }
  return bytes;
}
