// Serves a folder on localhost and opens its pages in a browser: $CHROMIUM or $FIREFOX, or else the one on the PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";
import { preview } from "vite";

const PATIENCE_MS = 300_000;

export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

const LAUNCHERS = {
  chromium: () =>
    chromium.launch({
      executablePath: find("CHROMIUM", ["chromium"]),
      args: ["--js-flags=--expose-gc", "--enable-unsafe-swiftshader", "--disable-quic"],
    }),
  // This channel drives an ordinary Firefox, where the default needs a patched one. From 1.65 on, Playwright sends
  // a command that Debian's Firefox does not know.
  firefox: () => firefox.launch({ channel: "moz-firefox", executablePath: find("FIREFOX", ["firefox", "firefox-esr"]) }),
};

/** Calls `work` with `visit(path, action, options)`, which fails if the page logs an error or leaves the server. */
export async function withBrowser(folder, work, name = "chromium") {
  const browser = await LAUNCHERS[name]();
  const settings = { configFile: false, root: folder, appType: "mpa", logLevel: "error", build: { outDir: "." } };
  const server = await preview({ ...settings, preview: { host: "127.0.0.1", port: 0 } });
  const origin = `http://127.0.0.1:${server.httpServer.address().port}/`;
  try {
    await work(async (path, action, options) => {
      const page = await browser.newPage(options);
      const failure = new Promise((_, reject) => {
        setTimeout(() => reject(new Error(`${path} hangs`)), PATIENCE_MS).unref();
        page.on("pageerror", reject);
        page.on("console", (message) => message.type() === "error" && reject(new Error(message.text())));
        const isOwn = (url) => url.includes(origin) || url.startsWith("data:");
        page.on("request", (request) => isOwn(request.url()) || reject(new Error(request.url())));
      });
      const result = await Promise.race([failure, page.goto(origin + path).then(() => action(page))]);
      await page.close();
      return result;
    });
  } finally {
    await browser.close();
    await server.close();
  }
}

function find(variable, names) {
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  if (!found) throw new Error(`there is no ${names[0]} on the PATH: set ${variable} to the browser`);
  return found;
}
