import type { Controller } from "../app/controller";
import type { State } from "../app/state";
import type { World } from "../protocol";

export interface Props {
  app: Controller;
  state: State;
}

export interface WorldProps extends Props {
  world: World;
}
