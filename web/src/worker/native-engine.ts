import { decode, encode, type Request } from "../message";
import type { Bytes, Report } from "../protocol";
import type { Engine } from "./commands";

/** WebSocket's codes for a policy violation and a message that is too large. */
const endedByServer = [1008, 1009];
const retryMilliseconds = [0, 250, 1000];

/**
 * Opens a session in `petri serve --native`. If the connection drops, it comes back to the same
 * session and sends again whatever has had no answer. The session knows what it has already done.
 */
export function connect(
  address: string,
  hear: (report: Report) => void,
  onConnection: (isLost: boolean) => void,
): Promise<Engine> {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const unanswered = new Map<number | undefined, Bytes>();
  let socket: WebSocket;
  let hasBeenOpen = false;
  let failures = 0;

  function send(request: Request & { id: number }): void {
    const [keepFrom = request.id] = unanswered.keys();
    const message = encode({ ...request, keepFrom });
    unanswered.set(request.id, message);
    if (socket.readyState === WebSocket.OPEN) socket.send(message);
  }

  return new Promise(function open(resolve, reject): void {
    socket = new WebSocket(`${address}&id=${id}&resume=${hasBeenOpen ? 1 : 0}`);
    socket.binaryType = "arraybuffer";
    socket.onopen = (): void => {
      hasBeenOpen = true;
      failures = 0;
      onConnection(false);
      for (const message of unanswered.values()) socket.send(message);
      resolve(send);
    };
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>): void => {
      const report = decode(new Uint8Array(data));
      unanswered.delete(report.id);
      hear(report);
    };
    socket.onclose = ({ code, reason }): void => {
      if (!hasBeenOpen) {
        reject(new Error("petri did not let this page in"));
      } else if (endedByServer.includes(code)) {
        hear({ problem: { subject: "fatal", message: reason || "a request was too large" } });
      } else {
        if (failures === retryMilliseconds.length - 1) onConnection(true);
        const delay = retryMilliseconds[failures++] ?? retryMilliseconds.at(-1);
        setTimeout(() => open(resolve, reject), delay);
      }
    };
  });
}
