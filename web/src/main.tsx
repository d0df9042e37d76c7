import { render } from "preact";
import { Controller } from "./app/controller";
import { watchPointers, watchTransfers } from "./app/gestures";
import { watchKeys } from "./app/keys";
import { isolate, keepForOffline } from "./keep/offline";
import { App } from "./ui/app";
import "./ui/style/base.css";
import "./ui/style/layout.css";
import "./ui/style/bars.css";
import "./ui/style/floating.css";
import "./ui/style/panels.css";

const canvas = document.querySelector("canvas");
const surface = document.getElementById("cells");
const root = document.getElementById("app");
if (canvas && surface && root && !(await isolate())) {
  const app = new Controller(canvas);
  render(<App app={app} />, root);
  watchPointers(surface, app);
  watchTransfers(app);
  watchKeys(app);
  keepForOffline(app.store);
  // An exported site may have a start of its own.
  const defaultQuery = document.querySelector<HTMLMetaElement>("meta[name=petri-start]")?.content;
  await app.begin(new URLSearchParams(location.search || defaultQuery));
}
