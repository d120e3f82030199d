// Draws a crowd in one instanced call, from the core's own array as a float texture. The picture
// is then copied onto the stage's 2D canvas, where it lies between a site's underlay and overlay,
// unless its own canvas can be shown.
import { AXIS, MIRRORED, POSES, SQUASH, SQUASH_STEP } from "../characters/pose.js";
import { characters, drawingOf, revision } from "../characters/registry.js";
import { onEnd } from "../stage/dom.js";
import { IS_FULL } from "../world/edition.js";
import { COLUMN, MIN_RADIUS } from "../world/layout.js";
import { DETAIL, levelFor, REACH, stripOf, TOP_LEVEL } from "./atlas.js";

/** @import { World } from "../world/world.js" */
/** @import { Projection } from "./canvas2d.js" */

/**
 * Is offered each picture, and returns whether it has put the context's canvas on show.
 * @typedef {(gl: WebGL2RenderingContext) => boolean} ShowItself
 */

/** Bodies in an instance, and in a line of the texture. An instance for each body is far slower. */
const BATCH = 512;

// For a plain disc, `texel` is (x, y, negative, radius) in pixels, and `paint` its colour. The only
// disc in bunce.js is "none", which shrinks to a point.
const PLACE_DISC = IS_FULL
  ? `{
    texel = vec4(offset * radius, -1, radius);
    paint = vec4(vec3(ivec3(~int(row[2].y)) >> ivec3(16, 8, 0) & 255) / 255., 1) * row[2].z;
  }`
  : "gl_Position.xy = vec2(0);";
const FILL_DISC = IS_FULL
  ? "if (texel.z < 0.) color = paint * clamp(texel.w + .5 - length(texel.xy), 0., 1.);"
  : "";

// The sums of canvas2d.js. A row is (x, y, vx, vy), (radius, angle, …), (flags, user0, user1, …).
// A body is two triangles, with the corners 0, 1, 2 and 1, 2, 3 of its square.
// `view` is (scale, origin), `size` is (width, height, rows, the atlas's top level) and `texel` is
// (u, v, character, mipmap).
const VERTEX = `#version 300 es
uniform highp sampler2D rows;
uniform vec4 view, size;
out vec4 texel, paint;
void main() {
  int body = gl_VertexID / 6;
  mat3x4 row;
  for (int i = 0; i < 3; i++) row[i] = texelFetch(rows, ivec2(body * 3 + i, gl_InstanceID), 0);
  bool exists = gl_InstanceID * ${BATCH} + body < int(size.z);
  int look = int(row[2].z);
  float radius = exists ? row[1].x * view.x : 0.;
  float angle = row[1].y + fract(row[2].z) * radians(360.);
  float skew = float(look / ${AXIS}) * radians(22.5) - angle;
  float squash = float(look / ${SQUASH} & 7) * ${SQUASH_STEP};

  int vertex = gl_VertexID % 3 + gl_VertexID / 3 % 2;
  vec2 corner = vec2(vertex % 2, vertex / 2);
  vec2 offset = (corner * 2. - 1.) * ${REACH};
  if ((look & ${MIRRORED}) > 0) offset.x = -offset.x;
  mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
  mat2 reflection = mat2(cos(skew), sin(skew), sin(skew), -cos(skew));
  vec2 pixel = (turn - reflection * squash) * offset * radius + row[0].xy * view.xy + view.zw;
  gl_Position = vec4((pixel / size.xy * 2. - 1.) * vec2(1, -1), 0, 1);

  float level = ceil(log2(radius * ${DETAIL}) - 1e-5);
  texel = vec4((corner.x + float(look & 7)) / ${POSES}., corner.y, row[2].y, size.w - level);
  if (texel.z < 0.) ${PLACE_DISC}
}`;

const FRAGMENT = `#version 300 es
precision highp float;
uniform lowp sampler2DArray atlas;
in vec4 texel, paint;
out vec4 color;
void main() {
  color = textureLod(atlas, texel.xyz, texel.w);
  ${FILL_DISC}
}`;

