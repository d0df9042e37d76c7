import { clamp, type Lens } from "../camera";
import type { Box, Frame, Palettes, World } from "../protocol";
import { type Gl, Shader, Texture } from "./gl";

export interface FlatShot {
  frame: Frame;
  grid: Box;
  lens: Lens;
  palettes: Palettes;
  lines: boolean;
}

export interface FlatRenderer {
  draw(shot: FlatShot): void;
}

/** Whether cells are large enough for grid lines and coordinates. A slice needs them sooner. */
export function hasRoomForLines(lens: Lens, { dimensions }: World): boolean {
  return lens.camera.scale >= (dimensions === 3 ? 5 : 10);
}

/** Where a frame's corner is and how wide its pixels are, in device pixels. */
function placeOf({ frame, lens }: FlatShot): [left: number, top: number, side: number] {
  const ratio = lens.view.pixelRatio;
  const [left, top] = lens.spotOf(frame.corner);
  return [
    Math.round(left * ratio),
    Math.round(top * ratio),
    lens.camera.scale * 2 ** frame.zoom * ratio,
  ];
}

/** The grid's left, top, right and bottom, in the frame's pixels. */
function edgesOf({ frame, grid }: FlatShot): number[] {
  return [0n, 1n].flatMap((end) =>
    (["x", "y"] as const).map((axis) => {
      const cells = grid.first[axis] + end * grid.size[axis] - frame.corner[axis];
      return clamp(Number(cells) / 2 ** frame.zoom, -1e6, 1e6);
    }),
  );
}

const vertex = `
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}`;

// Each shape of cell has its own program, since a processor that stands in for a GPU would pay for
// both sides of a branch. `locate` gives a place's cell, how much of it is in a gap, and how strong
// a line is there.
const squares = `
vec4 locate(inout vec2 place) {
  vec2 cell = floor(place), inGap = step(side - gap, (place - cell) * side);
  vec2 tenth = inGap * step(0.9, fract((cell + tens + 0.5) * 0.1));
  return vec4(cell, max(inGap.x, inGap.y), 0.07 + 0.1 * max(tenth.x, tenth.y));
}`;

const hexagons = `
vec4 locate(inout vec2 place) {
  place.y /= sqrt(0.75);
  place.x += place.y / 2.0;
  if (side <= 3.0) return vec4(floor(place), 0.0, 0.0);
  vec3 exact = vec3(place.x - 0.5, 0.5 - place.y, place.y - place.x);
  vec3 whole = floor(exact + 0.5), error = abs(whole - exact);
  if (error.x > error.y && error.x > error.z) whole.x = -whole.y - whole.z;
  else if (error.y > error.z) whole.y = -whole.x - whole.z;
  whole.z = -whole.x - whole.y;
  vec3 off = exact - whole, reach = abs(off - off.yzx);
  float inside = (1.0 - max(reach.x, max(reach.y, reach.z))) / 2.0 * side;
  place = vec2(whole.x, -whole.y) + 0.5;
  return vec4(floor(place), min(gap, 1.0) * clamp(gap / 2.0 + 0.5 - inside, 0.0, 1.0), 0.1);
}`;

// `tens.x` is odd if the frame's first triangle has its flat side down.
const triangles = `
vec4 locate(inout vec2 place) {
  place.y /= sqrt(3.0);
  vec2 cell = floor(place), part = place - cell - vec2(0.5, 0.0);
  if (side <= 2.0) return vec4(cell, 0.0, 0.0);
  float halfWidth = mod(cell.x + cell.y + tens.x, 2.0) < 0.5 ? 1.0 - part.y : part.y;
  float within = halfWidth - abs(part.x);
  if (within < 0.0) cell.x += sign(part.x);
  float inside = sqrt(3.0) * side * min(abs(within) / 2.0, within < 0.0 ? halfWidth : 1.0 - halfWidth);
  place = cell + 0.5;
  return vec4(cell, min(gap, 1.0) * clamp(gap / 2.0 + 0.5 - inside, 0.0, 1.0), 0.1);
}`;

