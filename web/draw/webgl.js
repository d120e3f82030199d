// Draws a crowd in one instanced call, whose vertex buffer is the core's own array. The picture is
// then copied onto the stage's 2D canvas, where it lies between a site's underlay and overlay, and
// where a lost context cannot wipe it.
import { AXIS, MIRRORED, POSES, SQUASH, SQUASH_STEP } from "../characters/pose.js";
import { characters, drawingOf, revision } from "../characters/registry.js";
import { REACH, stripOf, TOP_LEVEL } from "./atlas.js";

// The sums of canvas2d.js. A row is (x, y, vx, vy), (radius, angle, …), (flags, user0, user1, …).
const VERTEX = `#version 300 es
layout(location=0) in mat3x4 row;
uniform vec4 view;
uniform vec2 size;
out vec4 texel;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID / 2),
    p = (corner * 2. - 1.) * ${REACH};
  int look = int(row[2].z);
  float radius = row[1].x * view.x,
    angle = row[1].y + fract(row[2].z) * radians(360.),
    skew = float(look / ${AXIS}) * radians(22.5) - angle;
  if ((look & ${MIRRORED}) > 0) p.x = -p.x;
  p = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * p
    - mat2(cos(skew), sin(skew), sin(skew), -cos(skew)) * p * float(look / ${SQUASH} & 7) * ${SQUASH_STEP};
  p = (p * radius + row[0].xy * view.xy + view.zw) / size * 2. - 1.;
  gl_Position = vec4(p.x, -p.y, 0, 1);
  texel = vec4((corner.x + float(look & 7)) / ${POSES}., corner.y, row[2].y,
    ${TOP_LEVEL}. - ceil(log2(radius) - 1e-5));
}`;

const FRAGMENT = `#version 300 es
precision highp float;
uniform lowp sampler2DArray atlas;
in vec4 texel;
out vec4 color;
void main() {
  color = textureLod(atlas, texel.xyz, texel.w);
}`;

/**
 * A renderer that declines while it cannot draw, so that Canvas 2D does.
 * @param {AbortSignal} signal
 * @returns {import("./canvas2d.js").Renderer}
 */
export function createWebGL(signal) {
  const canvas = document.createElement("canvas");
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
  if (!gl) return () => false;
  /** @type {(WebGLUniformLocation | null)[] | undefined} */
  let uniforms;
  let atlasRevision = -1;
  let hasAtlas = false;
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks for it back
    uniforms = undefined;
    atlasRevision = -1;
  });
  // A page may have only a few contexts, so this one does not wait for the garbage collector.
  signal.addEventListener("abort", () => gl.getExtension("WEBGL_lose_context")?.loseContext());

  return (context, { array, rows, stride }, { scaleX, scaleY, originX, originY }) => {
    if (gl.isContextLost()) return false;
    uniforms ??= setUp(gl, stride);
    // Both counts only ever rise.
    const latest = revision + characters.length;
    if (atlasRevision !== latest) hasAtlas = uploadAtlas(gl);
    atlasRevision = latest;
    const { width, height } = context.canvas;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    if (!hasAtlas) return false;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.uniform4f(uniforms[0], scaleX, scaleY, originX, originY);
    gl.uniform2f(uniforms[1], width, height);
    gl.bufferData(gl.ARRAY_BUFFER, array, gl.STREAM_DRAW, 0, rows * stride);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, rows);
    context.drawImage(canvas, 0, 0, width, height);
    return true;
  };
}

/**
 * Returns where the uniforms are.
 * @param {WebGL2RenderingContext} gl
 * @param {number} stride
 */
function setUp(gl, stride) {
  const program = gl.createProgram();
  for (const source of [VERTEX, FRAGMENT]) {
    const type = source === VERTEX ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER;
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  for (let part = 0; part < 3; part++) {
    gl.enableVertexAttribArray(part);
    gl.vertexAttribPointer(part, 4, gl.FLOAT, false, 4 * stride, 16 * part);
    gl.vertexAttribDivisor(part, 1);
  }
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  return ["view", "size"].map((name) => gl.getUniformLocation(program, name));
}

/**
 * A layer for each character, with its strips as the mipmaps. Returns false if the GPU has no room,
 * or if a frame came from another origin.
 * @param {WebGL2RenderingContext} gl
 */
function uploadAtlas(gl) {
  const target = gl.TEXTURE_2D_ARRAY;
  const cell = 2 * REACH * (1 << TOP_LEVEL);
  gl.deleteTexture(gl.getParameter(gl.TEXTURE_BINDING_2D_ARRAY));
  gl.bindTexture(target, gl.createTexture());
  gl.texStorage3D(target, TOP_LEVEL, gl.RGBA8, POSES * cell, cell, characters.length);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
  try {
    for (const sprite of characters.keys()) {
      for (let mip = 0; mip < TOP_LEVEL; mip++) {
        const strip = stripOf(drawingOf(sprite), TOP_LEVEL - mip);
        const { width, height } = strip;
        gl.texSubImage3D(
          target,
          mip,
          0,
          0,
          sprite,
          width,
          height,
          1,
          gl.RGBA,
          gl.UNSIGNED_BYTE,
          strip,
        );
      }
    }
    return !gl.getError();
  } catch {
    return false;
  }
}
