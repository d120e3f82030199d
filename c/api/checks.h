// Checks of the caller's numbers. NaN fails them all.
#ifndef BUNCE_CHECKS_H
#define BUNCE_CHECKS_H

#include "world/world.h"

bool is_count(double value, double most);
bool is_point(Vec point);
bool is_size(Vec size);
bool is_velocity(Vec velocity);

// The status of a call that needs a world and valid arguments.
int status_if(bool valid);

// Returns the id if it is in use, or else a BunceStatus.
int find_id(const Ids *ids, double id);

#endif
