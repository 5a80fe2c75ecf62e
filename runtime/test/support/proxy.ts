import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { temporaryFolder } from "./folders.js";

/** A key and a certificate for loopback, signed by nobody that the machine knows. */
export function ownCertificate() {
  const folder = temporaryFolder();
  const [keyPath, path] = [join(folder, "key.pem"), join(folder, "certificate.pem")];
  const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", keyPath];
  const subject = ["-subj", "/CN=Test", "-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync("openssl", ["req", "-x509", ...key, ...subject, "-out", path], { stdio: "ignore" });
  return { path, tls: { key: readFileSync(keyPath), cert: readFileSync(path) } };
}

/** A proxy on loopback that forwards and tunnels to loopback, until the test ends. With `login`, it wants that header. */
export async function startProxy(login = undefined) {
  const seen = [];
  const sockets = [];
  const admits = (request) => {
    seen.push(`${request.method} ${request.url}`);
    return request.headers["proxy-authorization"] === login;
  };
  const server = createServer((request, response) => {
    if (!admits(request)) return response.writeHead(407).end();
    const { port, pathname: path } = new URL(request.url);
    const { "proxy-authorization": _, ...headers } = request.headers;
    const pass = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    forward({ host: "127.0.0.1", port, path, headers }, pass).end();
  });
  server.on("connect", (request, client) => {
    sockets.push(client.on("error", () => {}));
    if (!admits(request)) return client.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    const target = connect(Number(request.url.split(":")[1]), "127.0.0.1", () => {
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      client.pipe(target).pipe(client);
    });
    sockets.push(target.on("error", () => {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
    for (const socket of sockets) socket.destroy();
  });
  return { host: `127.0.0.1:${server.address().port}`, seen };
}
