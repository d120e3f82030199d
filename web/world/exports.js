// The core's exports, for JavaScript. tests/world/layout.test.js keeps them in step with c/bunce.h.
import { IS_FULL } from "./edition.js";

/**
 * WebAssembly.Memory, which TypeScript knows only with its DOM library.
 * @typedef {typeof globalThis extends { WebAssembly: { Memory: { prototype: infer Known } } }
 *   ? Known : { readonly buffer: ArrayBuffer, grow(pages: number): number }} Memory
 */

/**
 * The exports of bunce.wasm. c/bunce.h says what each one does.
 * @typedef {object} BunceExports
 * @property {Memory} memory
 * @property {() => number} abi_version
 * @property {(width: number, height: number, capacity: number) => number} init
 * @property {(capacity: number) => number} reserve
 * @property {(count: number) => number} reserve_obstacles
 * @property {(count: number) => number} reserve_events
 * @property {(count: number) => number} reserve_extras
 * @property {(count: number) => number} reserve_notices
 * @property {(width: number, height: number) => number} resize
 * @property {(left: number, top: number, right: number, bottom: number) => number} set_walls
 * @property {() => number} clear
 * @property {(restitution: number) => number} set_restitution
 * @property {(drag: number) => number} set_drag
 * @property {(gx: number, gy: number) => number} set_gravity
 * @property {(speed: number) => number} set_stop_speed
 * @property {(friction: number) => number} set_friction
 * @property {(rolling: number) => number} set_rolling
 * @property {(x: number, y: number, radius: number, mass: number) => number} add_body
 * @property {(id: number) => number} remove_body
 * @property {(id: number, vx: number, vy: number) => number} throw_body
 * @property {(id: number, x: number, y: number) => number} move_body
 * @property {(id: number, radius: number) => number} set_radius
 * @property {(id: number, mass: number) => number} set_mass
 * @property {(id: number, spin: number) => number} set_spin
 * @property {(id: number, angle: number) => number} set_angle
 * @property {(id: number, restitution: number, friction: number) => number} set_body_material
 * @property {(id: number, restitution: number) => number} set_body_restitution
 * @property {(id: number, friction: number) => number} set_body_friction
 * @property {(id: number) => number} reset_body_material
 * @property {(id: number, x: number, y: number) => number} grab_body
 * @property {(id: number) => number} release_body
 * @property {(id: number, x: number, y: number, speed: number) => number} walk_body
 * @property {(id: number, category: number, mask: number) => number} set_body_filter
 * @property {(id: number, gx: number, gy: number) => number} set_body_gravity
 * @property {(id: number) => number} reset_body_gravity
 * @property {(id: number, x: number, y: number, stiffness: number) => number} attract_body
 * @property {(x1: number, y1: number, x2: number, y2: number,
 *   radius: number) => number} add_capsule
 * @property {(left: number, top: number, width: number, height: number,
 *   cornerRadius: number) => number} add_box
 * @property {(x: number, y: number, from: number, to: number, radius: number) => number} add_ring
 * @property {(shape: number, a: number, b: number, c: number, d: number,
 *   radius: number, category: number, mask: number, sensor: number) => number} add_obstacle
 * @property {(id: number, category: number,
 *   mask: number, sensor: number) => number} set_obstacle_filter
 * @property {(id: number, restitution: number, friction: number) => number} set_obstacle_material
 * @property {(id: number, vx: number, vy: number, spin: number) => number} set_obstacle_motion
 * @property {(id: number, x: number, y: number) => number} set_obstacle_pivot
 * @property {(id: number, dx: number, dy: number) => number} sweep_obstacle
 * @property {(id: number, angle: number) => number} set_obstacle_angle
 * @property {(id: number, dx: number, dy: number) => number} move_obstacle
 * @property {(id: number) => number} remove_obstacle
 * @property {(dt: number) => number} step
 * @property {(impacts: number) => number} set_step_budget
 * @property {() => number} step_was_exact
 * @property {() => number} awake_count
 * @property {() => number} mover_count
 * @property {() => number} bodies_ptr
 * @property {() => number} body_stride
 * @property {() => number} body_rows
 * @property {(id: number) => number} read_body
 * @property {(id: number) => number} read_obstacle
 * @property {() => number} events_ptr
 * @property {() => number} event_stride
 * @property {() => number} event_count
 * @property {(kinds: number) => number} set_watch
 * @property {() => number} notices_ptr
 * @property {() => number} notice_count
 * @property {() => number} notice_demand
 * @property {() => number} kinetic_energy
 * @property {(x: number, y: number) => number} body_at
 * @property {(x: number, y: number, reach: number) => number} body_near
 * @property {(x: number, y: number, reach: number) => number} obstacle_near
 * @property {(x: number, y: number, reach: number,
 *   category: number, mask: number) => number} solid_near
 * @property {(left: number, top: number, width: number, height: number) => number} query_rect
 * @property {() => number} query_ptr
 * @property {(id: number, kind: number) => number} query_touching
 * @property {(x: number, y: number, dx: number, dy: number,
 *   radius: number, distance: number, ignored: number) => number} cast_circle
 * @property {(x: number, y: number, dx: number, dy: number, radius: number,
 *   distance: number, ignored: number, category: number, mask: number) => number} cast_filtered
 */

/** Exports are only ever added, so a core that has the oldest and the newest has them all. */
export const TELLING_EXPORTS = ["abi_version", IS_FULL ? "solid_near" : "add_obstacle"];
