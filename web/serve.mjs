// A web server for the files of one folder, which only this machine can reach.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Port 0 is any that is free. @param {string} folder @param {number} port */
export async function serve(folder, port) {
  const server = createServer((request, response) => {
    const name = request.url?.split("?")[0].slice(1) || "index.html";
    if (!readdirSync(folder).includes(name)) return void response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(readFileSync(join(folder, name)));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${address.port}/` };
}
