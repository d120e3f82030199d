// Checks of the caller's numbers. NaN fails them all.
#ifndef BUNCE_CHECKS_H
#define BUNCE_CHECKS_H

#include "world/world.h"

bool is_count(double value, double most);
bool is_point(Vec point);
bool is_size(Vec size);
bool is_velocity(Vec velocity);
bool is_filter(double category, double mask);

// Of two numbers that have passed is_filter.
INLINE Filter filter_from(double category, double mask) {
  return IS_FULL ? (Filter){(uint16_t)category, (uint16_t)mask} : USUAL_FILTER;
}

INLINE bool is_restitution(double restitution) { return within(restitution, 0, 1); }
INLINE bool is_friction(double friction) { return within(friction, 0, BUNCE_MAX_FRICTION); }

// The status of a call that needs a world and valid arguments.
int status_if(bool valid);

// Returns the id if it is in use, or else a BunceStatus.
int find_id(const Ids *ids, double id);

#endif
