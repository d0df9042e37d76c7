import { clamp, freeArea } from "../camera";
import type { Colouring, Frame, Palettes, Viewport, World } from "../protocol";
import { type Gl, Shader, Texture, wordPairsPerRow } from "./gl";
import { eyeDistance, type Orbit } from "./orbit";

export const colourings: Colouring[] = ["neighbours", "age", "state", "position"];

export interface SolidShot {
  frame: Frame;
  world: World;
  orbit: Orbit;
  view: Viewport;
  palettes: Palettes;
  colouring: Colouring;
  population: number;
}

// The ball in view is scaled to a radius of 1.
const projection = `
uniform vec2 angles, lens, lift;
uniform vec3 corner, size;
uniform float pixel;
uniform sampler2D palettes;
vec3 turned(vec3 p) {
  vec2 c = cos(angles), s = sin(angles);
  p.y = -p.y;
  p.xz = mat2(c.x, -s.x, s.x, c.x) * p.xz;
  p.yz = mat2(c.y, s.y, -s.y, c.y) * p.yz;
  return p;
}
vec3 seen(vec3 place) { return turned(corner + place * pixel); }
vec4 projected(vec3 p) {
  float away = ${eyeDistance} - p.z;
  return vec4(p.xy * lens + lift * away, away - 1.0, away);
}
vec3 ground() { return texelFetch(palettes, ivec2(0), 0).rgb; }`;

// A facet is laid out as in src/view/facets.h. Where cells are `few`, each is drawn large and bright.
const facets = `${projection}
uniform highp usampler2D facets;
uniform float colouring, crowded, few;
struct Facet { vec3 place, tint; float crowd; int side, shadows; bool isAlive; };
Facet facetAt(int index) {
  uvec2 words = texelFetch(facets, ivec2(index % ${wordPairsPerRow}, index / ${wordPairsPerRow}), 0).xy;
  ivec4 bytes = ivec4(uvec4(words.y) >> uvec4(0, 8, 16, 24) & 255u);
  vec3 place = vec3(uvec3(words.x) >> uvec3(0, 10, 20) & 1023u);
  float crowd = min(float(bytes.z & 31) / crowded, 1.0);
  crowd = mix(crowd, 0.3 + 0.7 * crowd, few);
  ivec2 shade = colouring < 0.5 ? ivec2(crowd * 255.0, 3) : ivec2(bytes.y, 0);
  if (bytes.x > 1 || colouring > 1.5) shade = ivec2(bytes.x, 1);
  vec3 tint = texelFetch(palettes, shade, 0).rgb;
  if (colouring > 2.5) tint = 0.6 + 0.4 * cos(dot(place / size, vec3(3.0, 7.0, 2.0)) + vec3(0.0, 2.1, 4.2));
  return Facet(place, tint, crowd, bytes.z >> 5, bytes.w, bytes.x == 1);
}`;

// A particle is lit twice: as part of a surface, which faces its open sides, and as a ball.
const particleVertex = `${facets}
uniform float pixels;
out vec3 tint;
out float gloss;
void main() {
  Facet cell = facetAt(gl_VertexID);
  vec3 p = seen(cell.place + 0.5);
  vec3 before = vec3(ivec3(cell.shadows) >> ivec3(0, 2, 4) & 1);
  vec3 after = vec3(ivec3(cell.shadows) >> ivec3(1, 3, 5) & 1);
  float touching = dot(before + after, vec3(1.0 / 6.0));
  float facing = dot(turned(before - after), vec3(-0.3, 0.72, 0.62));
  float sun = 1.0 - float(cell.side) / 7.0;
  float lit = (0.62 + 0.5 * sun) * (1.0 + 0.2 * facing) * (1.12 - 0.4 * touching * touching);
  lit = mix(lit + (cell.isAlive ? 0.12 : 0.0), 1.08, few);
  float side = mix(mix(0.8, 1.5, max(cell.crowd * cell.crowd, touching)), 1.05, few);
  gl_Position = projected(p);
  gl_PointSize = max(side * pixel * pixels / gl_Position.w, 1.5);
  float clarity = mix(0.22, 1.0, max(smoothstep(-0.8, 0.5, p.z), few));
  tint = mix(ground(), cell.tint * lit, clarity);
  gloss = 0.4 * clarity * max(sun, few) * smoothstep(4.0, 14.0, gl_PointSize);
}`;

const particleFragment = `
in vec3 tint;
in float gloss;
out vec4 colour;
void main() {
  vec2 at = gl_PointCoord * 2.0 - 1.0;
  if (dot(at, at) > 1.0) discard;
  float lit = max(dot(vec3(at, sqrt(1.0 - dot(at, at))), vec3(-0.35, -0.5, 0.79)), 0.0);
  colour = vec4(tint * (0.55 + 0.55 * lit) + gloss * smoothstep(0.93, 1.0, lit), 1.0);
}`;

