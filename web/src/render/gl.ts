export type Gl = WebGL2RenderingContext;

export const wordPairsPerRow = 2048;

/** A linked pair of shaders. */
export class Shader {
  private readonly program: WebGLProgram;

  constructor(
    private readonly gl: Gl,
    vertex: string,
    fragment: string,
  ) {
    this.program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ] as const) {
      const shader = gl.createShader(type);
      if (!shader) continue; // The context is lost, and will be set up again when it returns.
      gl.shaderSource(
        shader,
        `#version 300 es\nprecision highp float;\nprecision highp int;\n${source}`,
      );
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
  }

  /** Makes this the current program. Each uniform is a float, a vector, or a texture's unit. */
  use(uniforms: Record<string, number[] | { unit: number }>): void {
    const { gl } = this;
    gl.useProgram(this.program);
    for (const [name, value] of Object.entries(uniforms)) {
      const location = gl.getUniformLocation(this.program, name);
      if ("unit" in value) gl.uniform1i(location, value.unit);
      else if (value.length === 1) gl.uniform1fv(location, value);
      else if (value.length === 2) gl.uniform2fv(location, value);
      else if (value.length === 3) gl.uniform3fv(location, value);
      else gl.uniform4fv(location, value);
    }
  }
}

/** Bytes that shaders read unfiltered, on a texture unit of their own. */
export class Texture {
  private rows = 0;

  constructor(
    private readonly gl: Gl,
    readonly unit: number,
  ) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  }

  /** Two 32-bit words a texel, in rows of `wordPairsPerRow`. */
  uploadPairs(bytes: Uint8Array): void {
    const { gl } = this;
    const words = new Uint32Array(bytes.buffer);
    const whole = Math.floor(words.length / 2 / wordPairsPerRow);
    const rest = words.length / 2 - whole * wordPairsPerRow;
    const [target, format, type] = [gl.TEXTURE_2D, gl.RG_INTEGER, gl.UNSIGNED_INT];
    gl.activeTexture(gl.TEXTURE0 + this.unit);
    if (whole >= this.rows) {
      this.rows = Math.min(2 * whole + 1, gl.getParameter(gl.MAX_TEXTURE_SIZE));
      gl.texImage2D(target, 0, gl.RG32UI, wordPairsPerRow, this.rows, 0, format, type, null);
    }
    gl.texSubImage2D(target, 0, 0, 0, wordPairsPerRow, whole, format, type, words);
    gl.texSubImage2D(target, 0, 0, whole, rest, 1, format, type, words, words.length - 2 * rest);
  }

  /** One byte a texel, or four. */
  upload(width: number, height: number, bytes: Uint8Array): void {
    const { gl } = this;
    const [stored, given] = bytes.length > width * height ? [gl.RGBA8, gl.RGBA] : [gl.R8, gl.RED];
    gl.activeTexture(gl.TEXTURE0 + this.unit);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.texImage2D(gl.TEXTURE_2D, 0, stored, width, height, 0, given, gl.UNSIGNED_BYTE, bytes);
  }
}

/** Somewhere to paint out of sight, and to copy to the canvas when done. */
export class OffscreenBuffer {
  private readonly buffer: WebGLFramebuffer;
  private readonly colours: WebGLRenderbuffer;
  private readonly depths: WebGLRenderbuffer;
  private size: [number, number] = [0, 0];

  constructor(private readonly gl: Gl) {
    this.buffer = gl.createFramebuffer();
    this.colours = gl.createRenderbuffer();
    this.depths = gl.createRenderbuffer();
  }

  enter(): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.buffer);
    if (this.size[0] === gl.drawingBufferWidth && this.size[1] === gl.drawingBufferHeight) return;
    this.size = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    for (const [part, format, use] of [
      [this.colours, gl.RGB8, gl.COLOR_ATTACHMENT0],
      [this.depths, gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT],
    ] as const) {
      gl.bindRenderbuffer(gl.RENDERBUFFER, part);
      gl.renderbufferStorage(gl.RENDERBUFFER, format, ...this.size);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, use, gl.RENDERBUFFER, part);
    }
  }

  reveal(): void {
    const { gl, size } = this;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(0, 0, ...size, 0, 0, ...size, gl.COLOR_BUFFER_BIT, gl.NEAREST);
  }
}
