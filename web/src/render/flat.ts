import { clamp, type Lens } from "../camera";
import type { Box, Frame, Palettes } from "../protocol";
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

/** The scale from which there are grid lines and coordinates. */
export const near = 10;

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

const fragment = `
uniform sampler2D shades, palettes;
uniform vec2 corner, slant, size, tens;
uniform vec4 edges;
uniform float side, gap, row, lines;
out vec4 colour;

// The hexagon's cell, and how far inside its edge a place is.
vec3 hexagon(vec2 place) {
  vec2 at = place - 0.5;
  vec3 exact = vec3(at.x, -at.y, at.y - at.x), whole = floor(exact + 0.5), error = abs(whole - exact);
  if (error.x > error.y && error.x > error.z) whole.x = -whole.y - whole.z;
  else if (error.y > error.z) whole.y = -whole.x - whole.z;
  whole.z = -whole.x - whole.y;
  vec3 off = exact - whole, reach = abs(off - off.yzx);
  return vec3(whole.x, -whole.y, (1.0 - max(reach.x, max(reach.y, reach.z))) / 2.0);
}

void main() {
  vec2 pixel = vec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y) / side;
  vec2 place = vec2(pixel.x + pixel.y / slant.y * slant.x, pixel.y / slant.y);
  vec2 cell = floor(place);
  bvec2 inGap = greaterThan((place - cell) * side, vec2(side - gap));
  float between = any(inGap) ? 1.0 : 0.0;
  bvec2 tenth = greaterThan(mod(cell + tens + 0.5, 10.0), vec2(9.0));
  float weight = (inGap.x && tenth.x) || (inGap.y && tenth.y) ? 0.17 : 0.07;
  if (slant.x > 0.0 && side > 3.0) {
    vec3 found = hexagon(place);
    cell = found.xy;
    place = cell + 0.5;
    between = gap > 0.0 ? clamp(gap / 2.0 + 0.5 - found.z * side, 0.0, 1.0) : 0.0;
    weight = 0.1;
  }
  bool known = all(greaterThanEqual(cell, vec2(0.0))) && all(lessThan(cell, size));
  float shade = known ? texelFetch(shades, ivec2(cell), 0).r : 0.0;
  vec3 ground = texelFetch(palettes, ivec2(0), 0).rgb;
  float bright = step(0.5, ground.g);
  vec3 line = mix(ground, vec3(1.0 - bright), weight * lines);
  colour = vec4(mix(texelFetch(palettes, ivec2(shade * 255.0 + 0.5, row), 0).rgb, line, between), 1.0);
  if (any(lessThan(place, edges.xy)) || any(greaterThan(place, edges.zw))) colour.rgb = ground * 0.88 * bright;
}`;

export class GlFlatRenderer implements FlatRenderer {
  private readonly shader: Shader;
  private readonly shades: Texture;
  private readonly palettes: Texture;
  private uploaded: Frame | undefined;

  constructor(private readonly gl: Gl) {
    this.shader = new Shader(gl, vertex, fragment);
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
    this.shader.use({
      shades: this.shades,
      palettes: this.palettes,
      corner: [left, gl.drawingBufferHeight - top],
      slant: [lens.shear, lens.rise],
      size: frame.size.slice(0, 2),
      tens: [Number(frame.corner.x % 10n), Number(frame.corner.y % 10n)],
      edges: edgesOf(shot),
      side: [side],
      gap: [side < 5 || frame.zoom > 0 ? 0 : clamp(Math.round(side / 16), 1, 3)],
      row: [frame.shading ?? 0],
      lines: [shot.lines && lens.camera.scale >= near ? 1 : 0],
    });
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.disable(gl.DEPTH_TEST);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}

/** For browsers without WebGL2. Its hexagonal cells are rhombuses. */
export class CanvasFlatRenderer implements FlatRenderer {
  private readonly image = document.createElement("canvas");

  constructor(private readonly context: CanvasRenderingContext2D) {}

  draw(shot: FlatShot): void {
    const { context, image } = this;
    const { frame, lens, palettes } = shot;
    const colours = new Uint32Array(palettes.rows.buffer, 1024 * (frame.shading ?? 0), 256);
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
    context.fillStyle = palettes.background;
    context.fillRect(west, north, east - west, south - north);
    context.imageSmoothingEnabled = false;
    context.drawImage(image, 0, 0);
  }
}
