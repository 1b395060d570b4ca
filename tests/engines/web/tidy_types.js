// Marks the helper's type declarations as thumbgen's, and takes out what ESLint would report in a user's project.

import { readFile, readdir, writeFile } from "node:fs/promises";

const folder = new URL("../../../src/engine/web/types/", import.meta.url);
for (const name of await readdir(folder)) {
  const text = await readFile(new URL(name, folder), "utf8");
  const tidy = text.replace(/^ *#private;\n/gm, "");
  await writeFile(new URL(name, folder), `// Written by \`thumbgen pack\`: edits are lost.\n${tidy}`);
}
