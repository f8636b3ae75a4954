// Opens a page in the user's browser.
import { createRequire } from "node:module";
import type open from "open";

/** Says whether a browser could be started. Unlike a path, a URL never looks like an option. */
export async function openInBrowser(url: URL): Promise<boolean> {
  const { DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  const hasDisplay =
    ["darwin", "win32"].includes(process.platform) ||
    Boolean(DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME);
  if (!hasDisplay) return false;
  // In the command's CommonJS bundle, an import of an ES module would lose its default export.
  const library = createRequire(`${import.meta.dirname}/`)("open") as { default: typeof open };
  return library.default(url.href).then(
    () => true,
    () => false,
  );
}
