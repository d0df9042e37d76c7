import { render } from "preact";
import { App } from "./ui/app";
import { Controller } from "./ui/controller";
import "./ui/style.css";

const canvas = document.querySelector("canvas");
const root = document.getElementById("app");
if (canvas && root) render(<App controller={new Controller(canvas)} />, root);
