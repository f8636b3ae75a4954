// The page's icons. Each is a path of strokes, on a square of 20 units.
const PATHS = {
  move: "M10 2.5v15M2.5 10h15M7.5 5 10 2.5 12.5 5M7.5 15l2.5 2.5 2.5-2.5M5 7.5 2.5 10 5 12.5M15 7.5l2.5 2.5-2.5 2.5",
  label: "M4.5 6V4h11v2M10 4v12M7.5 16h5",
  arrow: "M4 16 16 4M9 4h7v7",
  outline: "M3.5 4.5h13v11h-13z",
  tint: "M3.5 4.5h13v11h-13zM3.5 10.5l6-6M4.5 15.5l11-11M10.5 15.5l6-6",
  caption: "M2.5 4.5h15v11h-15zM5.5 12.5h9M5.5 9.5h5",
  pattern: "M3.5 3.5h5v5h-5zM3.5 11.5h5v5h-5zM11.5 11.5h5v5h-5zM14 3v6M11 6h6",
  crop: "M5.5 2v12.5H18M2 5.5h12.5V18",
  turn: "M16 10a6 6 0 1 1-2-4.5l2 2M16 3.5v4h-4",
  shot: "M2.5 6.5h3.5l1.5-2h5l1.5 2h3.5v9h-15zM10 8.2a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  play: "M6.5 4v12l9.5-6z",
  pause: "M6 4.5h1.5v11H6zM12.5 4.5H14v11h-1.5z",
  previous: "M5.5 5v10M14.5 5v10L8 10z",
  next: "M14.5 5v10M5.5 5v10l6.5-5z",
  plus: "M10 4.5v11M4.5 10h11",
  minus: "M4.5 10h11",
  undo: "M7 4 3.5 7.5 7 11M3.5 7.5H12a4.2 4.2 0 0 1 0 8.5H8",
  redo: "m13 4 3.5 3.5L13 11M16.5 7.5H8A4.2 4.2 0 0 0 8 16h4",
  download: "M10 3v10M6 9.5l4 4 4-4M4 16.5h12",
  copy: "M7.5 7.5h9v9h-9zM12.5 5V3.5h-9v9H5",
  done: "m4 10.5 4 4 8-9",
  close: "m5 5 10 10M15 5 5 15",
  remove: "M4 6h12M8 6V3.5h4V6M5.5 6l.8 10.5h7.4L14.5 6",
  down: "m6 8 4 4 4-4",
  auto: "m9 4 1.6 4.4L15 10l-4.4 1.6L9 16l-1.6-4.4L3 10l4.4-1.6zM15.5 2.5v3M14 4h3",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** A glider. */
export function Logo() {
  return (
    <svg class="logo" viewBox="0 0 17 17" aria-hidden="true">
      <path d="M6 0h5v5H6zm6 6h5v5h-5zM0 12h5v5H0zm6 0h5v5H6zm6 0h5v5h-5z" />
    </svg>
  );
}
