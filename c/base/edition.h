// The script bunce.js has a budget, and so a lean core: one without moving obstacles, rings,
// sensors, notices, extras or open walls, and without some of the shortcuts for crowds. Each of
// those lies behind a test of IS_FULL, so the compiler drops it.
#ifndef BUNCE_EDITION_H
#define BUNCE_EDITION_H

#ifdef BUNCE_LEAN
#define IS_FULL 0
#else
#define IS_FULL 1
#endif

#endif
