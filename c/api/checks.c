#include "api/checks.h"

bool is_count(double value, double most) { return within(value, 0, most) && value == floor(value); }

bool is_point(Vec point) {
  return fabs(point[X]) <= BUNCE_MAX_LENGTH && fabs(point[Y]) <= BUNCE_MAX_LENGTH;
}

bool is_size(Vec size) { return is_point(size) && size[X] > 0 && size[Y] > 0; }

bool is_velocity(Vec velocity) { return length(velocity) <= BUNCE_MAX_SPEED; }

// The lean core has no filters, and so no use for either number.
bool is_filter(double category, double mask) {
  return !IS_FULL || (is_count(category, BUNCE_MAX_FILTER) && is_count(mask, BUNCE_MAX_FILTER));
}

int status_if(bool valid) {
  if (!world.ready) return BUNCE_NO_WORLD;
  return valid ? BUNCE_OK : BUNCE_BAD_VALUE;
}

int find_id(const Ids *ids, double id) {
  int status = status_if(isfinite(id) && id == floor(id));
  if (status) return status;
  return id >= 0 && id < ids->rows && ids_has(ids, (int)id) ? (int)id : BUNCE_NOT_FOUND;
}
