/** Runs in the page before the app does. Listens to its first session, and can ask it things. */
export function installProbe() {
  const unanswered = new Map();
  let worker = null;
  let lastId = 1e9;
  let [traffic, scenes, paints, activity] = [0, 0, 0, "idle"];
  const probe = {
    refusals: 0,
    scene: undefined,
    ask: (request) =>
      new Promise((resolve) => {
        const id = ++lastId;
        worker.postMessage({ ...request, id });
        unanswered.set(id, resolve);
      }),
    async settled() {
      for (let before = -1; before !== traffic && activity !== "playing"; ) {
        before = traffic;
        await probe.ask({ type: "ping" });
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        if (unanswered.size > 0 || paints < scenes || activity === "seeking") before = -1;
      }
    },
  };
  globalThis.probe = probe;
  globalThis.Worker = class extends Worker {
    constructor(...details) {
      super(...details);
      this.addEventListener("message", ({ data }) => {
        if (data.type === "ready") worker ??= this;
        if (this !== worker) return;
        unanswered.get(data.id)?.(data);
        unanswered.delete(data.id);
        activity = data.activity ?? activity;
        probe.refusals += data.problem ? 1 : 0;
        if (!data.scene) return;
        probe.scene = data.scene;
        scenes++;
        traffic++;
      });
    }

    postMessage(command, ...rest) {
      if (this === worker && command.type !== "ping") {
        unanswered.set(command.id, () => {});
        paints = command.type === "shown" ? scenes : paints;
        traffic++;
      }
      super.postMessage(command, ...rest);
    }
  };
}
