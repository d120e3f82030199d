#include "flight/press.h"

#include "contact/pairs.h"
#include "flight/flight.h"
#include "world/notices.h"

// Gives a steered body another path and final velocity, as something that does no work in its own
// frame would. The path may lift the body, and on a curve of obstacles all that rests on it, so it
// gets no more speed than that leaves it.
static void redirect(Body *body, Vec path_change, Vec frame, Vec velocity, double now) {
  Vec *final = &traits_of(body)->final_velocity, before = *final - frame;
  double own = dot(pull_on(body), path_change);
  double burden = 0;
  if (!(body->flags & (HELD | INELASTIC))) { // or its load is a hand's push, or a blow
    burden = lesser(0, dot(load_on_obstacles(body), path_change) - lesser(0, own));
  }
  double work = (own + BURDEN_TOLL * burden) * (world.slice.span - now);
  *final = frame + limit_length(velocity, sqrt(greater(0, dot(before, before) + 2 * work)));
  bend_path(body, path_change, now);
}

void halt(Body *body, double now) {
  note_due(body);
  take_over(body);
  redirect(body, -body->velocity, ORIGIN, traits_of(body)->final_velocity, now);
  world.exact = false;
}

// By the velocity of the path, and not the true one.
INLINE Circling circling_of(const Impact *impact) {
  if (!IS_FULL) return (Circling){0};
  double stretch = world.slice.stretch;
  Moment moment;
  moment_start(&moment, impact->now * stretch);
  Circling circling = circling_in(&moment, impact->boundary, position_at(impact->a, impact->now),
                                  impact->a->velocity / stretch);
  return (Circling){circling.speed * stretch, circling.curvature};
}

double skim_of(const Impact *impact) { return SKIM * circling_of(impact).speed; }

OUT_OF_LINE double lift_off_speed(const Impact *impact) {
  const Body *body = impact->a;
  double left = world.slice.span - impact->now;
  if (!is_restless(impact->boundary) || left <= 0) return 0;
  Circling circling = circling_of(impact);
  if (circling.speed > 0) {
    double turning = circling.speed * circling.curvature;
    double steepest = greater(STEEPEST_SKIM, turning * world.slice.span / RING_HOPS);
    return circling.speed * clamp(lesser(turning * left, steepest), SKIM, 1);
  }
  Vec start = position_at(body, impact->now),
      along = body->velocity - impact->normal * path_approach(impact);
  double stretch = world.slice.stretch, hop = lesser(left, world.slice.span / HOPS);
  double sag =
      boundary_surface(impact->boundary, start, body->radius, impact->now * stretch).near.gap -
      boundary_surface(impact->boundary, start + along * hop, body->radius,
                       (impact->now + hop) * stretch)
          .near.gap;
  return clamp(2 * sag / hop, 0, length(along) + length(impact->velocity_b));
}

OUT_OF_LINE double press(const Impact *impact) {
  Body *a = impact->a, *b = impact->b;
  Vec normal = impact->normal, path_change = normal * greater(0, path_approach(impact));
  Vec closing = true_velocity_at(a, world.slice.span);
  closing -= b ? true_velocity_at(b, world.slice.span) : impact->velocity_b;
  double change = greater(0, dot(closing, normal));
  take_over(a);
  mark_pressed(a, normal);
  world.exact = false;
  if (!b) {
    path_change += normal * lift_off_speed(impact);
    redirect(a, -path_change, impact->velocity_b, closing - normal * change, impact->now);
    return change;
  }
  take_over(b);
  mark_pressed(b, -normal);
  traits_of(a)->final_velocity -= normal * (change * impact->share_a);
  traits_of(b)->final_velocity += normal * (change * impact->share_b);
  bend_path(a, path_change * -impact->share_a, impact->now);
  bend_path(b, path_change * impact->share_b, impact->now);
  return change;
}
