import type { FlatFrame, World } from "../protocol";
import { type Gl, Shader, Texture } from "./gl";
import type { Placement } from "./layout";

export interface FlatRenderer {
  draw(frame: FlatFrame, world: World, placement: Placement): void;
}

const vertex = `
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}`;

const fragment = `
uniform sampler2D shades, palette;
uniform vec2 corner, cells;
uniform float cell, gap;
out vec4 colour;
void main() {
  vec2 pixel = vec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y);
  vec2 along = pixel / cell / cells;
  vec2 within = mod(pixel, cell);
  float shade = max(within.x, within.y) > cell - gap ? 0.0 : texture(shades, along).r;
  colour = texelFetch(palette, ivec2(shade * 255.0 + 0.5, 0), 0);
  if (min(along.x, along.y) < 0.0 || max(along.x, along.y) > 1.0) colour = vec4(0.0, 0.0, 0.0, 1.0);
}`;

export class GlFlatRenderer implements FlatRenderer {
  private readonly shader: Shader;
  private readonly shades: Texture;
  private readonly palette: Texture;

  constructor(private readonly gl: Gl) {
    this.shader = new Shader(gl, vertex, fragment);
    this.shades = new Texture(gl, 0);
    this.palette = new Texture(gl, 1);
  }

  draw(frame: FlatFrame, world: World, { left, top, cell }: Placement): void {
    const { gl } = this;
    this.shades.upload(frame.width, frame.height, frame.shades);
    this.palette.upload(256, 1, world.palette);
    this.shader.use({
      shades: this.shades,
      palette: this.palette,
      corner: [left, gl.drawingBufferHeight - top],
      cells: world.extent.slice(0, 2),
      cell: [cell],
      gap: [cell < 5 ? 0 : Math.max(1, Math.round(cell / 12))],
    });
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.disable(gl.DEPTH_TEST);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}

/** For browsers without WebGL2. */
export class CanvasFlatRenderer implements FlatRenderer {
  private readonly image = document.createElement("canvas");

  constructor(private readonly context: CanvasRenderingContext2D) {}

  draw(frame: FlatFrame, world: World, { left, top, cell }: Placement): void {
    const { context, image } = this;
    const colours = new Uint32Array(world.palette.buffer);
    const pixels = new ImageData(frame.width, frame.height);
    const words = new Uint32Array(pixels.data.buffer);
    frame.shades.forEach((shade, index) => {
      words[index] = colours[shade] ?? 0;
    });
    image.width = frame.width;
    image.height = frame.height;
    image.getContext("2d")?.putImageData(pixels, 0, 0);
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    context.imageSmoothingEnabled = false;
    context.drawImage(image, left, top, world.extent[0] * cell, world.extent[1] * cell);
  }
}
