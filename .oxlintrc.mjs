import { builtinModules } from "node:module";
import { posix } from "node:path";

/**
 * The folders of src/. A file may import from its own folder and from the rows below, types too.
 */
const LAYERS = [
  [".", "cli", "studio"],
  ["cli/play", "cli/completions", "jobs/docs", "studio/stage", "studio/timeline", "studio/panel"],
  ["cli/process", "jobs/batch", "jobs/threads", "studio/widgets"],
  ["jobs/markdown", "jobs/studio", "studio/state"],
  ["jobs", "studio/project"],
  ["studio/worker"],
  ["io"],
  ["io/read", "io/write"],
  ["io/files"],
  // From here down, nothing uses Node.
  ["browser"],
  ["api"],
  ["app/viewer"],
  ["app"],
  ["app/advice", "app/auto", "app/script"],
  ["app/options"],
  ["encode"],
  ["encode/gif", "encode/png", "encode/svg", "encode/video", "encode/webp"],
  ["render"],
  ["render/names", "render/true-colour"],
  ["render/notes"],
  ["render/cells", "render/figures"],
  ["render/page"],
  ["render/film"],
  ["render/colours"],
  ["plan"],
  ["plan/loop"],
  ["plan/time"],
  ["plan/camera"],
  ["plan/board"],
  ["plan/simulation"],
  ["plan/model"],
  ["analysis"],
  ["analysis/objects"],
  ["analysis/puffers"],
  ["analysis/repeats"],
  ["analysis/ships"],
  ["analysis/common"],
  ["engine", "formats"],
  ["engine/bits", "engine/table", "engine/range", "formats/readers"],
  [
    "engine/circuit",
    "engine/memory",
    "formats/paste",
    "formats/picture",
    "formats/rule-file",
    "formats/table",
  ],
  ["world", "formats/common"],
  ["cells", "font"],
  ["wasm", "wasm/assembly"],
  ["rules"],
  ["core"],
];

const FILES_AND_PROCESSES = {
  regex: "^(node:)?(fs|child_process|net)(/|$)",
  message: "Only io/ and the command's own streams in cli/ touch files or other processes.",
};

const NOT_IN_A_BROWSER = "Code below io/ runs in a browser too. Pass it in through core/system.ts.";
/** pngjs is listed because it imports Node's zlib. */
const NODE_MODULES = {
  regex: `^(node:|(${[...builtinModules, "pngjs"].join("|")})$)`,
  message: NOT_IN_A_BROWSER,
};
const NODE_GLOBALS = ["Buffer", "process", "global", "require", "setImmediate", "__dirname"].map(
  (name) => ({ name, message: NOT_IN_A_BROWSER }),
);

const TYPED = ["argument", "assignment", "member-access", "return"].map(
  (use) => `typescript/no-unsafe-${use}`,
);

function restrictionsOn(folder, below) {
  const allowed = [folder, ...below].map((each) => {
    const files = posix.join(posix.relative(folder, each), "*");
    return files.startsWith("../") ? `!${files}` : `!./${files}`;
  });
  const upward = {
    group: ["./**", "../**", ...allowed],
    message: "Imports point one way. See LAYERS in .oxlintrc.mjs.",
  };
  const mayUseNode = /^(\.$|(cli|jobs|io)\b)/.test(folder);
  const patterns = [upward];
  if (!mayUseNode) patterns.push(NODE_MODULES);
  else if (!/^(io|cli)\b/.test(folder)) patterns.push(FILES_AND_PROCESSES);
  return {
    "no-restricted-imports": ["error", { patterns }],
    "no-restricted-globals": mayUseNode ? "off" : ["error", ...NODE_GLOBALS],
  };
}

export default {
  plugins: ["typescript", "unicorn", "oxc", "import"],
  categories: { correctness: "error" },
  rules: {
    eqeqeq: "error",
    "import/no-cycle": ["error", { ignoreTypes: false }],
    "typescript/no-explicit-any": "error",
  },
  overrides: [
    {
      files: ["src/**"],
      rules: {
        // A folder that is not in LAYERS can import from no other.
        ...restrictionsOn("new", []),
        // This refuses import("...").Type, which the rule on imports does not see.
        "typescript/consistent-type-imports": "error",
        "no-console": "error",
        ...Object.fromEntries(TYPED.map((rule) => [rule, "error"])),
      },
    },
    {
      // AssemblyScript's types are unknown here. Its compiler checks them.
      files: ["src/wasm/assembly/*"],
      rules: Object.fromEntries(TYPED.map((rule) => [rule, "off"])),
    },
    ...LAYERS.flatMap((row, at) =>
      row.map((folder) => ({
        files: [posix.join("src", folder, "*")],
        rules: restrictionsOn(folder, LAYERS.slice(at + 1).flat()),
      })),
    ),
  ],
};
