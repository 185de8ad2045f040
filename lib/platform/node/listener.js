// The thread that carries the editor's requests to the program and its replies back. It decides nothing.
import { createServer } from 'node:http';
import { unescape } from 'node:querystring';
import { workerData } from 'node:worker_threads';

const { address, port, headers, channel, posted } = workerData;
/** @type {Map<number, (reply: {status?: number, type: string, body: Uint8Array}) => void>} */
const waiting = new Map();
let requests = 0;

/** @param {unknown} message */
function post(message) {
  channel.postMessage(message);
  Atomics.add(posted, 0, 1);
  Atomics.notify(posted, 0);
}

const server = createServer((request, response) => {
  const path = unescape((request.url ?? '').split('?')[0]);
  const head = { id: ++requests, method: request.method, path, headers: request.headers };
  response.on('close', () => waiting.delete(head.id));
  waiting.set(head.id, ({ status, type, body }) => {
    if (status === undefined) {
      /** @type {Buffer[]} */
      const pieces = [];
      request.on('data', (piece) => pieces.push(piece)).on('end', () => post({ ...head, body: Buffer.concat(pieces) }));
    } else {
      // Closing keeps the body of a refused request unread.
      response.writeHead(status, { ...headers, 'Content-Type': type, 'Content-Length': body.length, Connection: 'close' }).end(body);
    }
  });
  post(head);
});
channel.on('message', (/** @type {any} */ reply) => waiting.get(reply.id)?.(reply));
server.on('error', () => server.listening || post(null));
server.listen(port, address, () => post(/** @type {import('node:net').AddressInfo} */ (server.address()).port));
