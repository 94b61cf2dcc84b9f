// The line to the server. The table without a server has its own file in place of this one.

const NO_SUCH_SEAT = 4404;
const BEAT = 1000; // Milliseconds between pings. A stalled socket stays open, so only silence shows it.
const BEATS_TO_WARN = 3;
const BEATS_TO_REDIAL = 10;

/** @type {WebSocket} */ let socket;
let timer = 0;

/** @param {Outgoing} message */
export const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));

/** @type {(language: string, page: Page) => void} */
export function connect(language, page) {
  clearInterval(timer);
  if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();

  // The address is relative, so that a reverse proxy may serve the table under any path.
  const address = new URL("seat", location.href.replace(/^http/, "ws"));
  address.search = new URLSearchParams({ secret: location.hash.slice(1), language }).toString();
  socket = new WebSocket(address);

  let silentBeats = 0;
  socket.onmessage = ({ data }) => {
    silentBeats = 0;
    page.receive(JSON.parse(data));
  };
  socket.onclose = ({ code }) => {
    if (code === NO_SUCH_SEAT) clearInterval(timer);
    page.offline(code === NO_SUCH_SEAT ? "no_seat" : "lost");
  };
  timer = setInterval(() => {
    if (++silentBeats > BEATS_TO_WARN) page.offline("lost");
    if (socket.readyState === WebSocket.CLOSED || silentBeats > BEATS_TO_REDIAL) connect(language, page);
    else if (socket.readyState === WebSocket.OPEN) socket.send("ping");
  }, BEAT);
}
