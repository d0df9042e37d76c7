import { decode, encode, type Player } from "../message";
import type { Report } from "../protocol";
import type { Engine } from "./commands";

/** Gives a player its turns, between the worker's messages. */
export function runPlayer(player: Player, hear: (report: Report) => void): Engine {
  /** Unlike a timer, a message is not held back for 4 ms. */
  const soon = new MessageChannel();
  let isPosted = false;
  let timer: number | undefined;

  function schedule(delay: number): void {
    clearTimeout(timer);
    if (delay > 0) {
      timer = setTimeout(turn, delay);
    } else if (delay === 0 && !isPosted) {
      isPosted = true;
      soon.port2.postMessage(null);
    }
  }

  function turn(): void {
    const report = player.turn();
    if (report) hear(decode(report));
    schedule(player.wait());
  }

  soon.port1.onmessage = (): void => {
    isPosted = false;
    turn();
  };
  return (request): void => {
    const answer = player.obey(encode(request));
    if (answer) hear(decode(answer));
    schedule(0);
  };
}
