// What serves the page in a test. PENTAGO names the program. If SITE names the folder of the static site,
// a plain host serves that, and otherwise `play --browser` does.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { gzipSync } from "node:zlib";

export const program = resolve(process.env.PENTAGO ?? "../../target/debug/pentago");
export const SITE = process.env.SITE;

const ROOT = "/a class/pentago/";
/** As on many hosts, WebAssembly has no type of its own. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * Serves `folder` under a sub-path, with no header but each file's type and encoding. The folder may be changed.
 * `sent` lists each path with its compressed size.
 */
export async function hostSite(folder) {
  const host = { folder, sent: [] };
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, host.address).pathname).replace(/\/$/, "/index.html");
    const contents =
      path.startsWith(ROOT) && (await readFile(join(host.folder, path.slice(ROOT.length))).catch(() => null));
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

async function startProgram(flags, folder) {
  const server = spawn(program, ["play", "--browser", "--no-open", ...flags], {
    cwd: folder,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  const [address] = await once(createInterface(server.stdout), "line");
  const stop = async () => {
    server.kill("SIGINT");
    return (await ended)[0];
  };
  return { address, stop };
}

/** Serves the page for the length of a test, which also gets a folder for the program to work in. */
export async function servePage(test, flags = []) {
  const workingFolder = mkdtempSync(join(tmpdir(), "pentago-"));
  const host = await (SITE ? hostSite(SITE) : startProgram(flags, workingFolder));
  test.after(async () => {
    await host.stop();
    rmSync(workingFolder, { recursive: true });
  });
  return Object.assign(host, { workingFolder });
}

export function onPath(name) {
  return execFileSync("sh", ["-c", `command -v ${name}`])
    .toString()
    .trim();
}
