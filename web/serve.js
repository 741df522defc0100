// Usage: node serve.js SITE [PORT [PATH]]. Serves a folder on this machine alone, and prints its address.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const [site, port = "8000", base = "/"] = process.argv.slice(2);
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".webmanifest": "application/manifest+json",
};

const server = createServer(async (request, response) => {
  try {
    // Parsing takes any `..` out of the path, and nothing in it is decoded afterwards.
    const { pathname } = new URL(request.url, "http://localhost");
    if (!pathname.startsWith(base)) throw new RangeError(pathname);
    const file = join(site, pathname.slice(base.length) || "index.html");
    const body = gzipSync(await readFile(file));
    response
      .writeHead(200, {
        "content-type": TYPES[extname(file)] ?? "text/plain",
        "content-encoding": "gzip",
        "content-length": body.length,
      })
      .end(body);
  } catch {
    response.writeHead(404).end();
  }
});
server.on("error", (error) => {
  console.error(`cannot serve on port ${port}: ${error.message}. Name another, as in: web/run 8001`);
  process.exit(2);
});
server.listen(Number(port), "127.0.0.1", () => console.log(`http://localhost:${server.address().port}${base}`));
