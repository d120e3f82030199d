// Draws a crowd in one instanced call, from the core's own array as a float texture. The picture
// is then copied onto the stage's 2D canvas, where it lies between a site's underlay and overlay, and
// where a lost context cannot wipe it.
import { AXIS, MIRRORED, POSES, SQUASH, SQUASH_STEP } from "../characters/pose.js";
import { characters, drawingOf, revision } from "../characters/registry.js";
import { DETAIL, REACH, stripOf, TOP_LEVEL } from "./atlas.js";

/** @import { Projection, Rows } from "./canvas2d.js" */

/** Bodies in an instance, and in a line of the texture. An instance for each body is far slower. */
const BATCH = 512;

// The sums of canvas2d.js. A row is (x, y, vx, vy), (radius, angle, …), (flags, user0, user1, …).
// A body's six vertices take their corners from the bits of 50 and 44.
const VERTEX = `#version 300 es
uniform highp sampler2D rows;
uniform vec4 view;
uniform vec3 size;
out vec4 texel;
void main() {
  int body = gl_VertexID / 6;
  mat3x4 row;
  for (int i = 0; i < 3; i++) row[i] = texelFetch(rows, ivec2(body * 3 + i, gl_InstanceID), 0);
  vec2 corner = vec2(ivec2(50, 44) >> gl_VertexID % 6 & 1),
    p = (corner * 2. - 1.) * ${REACH};
  int look = int(row[2].z);
  float radius = gl_InstanceID * ${BATCH} + body < int(size.z) ? row[1].x * view.x : 0.,
    angle = row[1].y + fract(row[2].z) * radians(360.),
    skew = float(look / ${AXIS}) * radians(22.5) - angle;
  if ((look & ${MIRRORED}) > 0) p.x = -p.x;
  p = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * p
    - mat2(cos(skew), sin(skew), sin(skew), -cos(skew)) * p * float(look / ${SQUASH} & 7) * ${SQUASH_STEP};
  p = (p * radius + row[0].xy * view.xy + view.zw) / size.xy * 2. - 1.;
  gl_Position = vec4(p.x, -p.y, 0, 1);
  texel = vec4((corner.x + float(look & 7)) / ${POSES}., corner.y, row[2].y,
    ${TOP_LEVEL}. - ceil(log2(radius * ${DETAIL}) - 1e-5));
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
 * Returns a stand-in for `drawWithCanvas`, which gives false while it cannot draw.
 * @param {AbortSignal} signal
 * @returns {(context: CanvasRenderingContext2D, world: Rows, projection: Projection) => boolean}
 */
export function createWebGL(signal) {
  const canvas = document.createElement("canvas");
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
  if (!gl) return () => false;
  /** @type {(WebGLUniformLocation | null)[] | undefined} */
  let uniforms;
  let atlasRevision = -1;
  let hasAtlas = false;
  let batches = 0;
  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks for it back
    uniforms = undefined;
    atlasRevision = -1;
    batches = 0;
  });
  // A page may have only a few contexts, so this one does not wait for the garbage collector.
  signal.addEventListener("abort", () => gl.getExtension("WEBGL_lose_context")?.loseContext());

  return (context, { array, rows, stride }, { scaleX, scaleY, originX, originY }) => {
    if (gl.isContextLost()) return false;
    uniforms ??= setUp(gl);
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
    gl.uniform3f(uniforms[1], width, height, rows);
    const full = (rows / BATCH) | 0;
    const rest = rows % BATCH;
    const { TEXTURE_2D: target, RGBA, FLOAT } = gl;
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.activeTexture(gl.TEXTURE1);
    if (batches <= full) {
      batches = full + 1;
      gl.texImage2D(target, 0, gl.RGBA32F, 3 * BATCH, batches, 0, RGBA, FLOAT, null);
    }
    gl.texSubImage2D(target, 0, 0, 0, 3 * BATCH, full, RGBA, FLOAT, array, 0);
    gl.texSubImage2D(target, 0, 0, full, 3 * rest, 1, RGBA, FLOAT, array, (rows - rest) * stride);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArraysInstanced(gl.TRIANGLES, 0, 6 * BATCH, full + 1);
    context.drawImage(canvas, 0, 0, width, height);
    return true;
  };
}

/**
 * Returns where the uniforms are.
 * @param {WebGL2RenderingContext} gl
 */
function setUp(gl) {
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
  gl.uniform1i(gl.getUniformLocation(program, "rows"), 1);
  gl.activeTexture(gl.TEXTURE1);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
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
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.activeTexture(gl.TEXTURE0);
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
