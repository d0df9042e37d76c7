import type { SolidFrame, World } from "../protocol";
import { type Gl, Shader, Texture } from "./gl";

/** Where the eye is, as it circles the grid. */
export class Orbit {
  yaw = 0.6;
  pitch = 0.45;
  zoom = 1;

  turn(yaw: number, pitch: number): void {
    this.yaw += yaw;
    this.pitch = Math.min(Math.max(this.pitch + pitch, -Math.PI / 2), Math.PI / 2);
  }

  magnify(factor: number): void {
    this.zoom = Math.min(Math.max(this.zoom * factor, 0.4), 30);
  }
}

// The grid is scaled to a ball of radius 1, and the eye is 3.2 from its centre.
const projection = `
uniform vec2 angles, lens;
uniform vec3 extent;
uniform float lift;
vec3 seen(vec3 fromCentre) {
  vec3 p = fromCentre * vec3(2.0, -2.0, 2.0) / length(extent);
  vec2 c = cos(angles), s = sin(angles);
  p.xz = mat2(c.x, -s.x, s.x, c.x) * p.xz;
  p.yz = mat2(c.y, s.y, -s.y, c.y) * p.yz;
  return p;
}
vec4 projected(vec3 p) {
  float away = 3.2 - p.z;
  return vec4(p.xy * lens + vec2(0.0, lift * away), -p.z * 0.9 * away, away);
}`;

const particleVertex = `${projection}
layout(location = 0) in vec4 point;
layout(location = 1) in float state;
uniform sampler2D palette;
uniform float pixels, crowded;
out vec3 tint;
void main() {
  vec3 p = seen(point.xyz + 0.5 - fract(extent / 2.0));
  gl_Position = projected(p);
  float crowd = min(point.w / crowded, 1.0);
  float diameter = mix(0.55, 1.45, crowd * crowd) * 2.0 / length(extent);
  gl_PointSize = max(diameter * pixels / gl_Position.w, 1.5);
  vec3 lonely = vec3(0.05, 0.36, 0.55), usual = vec3(0.1, 0.85, 0.4), packed = vec3(1.0, 0.95, 0.5);
  tint = crowd < 0.55 ? mix(lonely, usual, crowd / 0.55) : mix(usual, packed, (crowd - 0.55) / 0.45);
  if (state > 1.5) tint = texelFetch(palette, ivec2(state, 0), 0).rgb;
  tint *= mix(0.12, 1.0, smoothstep(-0.7, 0.75, p.z));
}`;

const particleFragment = `
in vec3 tint;
out vec4 colour;
void main() {
  vec2 at = gl_PointCoord * 2.0 - 1.0;
  if (dot(at, at) > 1.0) discard;
  float lit = max(dot(vec3(at, sqrt(1.0 - dot(at, at))), vec3(-0.35, -0.5, 0.79)), 0.0);
  colour = vec4(tint * (0.3 + 0.8 * lit), 1.0);
}`;

const outlineVertex = `${projection}
void main() {
  int axis = gl_VertexID / 8;
  vec3 corner = vec3(ivec3(gl_VertexID, gl_VertexID >> 1, gl_VertexID >> 2) & 1) - 0.5;
  gl_Position = projected(seen((axis == 0 ? corner : axis == 1 ? corner.zxy : corner.yzx) * extent));
}`;

const outlineFragment = `
out vec4 colour;
void main() { colour = vec4(0.11, 0.18, 0.15, 1.0); }`;

export class SolidRenderer {
  private readonly particles: Shader;
  private readonly outline: Shader;
  private readonly palette: Texture;
  private readonly layout: WebGLVertexArrayObject;
  private readonly points: WebGLBuffer;
  private readonly states: WebGLBuffer;
  private uploaded: SolidFrame | undefined;

  constructor(private readonly gl: Gl) {
    this.particles = new Shader(gl, particleVertex, particleFragment);
    this.outline = new Shader(gl, outlineVertex, outlineFragment);
    this.palette = new Texture(gl, 2);
    this.layout = gl.createVertexArray();
    gl.bindVertexArray(this.layout);
    this.points = this.attribute(0, 4, gl.FLOAT);
    this.states = this.attribute(1, 1, gl.UNSIGNED_BYTE);
  }

  private attribute(location: number, size: number, type: number): WebGLBuffer {
    const { gl } = this;
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, type, false, 0, 0);
    return buffer;
  }

  /** `covered` is how many device pixels the bars hide at the top and at the bottom. */
  draw(frame: SolidFrame, world: World, orbit: Orbit, covered: [number, number]): void {
    const { gl } = this;
    if (frame !== this.uploaded) {
      gl.bindBuffer(gl.ARRAY_BUFFER, this.points);
      gl.bufferData(gl.ARRAY_BUFFER, frame.points, gl.STREAM_DRAW);
      gl.bindBuffer(gl.ARRAY_BUFFER, this.states);
      gl.bufferData(gl.ARRAY_BUFFER, frame.states, gl.STREAM_DRAW);
      this.palette.upload(256, 1, world.palette);
      this.uploaded = frame;
    }
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
    const pixels = 1.55 * orbit.zoom * Math.min(width, height - covered[0] - covered[1]);
    const camera = {
      angles: [orbit.yaw, orbit.pitch],
      lens: [(2 * pixels) / width, (2 * pixels) / height],
      lift: [(covered[1] - covered[0]) / height],
      extent: world.extent,
    };
    const [red = 0, green = 0, blue = 0] = world.palette;
    gl.viewport(0, 0, width, height);
    gl.clearColor(red / 255, green / 255, blue / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.DEPTH_TEST);
    gl.bindVertexArray(null);
    this.outline.use(camera);
    gl.drawArrays(gl.LINES, 0, 24);
    gl.bindVertexArray(this.layout);
    const crowded = [Math.max(world.neighbours / 2, 6)];
    this.particles.use({ ...camera, palette: this.palette, pixels: [pixels], crowded });
    gl.drawArrays(gl.POINTS, 0, frame.states.length);
  }
}