/**
 * Returns a stand-in for `drawWithCanvas`, which gives false while it cannot draw.
 * @param {AbortSignal} signal
 * @param {ShowItself} [showItself]
 * @returns {(context: CanvasRenderingContext2D, projection: Projection, world: World) => boolean}
 */
export function createWebGL(signal, showItself) {
  const canvas = document.createElement("canvas");
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
  if (!gl) return () => false;
  /** @type {ReturnType<typeof setUp>} */
  let uniforms;
  let hasFailed = false;
  let atlasRevision = -1;
  let hasAtlas = false;
  let topLevel = 0;
  let batches = 0;
  canvas.addEventListener("webglcontextlost", (event) => {
    if (!hasFailed) event.preventDefault(); // asks for it back
    uniforms = undefined;
    atlasRevision = -1;
    batches = 0;
  });
  // A page may have only a few contexts, so this one does not wait for the garbage collector.
  const release = () => gl.getExtension("WEBGL_lose_context")?.loseContext();
  onEnd(signal, release);

  return (context, { scaleX, scaleY, originX, originY }, { array, rows, stride }) => {
    if (hasFailed || gl.isContextLost()) return false;
    uniforms ??= setUp(gl);
    if (!uniforms) {
      // A driver that refuses the program will refuse it again.
      hasFailed = !gl.isContextLost();
      release();
      return false;
    }
    // Each level is four times the last, and a crowd's bodies are mostly small.
    let largest = MIN_RADIUS;
    for (let at = COLUMN.RADIUS; at < rows * stride; at += stride) {
      if (array[at] > largest) largest = array[at];
    }
    topLevel = Math.min(Math.max(topLevel, levelFor(largest * scaleX)), TOP_LEVEL);
    // All three only ever rise.
    const latest = revision + characters.length + topLevel;
    if (atlasRevision !== latest) hasAtlas = uploadAtlas(gl, topLevel);
    atlasRevision = latest;
    const { width, height } = context.canvas;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    if (!hasAtlas) return false;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.uniform4f(uniforms.view, scaleX, scaleY, originX, originY);
    gl.uniform4f(uniforms.size, width, height, rows, topLevel);
    const full = Math.floor(rows / BATCH);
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
    if (!(IS_FULL && showItself?.(gl))) context.drawImage(canvas, 0, 0, width, height);
    return true;
  };
}

/**
 * Returns where the uniforms are, unless the program does not link.
 * @param {WebGL2RenderingContext} gl
 */
function setUp(gl) {
  const program = gl.createProgram();
  /** @type {(type: number, source: string) => void} */
  const attach = (type, source) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  };
  attach(gl.VERTEX_SHADER, VERTEX);
  attach(gl.FRAGMENT_SHADER, FRAGMENT);
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return;
  gl.useProgram(program);
  gl.uniform1i(gl.getUniformLocation(program, "rows"), 1);
  gl.activeTexture(gl.TEXTURE1);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  return {
    view: gl.getUniformLocation(program, "view"),
    size: gl.getUniformLocation(program, "size"),
  };
}

/**
 * A layer for each character, with its strips as the mipmaps. Returns false if the GPU has no room,
 * or if a frame came from another origin.
 * @param {WebGL2RenderingContext} gl
 * @param {number} topLevel
 */
function uploadAtlas(gl, topLevel) {
  const target = gl.TEXTURE_2D_ARRAY;
  const cell = 2 * REACH * (1 << topLevel);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.activeTexture(gl.TEXTURE0);
  gl.deleteTexture(gl.getParameter(gl.TEXTURE_BINDING_2D_ARRAY));
  gl.bindTexture(target, gl.createTexture());
  gl.texStorage3D(target, topLevel, gl.RGBA8, POSES * cell, cell, characters.length);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
  try {
    for (const sprite of characters.keys()) {
      for (let mip = 0; mip < topLevel; mip++) {
        const strip = stripOf(drawingOf(sprite), topLevel - mip);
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
