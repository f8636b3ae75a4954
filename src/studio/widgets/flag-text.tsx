/** Text that may have flags in it. A browser would break a line between a flag's dashes. */
export function FlagText({ text }: { text: string }) {
  const pieces = text.split(/(--[a-z][a-z-]*)/);
  return <>{pieces.map((piece, at) => (at % 2 ? <span class="flag">{piece}</span> : piece))}</>;
}
