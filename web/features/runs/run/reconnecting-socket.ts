const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 10_000;

interface Listeners {
  onMessage(text: string): void;
  onDrop(): void;
}

/** Keeps a socket open, waiting longer after each failure in a row. Returns the function that ends it. */
export function keepConnected(url: string, { onMessage, onDrop }: Listeners): () => void {
  let socket: WebSocket;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let wait = FIRST_WAIT_MS;

  function connect(): void {
    socket = new WebSocket(url);
    socket.onmessage = (event) => {
      wait = FIRST_WAIT_MS;
      onMessage(event.data);
    };
    socket.onclose = () => {
      onDrop();
      timer = setTimeout(connect, wait);
      wait = Math.min(wait * 2, LONGEST_WAIT_MS);
    };
  }

  connect();
  return () => {
    clearTimeout(timer);
    socket.onmessage = null;
    socket.onclose = null;
    // Browsers log an error for a socket that is closed before it has opened.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  };
}
