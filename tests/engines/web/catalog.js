// Prints a pack's chapters and levels as its helper reads them in Chromium. Usage: node catalog.js PACK

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withBrowser } from "./browser.js";

const folder = process.argv[2];
await writeFile(join(folder, "empty.html"), '<!doctype html><link rel="icon" href="data:,">');
await withBrowser(folder, async (visit) => {
  console.log(JSON.stringify(await visit("empty.html", (page) => page.evaluate(report))));
});

/** Runs in the page. */
async function report() {
  const { Levels, titleIn } = await import("/thumbgen/levels.js");
  const levels = await Levels.load("/", (picture) => picture);
  const ids = (list) => list.map((level) => level.id);
  const first = ids(levels.list);

  const [fetched, realFetch] = [[], window.fetch];
  window.fetch = (address, options) => fetched.push(address) && options.cache === "no-cache" && realFetch(address);
  const chapters = [];
  for (const chapter of levels.chapters.toReversed()) {
    fetched.length = 0;
    const load = () => levels.loadChapter(chapter.id).catch(() => undefined);
    await Promise.all([load(), load()]);
    const own = await load();
    // One fetch serves every call, unless it fails.
    const due = chapter.file ? (own ? 1 : 2) : 0;
    if (fetched.length !== due) throw new Error(`${chapter.id} was fetched ${fetched.length} times`);
    const [austrian, cost] = [titleIn(chapter, "de_at"), chapter.fields.cost ?? 0];
    chapters.unshift({ ...chapter, austrian, cost, refused: !own, levels: ids(own ?? []) });
  }

  const describe = (level) => ({
    record: level,
    austrian: titleIn(level, "de_at"),
    par: level.fields.par ?? 0,
    extras: [level.fields.hint ?? "", ...["premium", "tags"].map((key) => JSON.stringify(level.fields[key]) ?? "")],
    baked: levels.baked(level.id, "cells").name,
    isDrawn: levels.thumbnail(level.id, "", true).texture.data.length > 0,
  });
  const refusesUnknown = await levels.loadChapter("Animals").then(() => false, () => true);
  return { language: levels.language, first, chapters, refusesUnknown, levels: levels.list.map(describe) };
}
