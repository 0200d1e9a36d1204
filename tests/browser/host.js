// A static host for the tests: files under a sub-path, with no header but their type and encoding.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const ROOT = "/a class/pentago/";
/** As on many hosts, WebAssembly has no type of its own. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves `folder`, which may be changed. `sent` lists each path with its compressed size. */
export async function hostSite(folder) {
  const host = { folder, sent: [] };
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, host.address).pathname).replace(/\/$/, "/index.html");
    const contents = path.startsWith(ROOT) && (await readFile(join(host.folder, path.slice(ROOT.length))).catch(() => null));
    if (!contents) return response.writeHead(404).end();
    const body = gzipSync(contents, { level: path.endsWith(".net") ? 0 : 6 });
    host.sent.push({ path, bytes: body.length });
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Content-Encoding": "gzip" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.address = `http://127.0.0.1:${server.address().port}${encodeURI(ROOT)}`;
  host.stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return host;
}
