#include "events.h"

Events events;

intptr_t events_ptr(void) { return world.ready ? (intptr_t)events.rows : BUNCE_NO_WORLD; }

int event_stride(void) { return BUNCE_EVENT_STRIDE; }

int event_count(void) { return world.ready ? events.count : BUNCE_NO_WORLD; }
