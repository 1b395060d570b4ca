// A strict TypeScript project, as a server that renders a level list. It has no document.

import { readFile } from "node:fs/promises";
import { Levels, titleIn, toDataUrl } from "./src/thumbgen/levels.js";

const read = (file: string) => readFile(`public/puzzles/${file}`, "utf8");
const levels = await Levels.load(read, toDataUrl, { theme: "soft-dark", density: 2 });
const { level, error } = levels.add({ id: "daily", solution: "1D|1B0B1B" });
if (!level) throw new Error(error);
const source: string | undefined = levels.preview(level.id, "1C2B|0D").texture;
console.log(`<img alt="${titleIn(level, "en")}" src="${source}">`);
