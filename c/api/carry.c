#include "api/carry.h"

#include "api/writes.h"
#include "contact/edit.h"
#include "contact/riders.h"
#include "contact/roster.h"
#include "world/rows.h"

void carry_riders(int boundary, Box bounds, Vec shift) {
  list_riders(boundary, bounds, shift);
  for (int i = 0; i < roster.count; i++) {
    Body *rider = roster_body(i);
    body_carry(rider, boundary, shift);
    take_up_writes(rider);
    rows_publish(rider);
  }
}