const fragmentFor = (shape: string): string => `
uniform sampler2D shades, palettes;
uniform vec2 corner, size, tens;
uniform vec3 ground, ink, outside;
uniform vec4 edges;
uniform float side, gap, row;
out vec4 colour;
${shape}
void main() {
  vec2 place = vec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y) / side;
  vec4 cell = locate(place);
  vec2 known = step(0.0, cell.xy) * step(cell.xy, size - 1.0);
  vec2 within = step(edges.xy, place) * step(place, edges.zw);
  float shade = texelFetch(shades, ivec2(cell.xy * known), 0).r * known.x * known.y;
  vec3 tint = texelFetch(palettes, ivec2(shade * 255.0 + 0.5, row), 0).rgb;
  colour = vec4(mix(outside, mix(tint, mix(ground, ink, cell.w), cell.z), within.x * within.y), 1.0);
}`;

export class GlFlatRenderer implements FlatRenderer {
  private readonly shaders = new Map<string, Shader>();
  private readonly shades: Texture;
  private readonly palettes: Texture;
  private uploaded: Frame | undefined;

  constructor(private readonly gl: Gl) {
    this.shades = new Texture(gl, 0);
    this.palettes = new Texture(gl, 1);
  }

  draw(shot: FlatShot): void {
    const { gl } = this;
    const { frame, lens } = shot;
    const [left, top, side] = placeOf(shot);
    if (frame !== this.uploaded) this.shades.upload(frame.size[0], frame.size[1], frame.bytes);
    this.uploaded = frame;
    this.palettes.upload(256, 4, shot.palettes.rows);
    const shape = { squares, hexagons, triangles }[lens.tiling];
    const shader = this.shaders.get(shape) ?? new Shader(gl, vertex, fragmentFor(shape));
    this.shaders.set(shape, shader);
    const ground = Array.from(shot.palettes.rows.subarray(0, 3), (byte) => byte / 255);
    const isBright = (ground[1] ?? 0) > 0.5;
    shader.use({
      ground,
      ink: shot.lines ? ground.map(() => (isBright ? 0 : 1)) : ground,
      outside: ground.map((part) => (isBright ? 0.88 * part : 0)),
      shades: this.shades,
      palettes: this.palettes,
      corner: [left, gl.drawingBufferHeight - top],

      size: frame.size.slice(0, 2),
      tens:
        lens.tiling === "triangles"
          ? [lens.isFlatSideUp(frame.corner) ? 0 : 1, 0]
          : [Number(frame.corner.x % 10n), Number(frame.corner.y % 10n)],
      edges: edgesOf(shot),
      side: [side],
      gap: [side < 5 || frame.zoom > 0 ? 0 : clamp(Math.round(side / 16), 1, 3)],
      row: [frame.shading],
    });
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.disable(gl.DEPTH_TEST);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}

/** For browsers without WebGL2. Its hexagons are rhombuses, and its triangles oblongs. */
export class CanvasFlatRenderer implements FlatRenderer {
  private readonly image = document.createElement("canvas");

  constructor(private readonly context: CanvasRenderingContext2D) {}

  draw(shot: FlatShot): void {
    const { context, image } = this;
    const { frame, lens, palettes } = shot;
    const colours = new Uint32Array(palettes.rows.buffer, 1024 * frame.shading, 256);
    const pixels = new ImageData(frame.size[0], frame.size[1]);
    const words = new Uint32Array(pixels.data.buffer);
    for (let i = 0; i < words.length; i++) words[i] = colours[frame.bytes[i] ?? 0] ?? 0;
    image.width = pixels.width;
    image.height = pixels.height;
    image.getContext("2d")?.putImageData(pixels, 0, 0);
    const [left, top, side] = placeOf(shot);
    const [west = 0, north = 0, east = 0, south = 0] = edgesOf(shot);
    context.resetTransform();
    context.fillStyle = "black";
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    context.setTransform(side, 0, -lens.shear * side, lens.rise * side, left, top);
    context.fillStyle = palettes.named.background;
    context.fillRect(west, north, east - west, south - north);
    context.imageSmoothingEnabled = false;
    context.drawImage(image, 0, 0);
  }
}