// `shadows` is the same at every corner, yet is not `flat`, which Safari emulates very slowly.
const faceVertex = `${facets}
out vec3 tint;
out vec2 within;
out vec4 shadows;
void main() {
  Facet face = facetAt(gl_VertexID / 6);
  int at = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6], axis = face.side / 2;
  mat3 unit = mat3(1.0);
  within = vec2(at & 1, at >> 1);
  vec3 normal = turned(unit[axis]) * float(2 * (face.side & 1) - 1);
  vec3 p = seen(face.place + unit[axis] * float(face.side & 1) + unit[(axis + 1) % 3] * within.x +
                unit[(axis + 2) % 3] * within.y);
  gl_Position = dot(normal, vec3(0.0, 0.0, ${eyeDistance}) - p) > 0.0 ? projected(p) : vec4(0.0, 0.0, 2.0, 1.0);
  float lit = 0.5 + 0.55 * max(dot(normal, vec3(-0.3, 0.72, 0.62)), 0.0);
  tint = mix(ground(), face.tint * lit, mix(0.45, 1.0, max(smoothstep(-0.8, 0.4, p.z), few)));
  shadows = vec4(ivec4(face.shadows) >> ivec4(0, 2, 4, 6) & 3);
}`;

const faceFragment = `
in vec3 tint;
in vec2 within;
in vec4 shadows;
out vec4 colour;
void main() {
  vec2 across = mix(shadows.xz, shadows.yw, within.x);
  vec2 rim = min(within, 1.0 - within), blur = fwidth(within);
  float edge = (1.0 - smoothstep(0.0, 0.07, min(rim.x, rim.y))) * (1.0 - smoothstep(0.05, 0.2, blur.x + blur.y));
  colour = vec4(tint * (1.0 - 0.2 * mix(across.x, across.y, within.y)) * (1.0 - 0.25 * edge), 1.0);
}`;

// The edges of a bounded grid, or in unbounded space a lattice that shows the camera's motion.
const guideVertex = `${projection}
uniform float spacing;
uniform vec3 lattice;
out vec3 tint;
void main() {
  int axis = gl_VertexID / 8;
  vec3 end = vec3(ivec3(gl_VertexID, gl_VertexID >> 1, gl_VertexID >> 2) & 1);
  vec3 p = seen((axis == 0 ? end : axis == 1 ? end.zxy : end.yzx) * size);
  float strength = 0.14;
  if (spacing > 0.0) {
    p = turned(lattice + spacing * vec3(ivec3(gl_VertexID, gl_VertexID / 9, gl_VertexID / 81) % 9 - 4));
    strength = 0.45 * (1.0 - smoothstep(0.6, 1.5, length(p)));
  }
  gl_Position = strength > 0.0 ? projected(p) : vec4(0.0, 0.0, 2.0, 1.0);
  gl_PointSize = 2.0;
  tint = mix(ground(), vec3(step(ground().g, 0.5)), strength);
}`;

const guideFragment = `
in vec3 tint;
out vec4 colour;
void main() { colour = vec4(tint, 1.0); }`;

export class SolidRenderer {
  private readonly particles: Shader;
  private readonly faces: Shader;
  private readonly guides: Shader;
  private readonly palettes: Texture;
  private readonly facets: Texture;
  private uploaded: Frame | undefined;

  constructor(private readonly gl: Gl) {
    this.particles = new Shader(gl, particleVertex, particleFragment);
    this.faces = new Shader(gl, faceVertex, faceFragment);
    this.guides = new Shader(gl, guideVertex, guideFragment);
    this.palettes = new Texture(gl, 2);
    this.facets = new Texture(gl, 3);
  }

  draw({ frame, world, orbit, view, palettes, colouring, population }: SolidShot): void {
    const { gl } = this;
    if (frame !== this.uploaded) this.facets.uploadPairs(frame.bytes);
    this.uploaded = frame;
    this.palettes.upload(256, 4, palettes.rows);
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const free = freeArea(view);
    const pixels = orbit.focalLength(Math.min(free.width, free.height)) * view.pixelRatio;
    const camera = {
      angles: [orbit.yaw, orbit.pitch],
      lens: [(2 * pixels) / width, (2 * pixels) / height],
      lift: [-view.right / view.width, (view.bottom - view.top) / view.height],
      corner: orbit.towards(frame.corner).map((cells) => cells / orbit.radius),
      pixel: [2 ** frame.zoom / orbit.radius],
      size: frame.size,
      palettes: this.palettes,
    };
    const [red = 0, green = 0, blue = 0] = palettes.rows;
    gl.viewport(0, 0, width, height);
    gl.clearColor(red / 255, green / 255, blue / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.DEPTH_TEST);
    this.guides.use({ ...camera, ...(world.bounded ? { spacing: [0] } : latticeFor(orbit)) });
    gl.drawArrays(world.bounded ? gl.LINES : gl.POINTS, 0, world.bounded ? 24 : 9 ** 3);
    const count = frame.bytes.length / 8;
    const areFaces = frame.kind === "faces";
    (areFaces ? this.faces : this.particles).use({
      ...camera,
      facets: this.facets,
      pixels: [pixels],
      colouring: [colourings.indexOf(colouring)],
      crowded: [world.crowded],
      few: [clamp(Math.log2(1024 / population) / 4, 0, 1)],
    });
    gl.drawArrays(areFaces ? gl.TRIANGLES : gl.POINTS, 0, areFaces ? 6 * count : count);
  }
}

function latticeFor(orbit: Orbit): { spacing: number[]; lattice: number[] } {
  const spacing = 2 ** Math.max(Math.ceil(Math.log2(orbit.radius / 2)), 0);
  const step = BigInt(spacing);
  const { x, y, z } = orbit.anchor;
  const onLattice = orbit.towards({ x: x - (x % step), y: y - (y % step), z: z - (z % step) });
  return {
    spacing: [spacing / orbit.radius],
    lattice: onLattice.map((cells) => (cells % spacing) / orbit.radius),
  };
}
