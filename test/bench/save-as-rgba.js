// Rewrites a PNG with the same pixels and other bytes, as another program would.
import { readFileSync, writeFileSync } from "node:fs";
import { PNG } from "pngjs";

const path = process.argv[2];
writeFileSync(path, PNG.sync.write(PNG.sync.read(readFileSync(path)), { filterType: 2 }));
